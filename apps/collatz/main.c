/* The bundled program `collatz`: the smallest whole application of the adaptive library.
 *
 * A unit is a range of starting numbers and a step is a batch of them. The unit's one block holds
 * the longest chain so far, which is all that another node needs to carry on. */
#include <inttypes.h>
#include <stdlib.h>

#include "kernels/adaptive/command.h"
#include "kernels/program/program.h"

static const char NAME[] = "collatz";

enum {
    MOST_RANGES = 256,
    BATCH = 50,
    MOST_STARTS = 1000000000 /* no chain from here or below passes 2^64 */
};

/* The words of a task. */
enum {
    FIRST,
    LAST
};

typedef struct {
    int32_t start;
    int32_t length;
} chain;

/* The table has a block for each range, and then this. */
typedef struct {
    int32_t last_start;
    int32_t range_size;
    int32_t ranges_given;
    chain longest;
} search;

static void keep_longer(chain *longest, chain other)
{
    if (other.length > longest->length ||
        (other.length == longest->length && other.start < longest->start)) {
        *longest = other;
    }
}

static uint64_t step(const int32_t *task, int32_t batch, void *const *blocks)
{
    uint64_t operations = 0;
    int32_t first = task[FIRST] + batch * BATCH;
    for (int32_t start = first; start < first + BATCH && start <= task[LAST]; start++) {
        chain found = {start, 1};
        for (uint64_t value = (uint64_t)start; value != 1; found.length++) {
            value = value & 1 ? (value << 1) + value + 1 : value >> 1;
        }
        keep_longer(blocks[0], found);
        operations += (uint64_t)found.length;
    }
    return operations;
}

static search progress;
static chain ranges[MOST_RANGES];

static bool get(void *context, const adaptive_server *server, adaptive_unit *unit)
{
    (void)context, (void)server;
    int32_t first = 1 + progress.ranges_given * progress.range_size;
    int32_t left = progress.last_start - first + 1;
    if (left <= 0) {
        return false;
    }
    int32_t count = left < progress.range_size ? left : progress.range_size;
    unit->task[FIRST] = first;
    unit->task[LAST] = first + count - 1;
    unit->steps = (count + BATCH - 1) / BATCH;
    unit->blocks[0] = progress.ranges_given++;
    unit->changed_count = unit->block_count = 1;
    return true;
}

static void put(void *context, adaptive_server *server, const adaptive_unit *unit)
{
    (void)context, (void)server;
    keep_longer(&progress.longest, ranges[unit->blocks[0]]);
}

static void serve(int32_t last_start, const adaptive_options *options, adaptive_report *report)
{
    progress = (search){last_start, (last_start + MOST_RANGES - 1) / MOST_RANGES, 0, {0, 0}};
    adaptive_block blocks[MOST_RANGES + 1] = {[MOST_RANGES] = {&progress, sizeof progress}};
    for (int i = 0; i < MOST_RANGES; i++) {
        blocks[i] = (adaptive_block){&ranges[i], sizeof ranges[i]};
    }
    const adaptive_application application = {.blocks = blocks,
                                              .block_count = MOST_RANGES + 1,
                                              .most_unit_blocks = 1,
                                              .get = get,
                                              .step = step,
                                              .put = put};
    adaptive_serve(&application, options, report);
}

int main(int argc, char **argv)
{
    long last_start = 100000;
    adaptive_options adaptive = ADAPTIVE_DEFAULTS;
    const program_option options[] = {{"up-to", "N", "the last starting number",
                                       .integer = &last_start, .least = 1, .most = MOST_STARTS},
                                      ADAPTIVE_OPTION_ROWS(adaptive),
                                      {0}};
    const program_command command = {
        NAME, NULL,
        "Finds the number that starts the longest 3x + 1 chain. Node 0 serves ranges to\n"
        "the other nodes, which may leave, return and crash as nxrun's --faults says.",
        options};
    program_parse(&command, argc, argv);
    adaptive_command_start(NAME, step, &adaptive);

    adaptive_report report;
    serve((int32_t)last_start, &adaptive, &report);
    adaptive_command_check(NAME, &report);
    program_printf("longest_start longest_terms",
                   "longest      %" PRId32 " starts a chain of %" PRId32 " terms\n",
                   progress.longest.start, progress.longest.length);
    adaptive_command_print(&report, stdout);
    return EXIT_SUCCESS;
}
