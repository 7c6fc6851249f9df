/* Follows a run of the trial program, and keeps a timeline of each of its cases.
 *
 * A trace would say the same, but to write and read one costs many times what the run does. */
#ifndef LAB_GOSSIP_RECORDER_H
#define LAB_GOSSIP_RECORDER_H

#include "hypercube/run/config.h"
#include "hypercube/trace/timeline.h"

enum {
    LAB_GOSSIP_MAX_TURNS = 16
};

/* One case. Its times count from its start. */
typedef struct {
    hc_timeline *timeline; /* without an end; null if it did not begin, or was too long to keep */
    int64_t messages;
    hc_time contended; /* all waits, but those for the sender's own port */
} lab_gossip_turn;

typedef struct {
    /* Set by the caller. Case k starts at (k + 1) times `period`. It is over half a period later,
     * unless it is `alone`. */
    hc_time period;
    bool alone;
    lab_gossip_turn turns[LAB_GOSSIP_MAX_TURNS];

    const hc_engine_options *engine;
    int64_t kept;
    void *waits; /* a tsearch tree, for the messages that are on their way */
} lab_gossip_recorder;

/* What fills it in. */
hc_observer lab_gossip_recorder_start(lab_gossip_recorder *self, const hc_engine_options *engine);

#endif
