/* The node that is running: its clock, and its one gate to the engine. */
#ifndef HC_NODE_H
#define HC_NODE_H

#include <stdnoreturn.h>

#include "hypercube/board/heap.h"
#include "hypercube/board/loader.h"
#include "hypercube/board/setup.h"
#include "hypercube/board/stack.h"
#include "hypercube/wire/batch.h"

typedef struct hc_node hc_node;

/* What turns a stack into a node. */
typedef struct {
    size_t node_bytes; /* of a structure that begins with an hc_node, and starts out zeroed */
    /* Runs on the node's stack, and ends with hc_node_finish. */
    void (*run)(hc_node *node);
    /* `payload` is lent until the next call of `keep`. */
    void (*complete)(hc_node *node, const hc_record *completion, const char *payload);
    void (*keep)(hc_node *node);
    /* The node will run soon: asks the processor for what it will need. */
    void (*expect)(const hc_node *node);
    /* Around each time that the node runs. */
    void (*enter)(hc_node *node);
    void (*leave)(hc_node *node);
    /* Runs on the node's stack before it ends, and writes what its files still buffer. */
    void (*flush)(hc_node *node);
    /* The node has ended, or been stopped. */
    void (*release)(hc_node *node);
} hc_runtime;

struct hc_node {
    hc_stack stack;
    hc_time horizon; /* every completion before this has been delivered, and no mail has come */
    hc_time trap_horizon; /* the same, for those completions that interrupt the program */
    hc_time overhead;     /* processor time in NX calls */
    hc_time resumed_at;
    const char *call; /* the latest NX call, in HC_CALL_NAME_BYTES bytes */
    uint32_t site;    /* and where it was made */
    int32_t address;
    int32_t cube_nodes;
    int32_t mesh_columns; /* 0 on a hypercube */
    int32_t mail_count;
    bool hides_traps; /* some receive has come to interrupt, and the engine does not know */
    bool finished;
    bool forked;       /* this is a child process, which has no way to the engine */
    bool stopping;     /* the run is over, and the node is only flushing its files */
    bool in_allocator; /* a crash now may have left the process's heap locked */
    double speed;
    hc_copy copy;
    hc_heap *heap; /* null until it is used */
    struct {
        int signal_number;
        uint32_t site;
        bool overflowed;
    } crash;
    void (**actions)(int); /* for each signal, if the node is packed and has set any; or null */
    char *command;
    size_t command_bytes;
    int32_t variable_count; /* how many of the command's words are its environment */
};

/* These change at every switch between nodes. The clock is the deadline less the budget. */
extern int64_t nx_meter_budget;
extern hc_time hc_deadline __attribute__((visibility("hidden")));
extern hc_node *hc_running __attribute__((visibility("hidden"))); /* null between nodes */

extern hc_board_setup hc_setup __attribute__((visibility("hidden")));

/* Takes the payload of an HC_SETUP. */
void hc_node_set_up(const char *setup);

static inline hc_time hc_node_now(void)
{
    return hc_deadline - nx_meter_budget;
}

/* Has the meter expire at `deadline`. */
static inline void hc_node_set_deadline(hc_time deadline)
{
    nx_meter_budget += deadline - hc_deadline;
    hc_deadline = deadline;
}

/* Fills in the node, the time and the site, and queues the request for the next batch. */
void hc_node_request(hc_record *request, const void *payload);

/* Submits `block`, an HC_BLOCK, and returns when the engine has resumed the node. */
void hc_node_block(hc_record *block);

/* Reports what the node has been doing for the last `duration`. It takes no time. */
void hc_node_span(hc_span_kind kind, hc_time duration);

/* Whether the node has queued so much since it was resumed that it should let the engine catch up.
 */
bool hc_node_has_backlog(void);

/* How many bytes from `address` on belong to one block of the node's heap, its static data or its
 * stack. SIZE_MAX if it is in none of them. */
size_t hc_node_room(const void *address);

/* End the node: at once, or when its files are flushed. `text` says why, or is null. */
noreturn void hc_node_finish(hc_ending ending, int code, const char *text);
noreturn void hc_node_end(hc_ending ending, int code, const char *text);

/* For the board: runs the node until it blocks or ends, adding its requests to `requests`. */
void hc_node_resume(hc_node *node, const hc_runtime *runtime, const hc_record *reply,
                    hc_batch *requests);

#endif
