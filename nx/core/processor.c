#include "nx/core/processor.h"

#include <stdlib.h>

#include "hypercube/support/hints.h"
#include "hypercube/support/memory.h"

enum {
    PLACE_SHIFT = 4 /* no two accesses are fewer bytes of code apart than 1 << this */
};

/* What one place in the code has cost since it was last reported. */
typedef struct nx_place {
    hc_line_use use;
    hc_time stalled;
    uint32_t site; /* or 0, if it has cost nothing */
    uint32_t next; /* the site of another that has */
} nx_place;

/* Of the instruction before `code`. Null unless the run is traced. */
HC_SPARES_FLOATS static inline nx_place *place_at(nx_node *self, uintptr_t code)
{
    uintptr_t site = code - 1 - (uintptr_t)self->base.copy.base;
    if (!self->places || site >= self->base.copy.code_bytes) {
        return NULL;
    }
    nx_place *place = &self->places[site >> PLACE_SHIFT];
    if (!place->site) {
        place->site = (uint32_t)site;
        place->next = self->costly_site;
        self->costly_site = place->site;
    }
    return place;
}

HC_FLAT HC_SPARES_FLOATS __attribute__((used)) void nx_answer_probe(nx_probe *it)
{
    nx_node *self = (nx_node *)hc_running;
    hc_stall stall;
    stall.time = stall.misses = 0;
    hc_cache_access(self->cache, it->asked.address, (hc_access)it->access, &stall);
    nx_place *place = stall.misses ? place_at(self, nx_probe_code(it)) : NULL;
    if (place) {
        place->use.misses++;
        place->stalled += stall.time;
    }
    it->answer = stall.time;
}

NX_DEFINE_MISSES(nx_answer_probe)

__attribute__((always_inline)) static inline int64_t sweep(const hc_loop *loop, int64_t rows,
                                                           int64_t pass_cost, const void *caller)
{
    nx_node *self = nx_self();
    int64_t passes = 0;
    if (__builtin_mul_overflow(loop->passes, rows, &passes)) {
        rows = 1;
        passes = loop->passes;
    }
    bool is_nest = rows > 1 || !passes || loop->streams[0].is_lone ||
                   loop->streams[loop->stream_count - 1].is_lone;
    hc_loop_cost cost =
        is_nest ? hc_sweep_nest(self->cache, loop, rows) : hc_sweep(self->cache, loop);
    if (!cost.stall.misses && !cost.pipelined_passes) {
        return 0;
    }
    nx_place *place = place_at(self, (uintptr_t)caller);
    if (place) {
        place->use.misses += cost.stall.misses;
        place->use.pipelined_passes += cost.pipelined_passes;
        place->stalled += cost.stall.time;
    }
    hc_time whole = cost.stall.time;
    if (cost.pipelined_passes) {
        double scalar_passes = (double)hc_later(0, passes - cost.pipelined_passes);
        whole += cost.busy + hc_time_round(scalar_passes * (double)pass_cost);
    }
    hc_time each = passes ? (hc_time)((double)whole / (double)passes) : 0;
    nx_meter_budget -= hc_later(0, whole - each * passes);
    return cost.pipelined_passes ? each - pass_cost : each;
}

int64_t nx_meter_sweep(const hc_stream *streams, int32_t stream_count, int32_t pipeline_steps,
                       int64_t passes, int64_t rows, int64_t pass_cost)
{
    return sweep(&(hc_loop){streams, (size_t)stream_count, passes, pipeline_steps}, rows, pass_cost,
                 __builtin_return_address(0));
}

int64_t nx_processor_sweep(const hc_loop *loop, int64_t rows, int64_t pass_cost, const void *caller)
{
    return sweep(loop, rows, pass_cost, caller);
}

void nx_processor_point_probes(hc_tag *tags)
{
    const hc_program *program = hc_running->copy.program;
    for (void **each = program->abi >= 3 ? program->first_cache : NULL;
         each && each < program->end_of_caches; each++) {
        *each = tags;
    }
}

static nx_place *create_places(const hc_copy *copy)
{
    return hc_allocate((copy->code_bytes >> PLACE_SHIFT) + 1, sizeof(nx_place));
}

void nx_processor_start(void)
{
    nx_node *self = nx_self();
    const hc_copy *copy = &self->base.copy;
    const hc_program *program = copy->program;
    self->cache = hc_cache_create(&hc_setup.machine, self->base.speed);
    if (!self->cache) {
        return;
    }
    if (program->abi < 3) {
        hc_node_finish(HC_REFUSED, 1,
                       "cannot use the cache model with a program from release 0.1.0; "
                       "compile it again, or run it with -m ipsc860-0.1");
    }
    self->cache->on_miss[HC_READ] = on_read_miss;
    self->cache->on_miss[HC_WRITE] = on_write_miss;
    nx_processor_point_probes(self->cache->tags[0]);
    hc_cache_add_range(self->cache, program->variables,
                       (size_t)(copy->base + copy->total_bytes - program->variables));
    hc_cache_add_range(
        self->cache, self->base.stack.base,
        (size_t)(self->base.stack.top - HC_VARIABLES_DEPTH_BYTES - self->base.stack.base));
    self->places = hc_setup.tracing ? create_places(copy) : NULL;
}

void nx_processor_restart(void)
{
    nx_node *self = nx_self();
    if (self->cache) {
        hc_cache_price(self->cache, &hc_setup.machine, self->base.speed);
    }
    if (self->places) {
        free(self->places);
        self->places = create_places(&self->base.copy);
    }
}

void nx_processor_discard(nx_node *node)
{
    hc_cache_destroy(node->cache);
    free(node->places);
}

HC_APART void nx_processor_report(void)
{
    nx_node *self = nx_self();
    const char *call = self->base.call;
    uint32_t site = self->base.site;
    while (self->costly_site) {
        nx_place *place = &self->places[self->costly_site >> PLACE_SHIFT];
        self->base.call = (const char *)&place->use;
        self->base.site = place->site;
        hc_node_span(HC_SPAN_LINE, place->stalled);
        self->costly_site = place->next;
        *place = (nx_place){0};
    }
    self->base.call = call;
    self->base.site = site;
}
