/* How the loads and stores of metered code reach the checker. */
#ifndef NX_CHECKER_ACCESSES_H
#define NX_CHECKER_ACCESSES_H

#include "hypercube/model/sweep.h"

/* Takes the place of nx_meter_sweep. */
int64_t nx_checker_sweep(const hc_stream *streams, int32_t stream_count, int32_t pipeline_steps,
                         int64_t passes, int64_t rows, int64_t pass_cost);

/* For an access that has no probe: see nx/meter/buffers.h. It is called if the flag is set. */
extern int32_t nx_meter_is_checked;
void nx_meter_touch(const void *address, size_t bytes, int32_t writes);

#endif
