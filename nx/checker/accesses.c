/* A probe calls the runtime only when it does not find its line among some tags. The checker gives
 * the program tags of its own, which hold a line only if the cache's first way does and no watched
 * buffer lies in it. Every call goes on to the real cache, so times are what they would have been.
 * A line that is being sent is held as clean, which lets loads through and stops stores. */
#include "nx/checker/accesses.h"

#include <cpuid.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"
#include "nx/checker/lengths.h"
#include "nx/checker/report.h"
#include "nx/checker/transfers.h"
#include "nx/core/probe.h"
#include "nx/core/processor.h"

enum {
    SAVED_STATE = 0xE7, /* x87, SSE, AVX and AVX-512, which take 2,688 bytes */
    SAVED_BYTES = 4096,
    MOST_ROWS = 1 << 24 /* so that a wild bound crashes, and does not hang */
};

int32_t nx_meter_is_checked;
static bool has_xsave;

__attribute__((noipa, force_align_arg_pointer)) static void touch_by_probe(const nx_probe *probe)
{
    nx_checker_touch_by((const void *)nx_probe_code(probe), (const void *)probe->asked.address, 1,
                        probe->access == HC_WRITE ? NX_WRITES : NX_READS);
}

/* The program is in mid-statement, and the C library uses any register. */
HC_SPARES_FLOATS static void touch_sparing_floats(const nx_probe *probe)
{
    static _Alignas(64) char saved[SAVED_BYTES];
    if (has_xsave) {
        __asm__ volatile("xsave %0" : "+m"(saved) : "a"(SAVED_STATE), "d"(0) : "memory");
        touch_by_probe(probe);
        __asm__ volatile("xrstor %0" : : "m"(saved), "a"(SAVED_STATE), "d"(0) : "memory");
    } else {
        __asm__ volatile("fxsave %0" : "=m"(saved) : : "memory");
        touch_by_probe(probe);
        __asm__ volatile("fxrstor %0" : : "m"(saved) : "memory");
    }
}

HC_SPARES_FLOATS static inline bool holds(const nx_ranges *ranges, uintptr_t start, size_t bytes)
{
    return ranges->count && nx_ranges_find(ranges, start, start + bytes, NULL);
}

/* Returns the bits of its tag that the line may show to probes. */
HC_SPARES_FLOATS __attribute__((noinline)) static hc_tag look_closely(const nx_checker *self,
                                                                      const nx_probe *probe)
{
    uintptr_t address = probe->asked.address;
    uintptr_t line = address - address % HC_LINE_BYTES;
    bool is_received = holds(&self->received, line, HC_LINE_BYTES);
    bool is_sent = holds(&self->sent, line, HC_LINE_BYTES);
    if ((is_received && holds(&self->received, address, 1)) ||
        (is_sent && probe->access == HC_WRITE && holds(&self->sent, address, 1))) {
        touch_sparing_floats(probe);
    }
    return is_received ? 0 : is_sent ? ~(hc_tag)HC_DIRTY : UINT32_MAX;
}

HC_SPARES_FLOATS __attribute__((noinline)) static void answer(const nx_node *node, nx_probe *probe,
                                                              bool is_near)
{
    uintptr_t address = probe->asked.address;
    hc_tag shown = is_near ? look_closely(node->checker, probe) : UINT32_MAX;
    hc_tag tag = HC_TAG_OF(address) | HC_DIRTY;
    if (node->cache) {
        nx_answer_probe(probe);
        tag = node->cache->tags[0][HC_SET_OF(address)];
    } else {
        probe->answer = 0;
    }
    /* If the line is not now first in its set, the access has left the set as it was. */
    if ((tag ^ HC_TAG_OF(address)) <= HC_DIRTY) {
        node->checker->tags[HC_SET_OF(address)] = tag & shown;
    }
}

/* A machine with no cache makes no such calls in a plain run, so they must be quick. */
HC_SPARES_FLOATS __attribute__((used, visibility("hidden"))) void nx_check_probe(nx_probe *probe);
HC_SPARES_FLOATS void nx_check_probe(nx_probe *probe)
{
    const nx_node *node = (nx_node *)hc_running;
    uintptr_t address = probe->asked.address;
    bool is_near = node->checker->may_be_watched[(address >> NX_ZONE_SHIFT) % NX_ZONES];
    if (is_near || node->cache) {
        answer(node, probe, is_near);
        return;
    }
    node->checker->tags[HC_SET_OF(address)] = HC_TAG_OF(address) | HC_DIRTY;
    probe->answer = 0;
}

NX_DEFINE_MISSES(nx_check_probe)

static void touch_stream(const hc_stream *stream, size_t passes, int64_t rows,
                         nx_place_in_code place)
{
    size_t stride = (size_t)labs(stream->step);
    nx_touch touch = {stream->address - (stream->step < 0 ? (passes - 1) * stride : 0), 1,
                      stride ? passes : 1, stride ? stride : 1,
                      stream->access == HC_WRITE ? NX_WRITES : NX_READS};
    place.lines_on = stream->lines_on;
    for (rows = stream->row_step ? hc_earlier(rows, MOST_ROWS) : 1; rows > 0; rows--) {
        nx_checker_touch(touch, place);
        touch.lowest += (uintptr_t)stream->row_step;
    }
}

int64_t nx_checker_sweep(const hc_stream *streams, int32_t stream_count, int32_t pipeline_steps,
                         int64_t passes, int64_t rows, int64_t pass_cost)
{
    const void *caller = __builtin_return_address(0);
    nx_node *node = nx_self();
    bool is_watching = node->checker->received.count || node->checker->sent.count;
    for (int32_t i = 0; i < stream_count && is_watching; i++) {
        if (passes || streams[i].is_lone) {
            touch_stream(&streams[i], (size_t)passes, rows, nx_checker_place_of(caller));
        }
    }
    if (!node->cache) {
        return 0;
    }
    int64_t extra = nx_processor_sweep(
        &(hc_loop){streams, (size_t)stream_count, passes, pipeline_steps}, rows, pass_cost, caller);
    if (is_watching) {
        memset(node->checker->tags, 0, sizeof node->checker->tags);
    } else {
        memcpy(node->checker->tags, node->cache->tags, sizeof node->checker->tags);
    }
    return extra;
}

void nx_meter_touch(const void *address, size_t bytes, int32_t writes)
{
    nx_checker_touch_by(__builtin_return_address(0), address, bytes, writes ? NX_WRITES : NX_READS);
}

void nx_checker_start(void)
{
    if (!nx_meter_is_checked) {
        unsigned unused = 0;
        unsigned features = 0;
        has_xsave = __get_cpuid(1, &unused, &unused, &features, &unused) && features & bit_OSXSAVE;
        nx_meter_is_checked = true;
    }
    nx_checker *self = nx_self()->checker = hc_allocate(1, sizeof *self);
    self->on_miss[HC_READ] = on_read_miss;
    self->on_miss[HC_WRITE] = on_write_miss;
    nx_processor_point_probes(self->tags);
    nx_checker_find_variables();
}

void nx_checker_discard(nx_node *node)
{
    nx_checker *self = node->checker;
    if (self) {
        free(self->received.all);
        free(self->sent.all);
        free(self->transfers);
        free(self->reported);
        free(self);
    }
}
