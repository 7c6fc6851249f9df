/* Tells an asynchronous iteration when to stop. Link with -ldetect; see docs/detection.md.
 *
 *     detect_options options = detect_defaults();
 *     detect *detector = detect_create(&options);
 *     do {
 *         residual = iterate();
 *     } while (!detect_step(detector, residual < tolerance));
 *     detect_destroy(detector);
 *
 * The protocols are those of Bahi, Contassot-Vivier, Couturier and Vernier (2005). The program's
 * own messages may be lost. The detector's may come late and in any order, but must arrive. */
#ifndef DETECT_H
#define DETECT_H

#include <stdbool.h>

typedef enum {
    DETECT_PRACTICAL,   /* an election on a tree, with cancellation and a wait */
    DETECT_THEORETICAL, /* the same election, in which a node never takes back its word */
    DETECT_CENTRALIZED, /* every node reports its changes straight to node 0 */
    DETECT_FORWARDED,   /* the same reports, passed along the tree */
    DETECT_SYNCHRONOUS, /* a gdhigh in every iteration */
    DETECT_PROTOCOLS
} detect_protocol;

/* In the order above, and then null. */
extern const char *const detect_protocol_names[];

#define DETECT_TYPE 999997000
#define DETECT_AUTOMATIC (-1.0)

typedef struct {
    detect_protocol protocol;

    /* A node counts as converged after this many quiet iterations in a row; at least 1. */
    long quiet_iterations;

    /* How long agreement must last before it is announced. A detection is never false if this
     * covers each hop of a cancellation: its delay, and the longest iteration of the node that
     * passes it on. DETECT_AUTOMATIC adds those up from what the nodes have measured so far. */
    double wait_seconds;

    /* Added to each hop of an automatic wait, for delays that an idle network does not show. */
    double delay_seconds;

    /* The detector takes this message type and the next. Detectors that exist at the same time
     * need different pairs. */
    long message_type;

    /* Each node's parent in a tree whose root is node 0; parents[0] is ignored. Null gives a tree
     * of neighbours, which on a cube is binomial. It is read only by detect_create. */
    const int *parents;
} detect_options;

typedef struct detect detect;

/* The practical protocol, 3 quiet iterations, an automatic wait, and DETECT_TYPE. */
detect_options detect_defaults(void);

/* Every node calls it, with the same options. If any node fails, all return null with errno set:
 * EINVAL for an option out of range or parents that are not a tree, or ENOMEM. */
detect *detect_create(const detect_options *options);

/* Call it after each iteration; `quiet` says that this node's residual was under its threshold.
 * Returns true when the node should stop. The next call then begins a new detection, as for the
 * next time step, with no barrier needed between them.
 *
 * It receives messages, so infonode() and its like change. While a detector exists, the program
 * must not receive with a selector that admits the detector's types, such as -1. */
bool detect_step(detect *self, bool quiet);

/* The messages that this node has sent in detect_step. A gdhigh counts as nodedim() of them. */
long detect_messages(const detect *self);

/* Every node calls it. It waits for the detector's last messages, so that none is left for the
 * program to receive by mistake. Tolerates null. */
void detect_destroy(detect *self);

#endif
