/* Plays a list of calls on the engine, as nodes that submit them in random pieces. */
#ifndef PLAYER_H
#define PLAYER_H

#include "hypercube/engine/engine.h"
#include "hypercube/support/random.h"
#include "tests/hypercube/engine/reference.h"

enum {
    PLAYER_MOST_BYTES = 4000
};

static inline int32_t player_draw(hc_random *random, int32_t choices)
{
    return (int32_t)(hc_random_next(random) % (uint64_t)choices);
}

/* `numbers` on `machine`. */
hc_engine_options player_options(hc_machine numbers, routes_machine machine);

/* Calls are listed node by node. Fails the test if a completion comes before a node's horizon. */
void player_play(const hc_engine_options *options, const reference_call *calls, int count,
                 hc_random *random, reference_result *results);

#endif
