/* The cost of two loops, of which the outer runs the inner once for each row of its arrays.
 *
 * Rows come to cost alike once the cache has forgotten what came before them. So of many rows only
 * the first and the last are swept, and a sample from each end prices those between. If the two
 * disagree, every row is swept. */
#ifndef HC_NEST_H
#define HC_NEST_H

#include "hypercube/model/sweep.h"

/* `rows` is at least 1, and times `row->passes`, which may be 0, fits 64 bits. */
hc_loop_cost hc_sweep_nest(hc_cache *cache, const hc_loop *row, int64_t rows);

#endif
