/* The state of one running node. It is the data of a chare. */
#ifndef DC_INSTANCE_H
#define DC_INSTANCE_H

#include <stdbool.h>

#include "kernels/chare/chare.h"
#include "kernels/dc/dc.h"

/* In front of the fields of every input and result. */
typedef struct {
    _Alignas(max_align_t) chare_id parent;
    int element; /* which of the parent's; complemented if no block of the parent waits for it */
} dc_header;

typedef enum {
    DC_UNTOUCHED,
    DC_FIRED,
    DC_COMPLETE
} dc_state;

/* The layout of every _NODE type. */
typedef struct {
    void *in;
    void *out;
} dc_child;

/* A when-block runs each time `missing` falls to 0. */
typedef struct {
    int missing;
    bool due;
    bool has_run;
} dc_block;

/* The elements of all a node's labels are numbered in one sequence, and so are the bytes of their
 * inputs. This is where a label's begin; one more entry gives the totals. */
typedef struct {
    int element;
    size_t in_offset;
} dc_label_start;

struct dc_instance {
    const dc_node *node;
    const dc_label_start *starts;
    dc_header *input;  /* null for main */
    dc_header *result; /* null for main */
    void *locals;
    int fired_count; /* subcomputations that have yet to answer */
    bool finished;

    /* These follow the structure, in the same block. */
    char *child_inputs;
    dc_child *children;
    dc_block *blocks;
    unsigned char *states;
};

/* What the scheduler gives the kernel. inputs.c may stand in its place. */
typedef struct {
    chare_entry *of_main[2]; /* to begin, and to receive a result */
    chare_entry *of_others[2];
    void (*create)(int type, void *message);
    size_t spare_bytes; /* after an instance's states */
} dc_entries;

extern dc_entries dc_scheduler;

#endif
