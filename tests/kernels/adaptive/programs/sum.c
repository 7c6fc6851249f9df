/* Adds the numbers from 0 to 399, a millisecond for each, in 40 units of 10 steps. A step that was
 * skipped, or that counted twice, changes the sum. With `twice`, every message that is sent by
 * csend is sent twice: every result, among others. Another word names a mistake in the third unit.
 */
#include <adaptive.h>
#include <cube.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    UNITS = 40,
    STEPS = 10
};

static bool stutters;
static const char *word = "";
static int32_t sums[UNITS];
static struct {
    int32_t units_given;
    int32_t total;
} progress;

void csend(long type, const void *buf, long len, long node, long pid)
{
    for (int i = 0; i <= stutters; i++) {
        _csend(type, buf, len, node, pid);
    }
}

static void spoil(adaptive_unit *unit)
{
    const struct {
        const char *name;
        int32_t *field;
        int32_t value;
    } mistakes[] = {{"steps", &unit->steps, 0},
                    {"steps_done", &unit->steps_done, 1},
                    {"block_count", &unit->block_count, 2},
                    {"changed_count", &unit->changed_count, 2},
                    {"blocks", unit->blocks, UNITS + 1},
                    {"shared", unit->blocks, 1},
                    {"worker", &unit->worker, 99}};
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; i++) {
        if (strcmp(word, mistakes[i].name) == 0) {
            *mistakes[i].field = mistakes[i].value;
        }
    }
}

static bool get(void *context, const adaptive_server *server, adaptive_unit *unit)
{
    (void)context, (void)server;
    if (progress.units_given == UNITS) {
        return false;
    }
    unit->task[0] = unit->blocks[0] = progress.units_given++;
    unit->changed_count = unit->block_count = 1;
    unit->steps = STEPS;
    if (progress.units_given == 3) {
        spoil(unit);
    }
    return true;
}

static uint64_t step(const int32_t *task, int32_t number, void *const *blocks)
{
    usleep(1000);
    *(int32_t *)blocks[0] += task[0] * STEPS + number;
    return 1;
}

static void put(void *context, adaptive_server *server, const adaptive_unit *unit)
{
    (void)context, (void)server;
    progress.total += sums[unit->blocks[0]];
}

int main(int argc, char **argv)
{
    word = argc > 1 ? argv[1] : word;
    stutters = strcmp(word, "twice") == 0;
    adaptive_options options = ADAPTIVE_DEFAULTS;
    options.log = true;
    if (mynode() != 0) {
        return !adaptive_work(step, &options);
    }
    adaptive_block blocks[UNITS + 1] = {[UNITS] = {&progress, sizeof progress}};
    for (int i = 0; i < UNITS; i++) {
        blocks[i] = (adaptive_block){&sums[i], sizeof sums[i]};
    }
    adaptive_application application = {blocks, UNITS + 1, 1, get, step, put, NULL};
    adaptive_report report;
    adaptive_serve(&application, &options, &report);
    printf("sum %d, folded %ld, redone %ld, ignored %ld\n", progress.total, report.folds,
           report.lost_units, report.ignored_results);
    fputs(report.error, stderr);
    adaptive_dismiss();
    return report.outcome != ADAPTIVE_FINISHED;
}
