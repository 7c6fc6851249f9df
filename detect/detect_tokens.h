/* Stops a lock-step iteration on a directed graph, by the tokens of Szymanski, Shi and Prywes
 * (1985). Link with -ldetect; see docs/termination.md.
 *
 * Nothing here sends a message: the tokens ride in the program's own. The graph must be strongly
 * connected, and each node takes one message from every predecessor in each step.
 *
 *     do {
 *         size_t bytes = detect_tokens_write(tokens, message.token);
 *         send the message to each successor;
 *         for each predecessor, receive one and detect_tokens_read(tokens, message.token);
 *         residual = iterate();
 *     } while (!detect_tokens_step(tokens, residual < tolerance));
 *
 * Let c be the first step, counting from 1, in which all nodes are converged, and D the diameter.
 * All stop in step c + D, but no earlier than 2 D + 1 if D has to be found. So every message that
 * was sent has been received. */
#ifndef DETECT_TOKENS_H
#define DETECT_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    DETECT_WINDOW,   /* passes on the last steps' verdicts, and is safe if convergence is lost */
    DETECT_PUBLISHED /* a counter; if convergence is lost, some nodes may stop and others not */
} detect_rule;

/* In the order above, and then null. */
extern const char *const detect_rule_names[];

enum {
    DETECT_FIND_DIAMETER = -1,
    DETECT_TOKENS_MOST_NODES = 16384
};

typedef struct detect_tokens detect_tokens;

/* For node `node` of `nodes`. Each passes the same `diameter`: the true one, a larger number up to
 * DETECT_TOKENS_MOST_NODES, or DETECT_FIND_DIAMETER. Returns null with errno EINVAL or ENOMEM. */
detect_tokens *detect_tokens_create(detect_rule rule, int node, int nodes, int diameter);

/* The most bytes that a token can have. */
size_t detect_tokens_capacity(const detect_tokens *self);

/* Writes this node's token, which needs no alignment, and returns its length. */
size_t detect_tokens_write(const detect_tokens *self, void *token);

/* Takes in what a predecessor wrote for this step. */
void detect_tokens_read(detect_tokens *self, const void *token);

/* Ends a step, and returns whether to stop. For another iteration, create new tokens. */
bool detect_tokens_step(detect_tokens *self, bool converged);

/* The diameter as given or found, or DETECT_FIND_DIAMETER while this node does not know it. */
int detect_tokens_diameter(const detect_tokens *self);

/* Tolerates null. */
void detect_tokens_destroy(detect_tokens *self);

#endif
