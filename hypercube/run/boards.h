/* A layout's state. Private to the two files that share it:
 *
 *   placing.c   makes boards, and gives them nodes
 *   exchange.c  carries batches between them and the engine, and sends them away */
#ifndef HC_BOARDS_H
#define HC_BOARDS_H

#include "hypercube/run/children.h"
#include "hypercube/run/layout.h"
#include "hypercube/run/remote.h"
#include "hypercube/run/spread.h"

typedef struct board {
    hc_batch replies;
    struct board *next_due;
    uint32_t number; /* on the wire */
    int32_t first_address;
    int32_t alive;       /* of its nodes. One that is alone also relays for those that it forks */
    int64_t stack_bytes; /* of the nodes that it starts next; 0 until it is set up */
    bool alone;
    bool shares_heap;
    bool due;       /* its replies call for an answer, or for its end */
    bool connected; /* until then they are held */
    bool dismissed;
} board;

struct hc_layout {
    const hc_run_config *config;
    /* The board in this process, which is not among `others`. */
    board own;
    bool has_own;
    hc_spread spread;
    int32_t batches; /* for `spread_after` */
    /* The boards in other processes. Those on this host have their index as their number. */
    board **others;
    uint32_t other_count;
    board *first_due;
    int32_t unanswered; /* batches, and hellos to come */
    uint32_t own_steps;
    bool several_share; /* the cube is split among several of them */
    hc_wire *wire;
    hc_wire *backplane; /* the wire, if it is one; or null */
    hc_children *children;
    hc_remote *remote;
    uint32_t first_slot; /* their place among `others` */
    bool is_over;        /* the run is, and its nodes are being stopped */
    int32_t unstopped;   /* of those told to */
    bool failed;
    hc_error failure;
    board *shared[2][HC_MAX_NODES]; /* 64-bit and 32-bit, for each part of the cube */
    board *of[HC_HOST + 1];
};

/* The board in this process has answered a batch. Forks others from it, if that is now due. */
void hc_layout_consider_spreading(hc_layout *self, const hc_engine *engine);

#endif
