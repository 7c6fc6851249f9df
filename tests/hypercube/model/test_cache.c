/* The cache and its sweeps, against a naive model that keeps a time of last use for every line. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>

#include "hypercube/model/nest.h"
#include "hypercube/support/random.h"

enum {
    PAGES = 160,
    BYTES = PAGES * 4096,
    LINES = BYTES / 32,
    START = 0x40000000,
    LATENCY = 100,
    WORD = 50,
    PAGE_MISS = 200,
    TLB_MISS = 500,
    STEP = 25,
    STARTUP = 2000
};

/* Addresses are offsets. A time of 0 means absent. */
typedef struct {
    int ways;
    long now;
    long line_used[LINES];
    bool dirty[LINES];
    long page_used[PAGES];
    long open_page;
    hc_stall stall;
} naive;

static naive model;

/* Makes room for `item` among those that are equal to it modulo `sets`. Returns what went, or -1.
 */
static long evict(long *used, long count, long item, long sets, int ways)
{
    long oldest = -1;
    for (long rival = item % sets; rival < count; rival += sets) {
        ways -= used[rival] != 0;
        oldest = used[rival] && (oldest < 0 || used[rival] < used[oldest]) ? rival : oldest;
    }
    if (ways > 0) {
        return -1;
    }
    used[oldest] = 0;
    return oldest;
}

static void transfer(long page, long words)
{
    model.stall.time += words * WORD + (page == model.open_page ? 0 : PAGE_MISS);
    model.open_page = page;
}

static void naive_access(long address, hc_access access)
{
    long line = address / 32;
    long page = address / 4096;
    if (!model.line_used[line]) {
        model.stall.misses++;
        if (!model.page_used[page]) {
            evict(model.page_used, PAGES, page, 16, 4);
            model.stall.time += TLB_MISS;
        }
        model.page_used[page] = ++model.now;
        transfer(page, access == HC_READ ? 4 : 1);
        if (access != HC_READ) {
            return;
        }
        model.stall.time += LATENCY;
        long victim = evict(model.line_used, LINES, line, 128, model.ways);
        if (victim >= 0 && model.dirty[victim]) {
            transfer(victim / 128, 4);
        }
        model.dirty[line] = false;
    }
    model.line_used[line] = ++model.now;
    model.dirty[line] |= access == HC_WRITE;
}

static hc_cache *create(int ways, uintptr_t start)
{
    static const naive empty = {.open_page = -1};
    model = empty;
    model.ways = ways;
    hc_machine machine = {.cache_bytes = INT64_C(4096) * ways,
                          .memory_latency = LATENCY,
                          .memory_word = WORD,
                          .memory_page_miss = PAGE_MISS,
                          .tlb_miss = TLB_MISS,
                          .pipeline_step = STEP,
                          .pipeline_startup = STARTUP};
    hc_cache *cache = hc_cache_create(&machine, 1);
    hc_cache_add_range(cache, (void *)start, BYTES);
    return cache;
}

static long below(hc_random *random, long limit)
{
    return (long)(hc_random_next(random) % (uint64_t)limit);
}

static void agrees_on_random_accesses_wherever_it_is_mapped(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 24; seed++) {
        hc_random random = {seed};
        uintptr_t start = START + 4096 * (uintptr_t)below(&random, 1000);
        hc_cache *cache = create(1 << seed % 3, start);
        long reach = BYTES >> seed % 8;
        hc_stall stall = {0};
        for (int i = 0; i < 10000; i++) {
            long address = below(&random, reach);
            hc_access access = (hc_access)(below(&random, 4) % 3);
            hc_cache_access(cache, start + (uintptr_t)address, access, &stall);
            hc_cache_access(cache, start + BYTES + (uintptr_t)address, access, &stall);
            naive_access(address, access);
            assert_int_equal(stall.time, model.stall.time);
            assert_int_equal(stall.misses, model.stall.misses);
        }
        hc_cache_destroy(cache);
    }
}

static void forgets_memory_that_is_given_back(void **state)
{
    (void)state;
    hc_cache *cache = create(2, START);
    hc_cache_add_range(cache, (void *)(START - BYTES), BYTES);
    hc_stall stall = {0};
    hc_cache_access(cache, START - 64, HC_READ, &stall);
    hc_cache_access(cache, START, HC_READ, &stall);
    hc_cache_forget_range(cache, (void *)START);
    hc_cache_add_range(cache, (void *)START, BYTES);
    hc_cache_access(cache, START - 64, HC_READ, &stall);
    hc_cache_access(cache, START, HC_READ, &stall);
    assert_int_equal(stall.time, 3 * (TLB_MISS + PAGE_MISS + LATENCY + 4 * WORD));
    hc_cache_destroy(cache);
}

static hc_stream stream_of(long offset, intptr_t step, hc_access access)
{
    return (hc_stream){
        .address = (uintptr_t)(START + offset), .step = step, .access = (uint8_t)access};
}

/* Sweeps random loops over `reach` bytes, and gives the naive model the same accesses. */
static hc_stall sweep_at_random(uint64_t seed, size_t most_streams, const intptr_t steps[4],
                                long reach)
{
    hc_random random = {seed};
    hc_cache *cache = create(seed % 4 ? 2 : 4, START);
    hc_stall all = {0};
    for (int i = 0; i < 100; i++) {
        hc_stream streams[4];
        hc_loop loop = {streams, 1 + (size_t)below(&random, (long)most_streams), 0, 0};
        intptr_t step = steps[below(&random, 4)];
        loop.passes = 1 + below(&random, reach / 2 / labs(step));
        for (size_t k = 0; k < loop.stream_count; k++) {
            long first = below(&random, reach / 16) * 8 + (step < 0 ? reach / 2 : 0);
            streams[k] = stream_of(first, step, below(&random, 3) == 0);
        }
        hc_stall stall = hc_sweep(cache, &loop).stall;
        all = (hc_stall){all.time + stall.time, all.misses + stall.misses};
        for (long pass = 0; pass < loop.passes; pass++) {
            for (size_t k = 0; k < loop.stream_count; k++) {
                naive_access((long)streams[k].address - START + pass * step,
                             (hc_access)streams[k].access);
            }
        }
    }
    hc_cache_destroy(cache);
    return all;
}

static void sweeps_of_long_strides_are_exact(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 4; seed++) {
        hc_stall stall = sweep_at_random(seed, 4, (intptr_t[]){800, -1024, 4096, 4104}, BYTES);
        assert_int_equal(stall.time, model.stall.time);
        assert_int_equal(stall.misses, model.stall.misses);
    }
}

static void dense_sweeps_are_close(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 12; seed++) {
        hc_stall stall =
            sweep_at_random(seed, 1 + seed % 4, (intptr_t[]){4, 8, -8, 32}, 16384 << seed % 3);
        assert_true(labs(stall.misses - model.stall.misses) < model.stall.misses * 10 / 100);
        assert_true(labs(stall.time - model.stall.time) < model.stall.time * 30 / 100);
    }
}

/* Square arrays by rows or by columns, one row over and over, and one element for each row. */
static hc_stream stream_of_nest(hc_random *random, long side)
{
    const intptr_t steps[][2] = {{8, 8 * side}, {8, 8 * side}, {8 * side, 8}, {8, 0}, {0, 8}};
    const intptr_t *chosen = steps[below(random, 5)];
    hc_stream stream =
        stream_of(8 * below(random, BYTES / 8 - side * side), chosen[0], below(random, 3) == 0);
    stream.row_step = chosen[1];
    return stream;
}

static void a_nest_costs_about_what_its_rows_do(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        hc_random random = {seed};
        long side = seed % 8 ? 100 + below(&random, 150) : 128 << seed / 8 % 2;
        hc_stream streams[4];
        hc_loop row = {streams, 1 + seed % 4, side, 0};
        for (size_t k = 0; k < row.stream_count; k++) {
            streams[k] = stream_of_nest(&random, side);
            streams[k].address += k * BYTES;
        }
        hc_cache *sampled = create(2, START);
        hc_cache *whole = create(2, START);
        hc_cache_add_range(sampled, (void *)(START + BYTES), (size_t)3 * BYTES);
        hc_cache_add_range(whole, (void *)(START + BYTES), (size_t)3 * BYTES);
        hc_time time = hc_sweep_nest(sampled, &row, side).stall.time;
        hc_time expected = 0;
        for (long i = 0; i < side; i++) {
            expected += hc_sweep(whole, &row).stall.time;
            for (size_t k = 0; k < row.stream_count; k++) {
                streams[k].address += (uintptr_t)streams[k].row_step;
            }
        }
        assert_true(labs(time - expected) <= expected * 4 / 100);
        hc_cache_destroy(sampled);
        hc_cache_destroy(whole);
    }
}

static void pipelines_no_loop_that_reads_what_it_wrote(void **state)
{
    (void)state;
    hc_random random = {1};
    hc_cache *cache = create(2, START);
    for (int i = 0; i < 5000; i++) {
        intptr_t step = 8 * (1 + below(&random, 3)) * (i % 2 ? 1 : -1);
        hc_stream read = stream_of(4096 + 8 * below(&random, 30), step, HC_READ);
        hc_stream write = stream_of(4096 + 8 * below(&random, 30), step, HC_WRITE);
        read.step = i % 3 ? step : 8 * (below(&random, 5) - 2);
        long passes = 2 + below(&random, 10);
        bool recurs = false;
        for (long early = 0; early < passes; early++) {
            for (long late = early + 1; late < passes; late++) {
                recurs |=
                    (long)write.address + early * step == (long)read.address + late * read.step;
            }
        }
        bool pipelined =
            hc_sweep(cache, &(hc_loop){(hc_stream[]){read, write}, 2, passes, 1}).pipelined_passes;
        assert_true(read.step == step ? pipelined != recurs : !(pipelined && recurs));
    }
    hc_cache_destroy(cache);
}

static void a_pipeline_goes_at_the_pace_of_memory_or_of_its_units(void **state)
{
    (void)state;
    hc_cache *cache = create(2, START);
    hc_loop loop = {&(hc_stream){.address = START, .step = 8, .access = HC_READ}, 1, 512, 1};
    hc_loop_cost cost = hc_sweep(cache, &loop);
    assert_int_equal(cost.busy + cost.stall.time, STARTUP + TLB_MISS + PAGE_MISS + 512 * WORD);
    loop.pipeline_steps = 3;
    cost = hc_sweep(cache, &loop);
    assert_int_equal(cost.busy + cost.stall.time, STARTUP + 512 * 3 * STEP);
    assert_int_equal(cost.stall.misses, 512);
    hc_cache_destroy(cache);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_on_random_accesses_wherever_it_is_mapped),
        cmocka_unit_test(forgets_memory_that_is_given_back),
        cmocka_unit_test(sweeps_of_long_strides_are_exact),
        cmocka_unit_test(dense_sweeps_are_close),
        cmocka_unit_test(a_nest_costs_about_what_its_rows_do),
        cmocka_unit_test(pipelines_no_loop_that_reads_what_it_wrote),
        cmocka_unit_test(a_pipeline_goes_at_the_pace_of_memory_or_of_its_units)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
