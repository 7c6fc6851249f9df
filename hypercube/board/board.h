/* A board hosts nodes, each on its own stack, and speaks for them to the engine.
 *
 * It answers each batch of replies with one batch of requests. It takes over the process's
 * handlers for crashes, so a process has at most one. */
#ifndef HC_BOARD_H
#define HC_BOARD_H

#include <linux/limits.h>

#include "hypercube/wire/wire.h"

/* The payload of HC_SETUP, alike on every board. */
typedef struct {
    hc_machine machine;
    int64_t stack_bytes;
    int64_t alone;       /* the board will run one node and no other */
    int64_t tracing;     /* nodes send HC_SPAN */
    int64_t shares_heap; /* its node uses the process's malloc, which a library frees or watches */
    int64_t input_bytes; /* the size of standard input if that is a file, or -1 */
    hc_time time_limit;
    char cfs[PATH_MAX]; /* the directory that stands for /cfs, or empty */
} hc_board_setup;

typedef struct hc_node hc_node;

/* What turns a stack into a node. */
typedef struct {
    size_t node_bytes; /* of a structure that begins with an hc_node, and starts out zeroed */
    /* Runs on the node's stack, and ends with hc_node_finish. */
    void (*run)(hc_node *node);
    /* `payload` is lent until the next call of `keep`. */
    void (*complete)(hc_node *node, const hc_record *completion, const char *payload);
    void (*keep)(hc_node *node);
    /* Around each time that the node runs. */
    void (*enter)(hc_node *node);
    void (*leave)(hc_node *node);
    /* Runs on the node's stack before it ends, and writes what its files still buffer. */
    void (*flush)(hc_node *node);
    /* The node has ended, or been stopped. */
    void (*release)(hc_node *node);
} hc_runtime;

/* The board keeps both for the life of the process. */
void hc_board_init(const hc_runtime *runtime, hc_wire *wire);

/* Tells the engine that this board has connected. */
void hc_board_hello(void);

/* Waits for a batch, runs its nodes until they block, and answers. False after a goodbye. */
bool hc_board_step(void);

#endif
