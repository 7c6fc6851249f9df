#include "hypercube/model/nest.h"

#include <inttypes.h>
#include <sys/param.h>

enum {
    LEAST_SETTLING = 2,
    SAMPLE_UNIT = 8,            /* arrays whose sides are powers of two collide at such intervals */
    SAMPLE_SHARE = 16,          /* of the rows, for each of the two */
    EVENNESS = 8,               /* the part of one by which the other may differ */
    MOST_SWEPT_PASSES = 1 << 24 /* so that a wild bound crashes, and does not hang */
};

/* How many bytes of lines a row reaches that the one before did not. */
static int64_t fresh_bytes(const hc_stream *stream, int64_t passes)
{
    int64_t step = stream->is_lone ? 0 : imaxabs(stream->step);
    int64_t row_step = imaxabs(stream->row_step);
    return step > HC_LINE_BYTES ? passes * MIN(row_step, HC_LINE_BYTES)
                                : MIN(row_step, MAX(passes * step, HC_LINE_BYTES));
}

static int64_t rows_to_fill(const hc_cache *cache, const hc_loop *row)
{
    int64_t cache_bytes = (int64_t)cache->ways * HC_PAGE_BYTES;
    int64_t most = 0;
    for (const hc_stream *each = row->streams; each < row->streams + row->stream_count; each++) {
        if (each->is_lone || row->passes) {
            most = MAX(most, fresh_bytes(each, MIN(row->passes, cache_bytes)));
        }
    }
    return MAX(LEAST_SETTLING, most ? (cache_bytes + most - 1) / most : 0);
}

/* Adds `part` to `whole`, `times` over. */
static void add(hc_loop_cost *whole, hc_loop_cost part, double times)
{
    whole->stall.time = hc_time_round((double)whole->stall.time + (double)part.stall.time * times);
    whole->stall.misses += hc_time_round((double)part.stall.misses * times);
    whole->busy = hc_time_round((double)whole->busy + (double)part.busy * times);
    whole->pipelined_passes += hc_time_round((double)part.pipelined_passes * times);
}

static hc_loop_cost sweep_rows(hc_cache *cache, const hc_loop *row, int64_t first, int64_t count)
{
    hc_stream streams[HC_MOST_STREAMS];
    hc_loop inner = {streams, 0, row->passes, row->pipeline_steps};
    size_t leading = 0;
    for (size_t i = 0; i < row->stream_count; i++) {
        streams[i] = row->streams[i];
        streams[i].address += (uintptr_t)streams[i].row_step * (uintptr_t)first;
        leading += streams[i].is_lone && !inner.stream_count;
        inner.stream_count += !streams[i].is_lone;
    }
    inner.streams += leading;
    hc_loop_cost cost = {0};
    for (; count > 0; count--) {
        hc_stall lone = {0};
        for (size_t i = 0; i < row->stream_count; i++) {
            if (streams[i].is_lone) {
                hc_cache_access(cache, streams[i].address, (hc_access)streams[i].access, &lone);
            } else if (i == leading && inner.passes) {
                add(&cost, hc_sweep(cache, &inner), 1);
            }
            streams[i].address += (uintptr_t)streams[i].row_step;
        }
        cost.stall.time += lone.time;
        cost.stall.misses += lone.misses;
    }
    return cost;
}

/* After a jump, the rows before `first` put the cache as it would have been. */
static hc_loop_cost sweep_from(hc_cache *cache, const hc_loop *row, int64_t first, int64_t count)
{
    int64_t settling = rows_to_fill(cache, row);
    sweep_rows(cache, row, first - settling, settling);
    return sweep_rows(cache, row, first, count);
}

hc_loop_cost hc_sweep_nest(hc_cache *cache, const hc_loop *row, int64_t rows)
{
    int64_t most_rows = MOST_SWEPT_PASSES / MAX(row->passes, 1);
    int64_t settling = rows_to_fill(cache, row);
    int64_t wanted = MIN(rows, most_rows) / SAMPLE_SHARE;
    int64_t sampled = (wanted / SAMPLE_UNIT + 1) * SAMPLE_UNIT;
    int64_t opening = settling + sampled;
    if (rows < 4 * opening) {
        return sweep_rows(cache, row, 0, rows);
    }
    hc_loop_cost cost = sweep_rows(cache, row, 0, settling);
    hc_loop_cost early = sweep_rows(cache, row, settling, sampled);
    hc_loop_cost late = sweep_from(cache, row, rows - sampled, sampled);
    if (imaxabs(early.stall.time - late.stall.time) > early.stall.time / EVENNESS &&
        rows <= most_rows) {
        add(&cost, early, 1);
        add(&cost, sweep_from(cache, row, opening, rows - opening), 1);
        return cost;
    }
    add(&early, late, 1);
    add(&cost, early, (double)(rows - settling) / (double)(2 * sampled));
    return cost;
}
