/* A whole loop's use of memory and of the pipelines, worked out when it starts.
 *
 * A scalar loop that goes densely through its arrays is taken in strips: a strip of one array, then
 * of the next, many lines at a time. That is close to hc_cache_access on each element, and many
 * times quicker. Any other scalar loop is taken element by element. */
#ifndef HC_SWEEP_H
#define HC_SWEEP_H

#include "hypercube/model/cache.h"
#include "hypercube/model/operations.h"

/* One access that each pass makes. The meter lays this out as four words. */
typedef struct {
    uintptr_t address; /* in the first pass */
    intptr_t step;
    intptr_t row_step; /* in a nest: see nest.h */
    uint8_t access;    /* HC_READ or HC_WRITE */
    bool is_lone;      /* it is the nest's outer loop's, and so made once in a row */
    int16_t lines_on;  /* in the source, from the line that the loop is charged to */
} hc_stream;

typedef struct {
    const hc_stream *streams; /* in the order of a pass */
    size_t stream_count;      /* at most HC_MOST_STREAMS */
    int64_t passes;           /* at least 1 */
    /* The steps that a pipelined pass takes, or 0 if the compiler could not pipeline the loop. */
    int32_t pipeline_steps;
} hc_loop;

typedef struct {
    hc_stall stall;
    /* None, if a pass reads what an earlier one wrote. `busy` takes the place of their operations'
     * prices, and `stall` has only the time for which the pipelines wait for memory. */
    int64_t pipelined_passes;
    hc_time busy;
} hc_loop_cost;

hc_loop_cost hc_sweep(hc_cache *cache, const hc_loop *loop);

#endif
