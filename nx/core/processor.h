/* The running node's cache and pipelines, as its metered code reaches them. */
#ifndef NX_PROCESSOR_H
#define NX_PROCESSOR_H

#include "hypercube/model/nest.h"
#include "nx/core/node.h"
#include "nx/core/probe.h"

/* Gives the node a cache, if the machine has one, once its program is loaded. */
void nx_processor_start(void);

/* The host has forked into this node, which has its own speed and has cost nothing yet. */
void nx_processor_restart(void);

void nx_processor_discard(nx_node *node);

/* Tells the trace what each source line has cost since the last call. */
void nx_processor_report(void);

/* A loop makes `passes` in each of `rows`, and their operations cost `pass_cost` each. Returns what
 * each is to pay beyond that, which is negative if the pipelines save time. So the cost is spread
 * over the loop, and a handler is not kept waiting. */
int64_t nx_meter_sweep(const hc_stream *streams, int32_t stream_count, int32_t pipeline_steps,
                       int64_t passes, int64_t rows, int64_t pass_cost);

/* For the checker, which stands between the program and these. */
int64_t nx_processor_sweep(const hc_loop *loop, int64_t rows, int64_t pass_cost,
                           const void *caller);
HC_SPARES_FLOATS __attribute__((visibility("hidden"))) void nx_answer_probe(nx_probe *it);
void nx_processor_point_probes(hc_tag *tags);

#endif
