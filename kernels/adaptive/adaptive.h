/* A server and workers for a computation whose nodes come and go. Link with -ladaptive.
 *
 * Node 0 is the server. It holds all the application's data, as a table of blocks. A unit of work
 * is a fixed number of steps on some of those blocks. The application says how to get a unit, do
 * one step and put a finished unit away. Folding needs no code: a unit's whole progress is in the
 * blocks that it changes, and its count of steps done.
 *
 * adaptive_serve, adaptive_dismiss and adaptive_work take every ordinary message to their node.
 * docs/adaptive.md has an example and the protocol. */
#ifndef ADAPTIVE_H
#define ADAPTIVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    ADAPTIVE_TASK_WORDS = 6
};

/* Memory of the application's, on the server. It travels as bytes, so it holds no pointers. */
typedef struct {
    void *data;
    size_t bytes;
} adaptive_block;

typedef struct {
    int32_t task[ADAPTIVE_TASK_WORDS]; /* the application's own description */
    int32_t steps;                     /* at least 1 */
    int32_t steps_done;                /* kept by the library */
    int32_t number;                    /* kept by the library */
    int32_t worker;                    /* an idle one, or 0; `get` may name another idle one */
    int32_t changed_count;             /* the first blocks are changed, the rest only read */
    int32_t block_count;
    int32_t blocks[]; /* places in the application's table */
} adaptive_unit;

typedef struct adaptive_server adaptive_server;

/* Does one step on the unit's blocks, and returns how many operations that was. The outcome may
 * depend on nothing but the arguments. A reclaimed node leaves between steps: keep them short. */
typedef uint64_t (*adaptive_step)(const int32_t *task, int32_t step, void *const *blocks);

typedef struct {
    /* A checkpoint holds these and no more, so whatever `get` and `put` remember is a block too. */
    const adaptive_block *blocks;
    int32_t block_count;
    int32_t most_unit_blocks;

    /* Describes a unit that can start now, or returns false. No unit that is out may change a
     * block that this one uses, or use one that it changes. The run is over when `get` returns
     * false with no unit out. */
    bool (*get)(void *context, const adaptive_server *server, adaptive_unit *unit);
    adaptive_step step;
    /* Called exactly once for each unit, when its blocks have their new contents. May be null. */
    void (*put)(void *context, adaptive_server *server, const adaptive_unit *unit);
    void *context;
} adaptive_application;

typedef struct {
    const char *checkpoint;    /* a file to resume from if it exists, and to save to; or null */
    double checkpoint_seconds; /* from the end of one checkpoint to the next */
    double patience_seconds;   /* how long the server waits when it has no worker */
    bool naive;                /* send every block of a unit, even those that the worker has */
    bool log;                  /* print a line for each step, on the node that did it */
} adaptive_options;

#define ADAPTIVE_DEFAULTS                                                                          \
    {                                                                                              \
        .checkpoint_seconds = 10, .patience_seconds = 86400                                        \
    }

typedef enum {
    ADAPTIVE_FINISHED,
    ADAPTIVE_DESERTED,       /* every worker left, and none came back in time */
    ADAPTIVE_BAD_CHECKPOINT, /* unreadable, damaged or another computation's; nothing was done */
    ADAPTIVE_FAILED,         /* no memory, or a checkpoint could not be written */
    ADAPTIVE_BAD_UNIT        /* `get` described one that breaks the rules above */
} adaptive_outcome;

typedef struct {
    adaptive_outcome outcome;
    char error[1024];     /* for the user, unless finished */
    double start_seconds; /* by dclock */
    double seconds;
    double busy_seconds;          /* spent in steps, over all workers */
    uint64_t operations;          /* in the results accepted */
    uint64_t restored_operations; /* in the checkpoint that the run resumed from */
    bool resumed;
    long units;           /* finished */
    long folds;           /* units that came back partly done */
    long lost_units;      /* handed out again after a crash or a lost message */
    long ignored_results; /* late or repeated */
    long checkpoints;
    uint64_t bytes_out; /* of units sent */
    uint64_t bytes_in;  /* of results accepted */
} adaptive_report;

/* Runs the application from node 0. On a cube of one node the server does the steps itself. */
void adaptive_serve(const adaptive_application *application, const adaptive_options *options,
                    adaptive_report *report);

/* Ends adaptive_work on every other node. Node 0 calls it last of all, even if it never served.
 * If a worker is away or slow, node 0 then outlasts the others at its exit, to dismiss any that
 * restart. */
void adaptive_dismiss(void);

/* Works for the server until dismissed. False means that the node ran out of memory. */
bool adaptive_work(adaptive_step step, const adaptive_options *options);

/* For `put`: declares that it wrote to a block, so that the workers' copies are out of date. */
void adaptive_touch(adaptive_server *self, int32_t block);

/* For `get`, to send a unit where its blocks already are. Workers are nodes from 1. */
typedef enum {
    ADAPTIVE_AWAY,
    ADAPTIVE_IDLE,
    ADAPTIVE_BUSY
} adaptive_presence;

adaptive_presence adaptive_presence_of(const adaptive_server *self, int32_t worker);
bool adaptive_holds(const adaptive_server *self, int32_t worker, int32_t block);

#endif
