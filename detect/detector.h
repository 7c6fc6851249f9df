/* What the protocols share: the tree, its messages, and the claims that a node holds.
 *
 * A claim says that its sender has converged, with every node that it speaks for. It stands until
 * the same sender's next message, whatever that is. The paper ends a claim only on a cancellation,
 * and so misses one that the following claim has overtaken. */
#ifndef DETECT_DETECTOR_H
#define DETECT_DETECTOR_H

#include <stdint.h>

#include "detect/detect.h"

typedef enum {
    DETECT_CLAIM,
    DETECT_CANCEL,
    DETECT_STOP
} detect_kind;

typedef struct {
    int32_t kind;
    int32_t round; /* which of the detector's detections */
    int64_t origin;
    int64_t serial;       /* counts the origin's messages, since they may arrive in any order */
    double reach_seconds; /* how long a cancellation could take to follow this claim */
} detect_message;

typedef struct {
    long node;
    double seconds; /* a round trip, known at the parent's end and zero at the child's */
    int64_t sent;
} detect_link;

struct detect {
    detect_options options;
    detect_link *links; /* to this node's neighbours in the tree, in node order */
    long link_count;
    const detect_link *parent; /* null on node 0 */
    detect_message *latest;    /* from each neighbour or, on a master, each other node */
    long latest_count;
    int64_t serial;
    long messages; /* sent */
    int64_t received;
    double longest_iteration_seconds;

    struct {
        int32_t number;
        long quiet_iterations;
        bool converged;
        double step_time;              /* when detect_step was last entered; negative at first */
        const detect_link *claimed_to; /* where this node's own claim stands, or null */
        const detect_link *stopped_by;
        bool waiting;
        double deadline;
    } round;
};

/* The claims that a node lacks, counted no further than 2. */
typedef struct {
    int missing;
    long last_missing;    /* an index into `latest` */
    double reach_seconds; /* the longest among the claims held */
} detect_survey;

/* tree.c */

/* Sets `links` and `parent`; a star ignores the options' tree. Returns 0 or an errno value. */
int detect_tree_build(detect *self, bool star);

/* Times the links. Every node calls it. */
void detect_tree_measure(detect *self);

const detect_link *detect_tree_link(const detect *self, long node);

/* claims.c */

/* Sends a message of this node's own. */
void detect_send(detect *self, const detect_link *link, detect_kind kind, double reach_seconds);

/* Passes on another node's message. */
void detect_relay(detect *self, const detect_link *link, detect_message message);

/* Takes the next pending claim or cancellation and returns its link, or null if there is none.
 * Discards what is left over from earlier rounds, and sets `stopped_by` if this one is over. */
const detect_link *detect_receive(detect *self, detect_message *message);

/* Keeps `message` as latest[index] unless it is stale. Returns whether it ended a claim. */
bool detect_record(detect *self, long index, const detect_message *message);

detect_survey detect_take_survey(const detect *self);

/* For a node that holds every claim: whether it has held them for the whole wait. The caller
 * clears `waiting` when a claim ends. */
bool detect_has_waited(detect *self, double reach_seconds);

/* Tells each neighbour but the one that told this node. */
void detect_spread_stop(detect *self);

/* Receives all that the neighbours have sent and this node has not taken. Every node calls it. */
void detect_drain(detect *self);

/* The protocols' steps, in election.c and master.c. Each returns whether to stop. */
bool detect_election_step(detect *self);
bool detect_master_step(detect *self);

#endif
