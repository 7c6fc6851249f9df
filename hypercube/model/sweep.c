#include "hypercube/model/sweep.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    STRIP_BYTES = HC_PAGE_BYTES / 2,
    PIPELINED_STRIP = 256, /* passes */
    /* The rest of a longer loop costs what these did. A wild bound then crashes, and does not hang.
     */
    MOST_PASSES = 1 << 22,
    LANES = 8
};

/* Streams that go side by side, as do a[i - 1], a[i] and a[i + 1]. */
typedef struct {
    uintptr_t low; /* their least and greatest address in the first pass */
    uintptr_t high;
    intptr_t step;
    int32_t accesses; /* in each pass */
    bool reads;
    bool writes;
} band;

/* Lines, of one strip of one band. */
typedef struct {
    int32_t missed;
    int32_t written_back;
} tally;

typedef int32_t lanes
    __attribute__((vector_size(LANES * sizeof(hc_tag)), aligned(sizeof(hc_tag)), may_alias));

static uintptr_t distance(intptr_t step)
{
    return step < 0 ? -(uintptr_t)step : (uintptr_t)step;
}

static uintptr_t after(uintptr_t address, intptr_t step, int32_t passes)
{
    return address + (uintptr_t)step * (uintptr_t)passes;
}

static bool feeds(const hc_stream *write, const hc_stream *read, int32_t passes)
{
    if (write->step && (read->step == write->step || !read->step)) {
        intptr_t ahead = (intptr_t)(write->address - read->address);
        bool is_later = ahead && ((ahead > 0) == (write->step > 0)) == (read->step != 0);
        uintptr_t step = distance(write->step);
        return (is_later || (!ahead && !read->step)) && distance(ahead) % step == 0 &&
               distance(ahead) / step < (uintptr_t)passes;
    }
    uintptr_t write_end = after(write->address, write->step, passes - 1);
    uintptr_t read_end = after(read->address, read->step, passes - 1);
    return read->step && MIN(write->address, write_end) <= MAX(read->address, read_end) &&
           MIN(read->address, read_end) <= MAX(write->address, write_end);
}

static bool has_recurrence(const hc_loop *loop, int32_t passes)
{
    const hc_stream *end = loop->streams + loop->stream_count;
    for (const hc_stream *write = loop->streams; write < end; write++) {
        for (const hc_stream *read = loop->streams; write->access == HC_WRITE && read < end;
             read++) {
            if (read->access == HC_READ && feeds(write, read, passes)) {
                return true;
            }
        }
    }
    return false;
}

/* Returns how many bands there are. */
static size_t gather(const hc_loop *loop, band *bands)
{
    size_t count = 0;
    for (const hc_stream *each = loop->streams; each < loop->streams + loop->stream_count; each++) {
        band *it = bands;
        while (it < bands + count &&
               (it->step != each->step ||
                distance((intptr_t)(each->address - it->low)) >= HC_LINE_BYTES)) {
            it++;
        }
        if (it == bands + count) {
            bands[count++] = (band){each->address, each->address, each->step, 0, false, false};
        }
        it->low = MIN(it->low, each->address);
        it->high = MAX(it->high, each->address);
        it->accesses++;
        it->reads |= each->access == HC_READ;
        it->writes |= each->access == HC_WRITE;
    }
    return count;
}

/* Whether more bands than a set has ways go through the same sets at the same moments. */
static bool thrashes(const hc_cache *cache, const band *bands, size_t count)
{
    for (const band *one = bands; one + cache->ways < bands + count; one++) {
        size_t rivals = 0;
        for (const band *other = one + 1; one->reads && other < bands + count; other++) {
            rivals +=
                other->reads && other->step == one->step &&
                (other->low - one->low + HC_LINE_BYTES - 1) % HC_PAGE_BYTES < 2 * HC_LINE_BYTES - 1;
        }
        if (rivals >= cache->ways) {
            return true;
        }
    }
    return false;
}

/* What hc_cache_access does to the tags, for every line from `first` to `last` in one page. */
static tally touch_ways(hc_cache *cache, size_t ways, uintptr_t first, uintptr_t last, bool fills,
                        bool writes)
{
    const lanes none = {0};
    lanes page = none + (int32_t)HC_TAG_OF(first);
    lanes missed = none;
    lanes written_back = none;
    int32_t first_set = (int32_t)HC_SET_OF(first);
    int32_t last_set = (int32_t)HC_SET_OF(last);
    lanes sets = (lanes){0, 1, 2, 3, 4, 5, 6, 7} + first_set / LANES * LANES;
    for (int32_t at = first_set / LANES; at <= last_set / LANES; at++, sets += LANES) {
        lanes *column = (lanes *)(void *)cache->tags + at;
        lanes wanted = (sets > first_set - 1) & (sets < last_set + 1);
        lanes found = none;
        lanes front = page;
#pragma GCC unroll 2
        for (size_t way = 0; way < ways; way++) {
            lanes tag = column[way * HC_CACHE_SETS / LANES];
            lanes hits = (tag & ~HC_DIRTY) == page;
            found |= hits;
            front |= tag & hits;
        }
        lanes absent = wanted & ~found;
        lanes moving = wanted & (found | (fills ? -1 : 0));
        lanes carried = front | (writes ? HC_DIRTY : 0);
#pragma GCC unroll 2
        for (size_t way = 0; way < ways; way++) {
            lanes tag = column[way * HC_CACHE_SETS / LANES];
            column[way * HC_CACHE_SETS / LANES] = tag ^ ((tag ^ carried) & moving);
            moving &= ~((tag & ~HC_DIRTY) == page);
            carried = tag;
        }
        missed -= absent;
        written_back += carried & moving & HC_DIRTY;
    }
    lanes both = missed | written_back << 16;
    int32_t sum = 0;
    for (int lane = 0; lane < LANES; lane++) {
        sum += both[lane];
    }
    return (tally){sum & 0xFFFF, sum >> 16};
}

/* The compiler unrolls the i860's two ways. */
static tally touch(hc_cache *cache, uintptr_t first, uintptr_t last, bool fills, bool writes)
{
    return cache->ways != 2 ? touch_ways(cache, cache->ways, first, last, fills, writes)
           : fills          ? touch_ways(cache, 2, first, last, true, writes)
                            : touch_ways(cache, 2, first, last, false, writes);
}

/* One strip of a dense band. Returns its transfers to or from memory, less lines written back. */
static int32_t take_strip(hc_cache *cache, const band *it, int32_t begin, int32_t end, bool fills,
                          hc_stall *stall, int32_t *written_back)
{
    uintptr_t first = after(it->low, it->step, it->step < 0 ? end - 1 : begin);
    uintptr_t last = after(it->high, it->step, it->step < 0 ? begin : end - 1);
    int32_t lines = (int32_t)((last >> HC_LINE_SHIFT) - (first >> HC_LINE_SHIFT)) + 1;
    int32_t missed = 0;
    for (; first <= last && hc_cache_covers(cache, first);
         first = (first | (HC_PAGE_BYTES - 1)) + 1) {
        tally part = touch(cache, first, MIN(last, first | (HC_PAGE_BYTES - 1)), fills, it->writes);
        stall->time += part.missed ? hc_cache_turn_to(cache, first) : 0;
        missed += part.missed;
        *written_back += part.written_back;
    }
    if (!fills && missed) {
        int32_t words = (end - begin) * it->accesses;
        missed = missed == lines ? words : words * missed / lines;
    }
    stall->misses += missed;
    stall->time += missed * (fills ? cache->latency + HC_LINE_WORDS * cache->word : cache->word);
    return missed;
}

/* In the loop itself the bands take turns. So each transfer of any but the busiest leaves that
 * one's page, and the next returns to it. */
static void take_strips(hc_cache *cache, const band *bands, size_t count, int32_t strip,
                        int32_t passes, hc_stall *stall)
{
    for (int32_t begin = 0; begin < passes; begin += strip) {
        int32_t end = MIN(begin + strip, passes);
        int32_t written_back = 0;
        int32_t all = 0;
        int32_t most = 0;
        for (const band *it = bands; it < bands + count; it++) {
            int32_t transfers = take_strip(cache, it, begin, end, it->reads, stall, &written_back);
            all += MAX(transfers - 1, 0); /* the first has paid for its page */
            most = MAX(most, transfers - 1);
        }
        all += written_back;
        most = MAX(most, written_back);
        stall->time += written_back * (HC_LINE_WORDS * cache->word) +
                       MIN(all, 2 * (all - most)) * cache->page_miss;
    }
}

static void run_scalar(hc_cache *cache, const hc_loop *loop, int32_t passes, hc_stall *stall)
{
    band bands[HC_MOST_STREAMS];
    size_t count = gather(loop, bands);
    uintptr_t steps = 1;
    for (size_t i = 0; i < count; i++) {
        steps = MAX(steps, distance(bands[i].step));
    }
    if (steps <= HC_LINE_BYTES && !thrashes(cache, bands, count)) {
        take_strips(cache, bands, count, STRIP_BYTES >> (31 - __builtin_clz((unsigned)steps)),
                    passes, stall);
        return;
    }
    const hc_stream *end = loop->streams + loop->stream_count;
    for (int32_t pass = 0; pass < passes; pass++) {
        for (const hc_stream *each = loop->streams; each < end; each++) {
            hc_cache_access(cache, after(each->address, each->step, pass), (hc_access)each->access,
                            stall);
        }
    }
}

/* A vectoriser moved a strip of one vector at a time, so as to stay within a page of memory. What
 * does not move is in a register. */
static void run_pipelined(hc_cache *cache, const hc_loop *loop, int32_t passes, hc_stall *stall)
{
    band bands[HC_MOST_STREAMS];
    size_t count = gather(loop, bands);
    for (int32_t begin = 0; begin < passes; begin += PIPELINED_STRIP) {
        int32_t end = MIN(begin + PIPELINED_STRIP, passes);
        for (const band *it = bands; it < bands + count; it++) {
            if (it->step && distance(it->step) <= HC_LINE_BYTES) {
                take_strip(cache, it, begin, end, false, stall, &(int32_t){0});
            } else if (it->step) {
                for (int32_t i = begin * it->accesses; i < end * it->accesses; i++) {
                    hc_cache_access(cache, after(it->low, it->step, i / it->accesses),
                                    it->writes ? HC_WRITE : HC_PIPELINED_READ, stall);
                }
            }
        }
    }
}

/* One piece of code, since it is called for loops that take the host only a few nanoseconds.
 * Clang, which builds the fuzzers, refuses the two attributes together. */
#ifndef __clang__
__attribute__((target_clones("avx2", "default"), flatten))
#endif
static hc_stall
run(hc_cache *cache, const hc_loop *loop, int32_t passes, bool pipelined)
{
    hc_stall stall = {0};
    if (pipelined) {
        run_pipelined(cache, loop, passes, &stall);
    } else {
        run_scalar(cache, loop, passes, &stall);
    }
    return stall;
}

hc_loop_cost hc_sweep(hc_cache *cache, const hc_loop *loop)
{
    int32_t passes = (int32_t)MIN(loop->passes, MOST_PASSES);
    bool pipelined = loop->pipeline_steps && !has_recurrence(loop, passes);
    hc_stall stall = run(cache, loop, passes, pipelined);
    if (passes < loop->passes) {
        double times = (double)loop->passes / passes;
        stall.time = hc_time_round((double)stall.time * times);
        stall.misses = hc_time_round((double)stall.misses * times);
    }
    if (!pipelined) {
        return (hc_loop_cost){{stall.time, stall.misses}, 0, 0};
    }
    hc_time flowing =
        hc_time_round((double)loop->passes * loop->pipeline_steps * (double)cache->pipeline_step);
    return (hc_loop_cost){{hc_later(0, stall.time - flowing), stall.misses},
                          loop->passes,
                          cache->pipeline_startup + flowing};
}
