/* What the server and its workers say to each other, and the little code that both ends share.
 *
 * Each call and each assignment has a stamp that is never used again, and the answer repeats it.
 * The server accepts only the answer to the last thing it sent a worker, and only once. A unit
 * travels in one message each way, so a crash never leaves half of one. */
#ifndef ADAPTIVE_PROTOCOL_H
#define ADAPTIVE_PROTOCOL_H

#include "kernels/adaptive/adaptive.h"

enum {
    ADAPTIVE_SERVER = 0,

    ADAPTIVE_CALL_TYPE = 999998000, /* a stamp: "answer once you are free to work" */
    ADAPTIVE_READY_TYPE,            /* the same stamp */
    ADAPTIVE_ASSIGNMENT_TYPE,
    ADAPTIVE_RESULT_TYPE,
    ADAPTIVE_DISMISSAL_TYPE, /* empty, unless it asks for a receipt */
    ADAPTIVE_RECEIPT_TYPE,
    /* An assignment's stamp. A worker sends it straight back, so the result comes first unless the
     * assignment or the result was lost. */
    ADAPTIVE_INQUIRY_TYPE
};

typedef struct {
    int32_t kind;
    int32_t node;
} adaptive_event;

/* A block's version is the stamp under which it last changed. */
typedef struct {
    uint64_t version;
    int32_t block;
    uint32_t bytes;
    uint32_t enclosed; /* 0 if the worker should have this version already */
    uint32_t unused;
} adaptive_part;

/* The enclosed blocks follow the parts, in their order. */
typedef struct {
    uint64_t stamp;
    int32_t task[ADAPTIVE_TASK_WORDS];
    int32_t steps;
    int32_t steps_done;
    int32_t number;
    int32_t table_size;
    int32_t changed_count;
    int32_t part_count;
    adaptive_part parts[];
} adaptive_assignment;

/* The changed blocks follow, unless no step was done. */
typedef struct {
    uint64_t stamp;
    uint64_t operations;
    double busy_seconds;
    int32_t steps_done;
    int32_t unused;
} adaptive_result;

typedef struct {
    long type;
    long sender;
    long bytes;
    void *data;
} adaptive_message;

void adaptive_sleep(double seconds);

/* Whether a message arrives within `seconds`. NX has no timed receive, so this polls. */
bool adaptive_await(double seconds);

/* Waits for any message. The caller frees `data`. False means no memory. */
bool adaptive_receive(adaptive_message *message);

void adaptive_log_step(int32_t unit_number, int32_t step, uint64_t operations);

#endif
