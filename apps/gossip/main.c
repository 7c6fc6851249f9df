/* Cases of `nxlab gossip`. It sends nothing but the gossip, so that nxrun's statistics and
 * trace are those of the strategy alone. That is why each node prints its own time. */
#include <cube.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "apps/gossip/pieces.h"
#include "apps/gossip/trial.h"
#include "kernels/program/program.h"

#define MAX_TOTAL_BYTES (1L << 27)

static const char *const SHAPES[] = {"equal", "random", "one-large", NULL};

static const char *strategy = "auto";
static long bytes = 1024;
static int shape = GOSSIP_EQUAL;
static long seed = 1;
static double work_per_byte;
static double start_seconds;
static long turns;
static bool list;
static gossip_costs costs = {.short_startup = -1};

static const program_option OPTIONS[] = {
    {"strategy", "NAME", "the strategy to run", .text = &strategy},
    {"list", NULL, "print the strategies", .flag = &list},
    {"bytes", "N", "the mean length of a piece", .integer = &bytes, .most = MAX_TOTAL_BYTES},
    {"pieces", "SHAPE", "how the lengths differ", .choice = &shape, .choices = SHAPES},
    {"seed", "N", "for the lengths", .integer = &seed, .most = INT32_MAX},
    {"work", "SECONDS", "the work on each byte gathered", .real = &work_per_byte, .most = 1},
    {"start", "SECONDS", "when all nodes begin", .real = &start_seconds, .most = 1e6},
    {"check", "N", "time nothing; check the callback in N runs", .integer = &turns, .most = 1000},
    {"alpha-short", "SECONDS", "for auto, which measures without it", .real = &costs.short_startup,
     .most = 1e6},
    {"alpha-long", "SECONDS", "for auto", .real = &costs.long_startup, .most = 1e6},
    {"beta", "SECONDS", "for auto", .real = &costs.per_byte, .most = 1e6},
    {"hop", "SECONDS", "for auto", .real = &costs.per_hop, .most = 1e6},
    {"short-limit", "N", "for auto", .integer = &costs.short_limit_bytes, .most = INT32_MAX},
    {"all-ports", NULL, "for auto", .flag = &costs.all_ports},
    {0},
};

static const program_command COMMAND = {
    .name = "gossip",
    .operands = "[BYTES...]",
    .summary = "Times one gossip on each node, and checks the bytes gathered. Each operand is\n"
               "the size for one more, which begins --start seconds after the one before.\n"
               "`nxlab gossip' runs it to compare the strategies.",
    .options = OPTIONS,
};

static void list_strategies(void)
{
    const gossip_strategy *each;
    for (int i = 0; mynode() == 0 && (each = gossip_strategy_at(i)); i++) {
        printf("%s\t%s\n", each->name, each->summary ? each->summary : "");
    }
}

static void describe_pieces(const long *lengths, long mean_bytes)
{
    long total = 0;
    long least = lengths[0];
    for (long node = 0; node < numnodes(); node++) {
        total += lengths[node];
        least = lengths[node] < least ? lengths[node] : least;
    }
    program_printf("case_bytes total_bytes case_bytes least_bytes",
                   "%ld bytes: total %ld\n%ld bytes: least %ld\n", mean_bytes, total, mean_bytes,
                   least);
}

static void run(gossip *plan, const long *lengths, long mean_bytes, double start)
{
    if (costs.short_startup >= 0) {
        gossip_set_costs(plan, &costs);
    }
    gossip_set_work(plan, work_per_byte);
    gossip_set_lengths(plan, lengths);
    if (turns > 0) {
        gossip_trial_check(plan, turns);
        return;
    }
    double ready;
    double seconds = gossip_trial_time(plan, work_per_byte, start, &ready);
    program_printf("node bytes ready_seconds strategy seconds",
                   "node %ld, %ld bytes: ready at %.9f s; %s took %.10f s\n", mynode(), mean_bytes,
                   ready, gossip_chosen(plan), seconds);
}

static void run_case(long mean_bytes, double start)
{
    if (mean_bytes > MAX_TOTAL_BYTES / numnodes()) {
        program_refuse("%ld bytes on each of %ld nodes are past the limit of %ld MiB in all",
                       mean_bytes, numnodes(), MAX_TOTAL_BYTES >> 20);
    }
    gossip *plan = gossip_create(strategy);
    if (!plan) {
        program_figure("applies", 0);
        program_refuse("%s does not apply to %ld nodes", strategy, numnodes());
    }
    long *lengths = program_allocate((size_t)numnodes(), sizeof *lengths);
    gossip_pieces_lengths(lengths, numnodes(), (gossip_shape)shape, mean_bytes, (uint64_t)seed);
    run(plan, lengths, mean_bytes, start);
    if (mynode() == 0) {
        describe_pieces(lengths, mean_bytes);
    }
    free(lengths);
    gossip_destroy(plan);
}

int main(int argc, char **argv)
{
    int first = program_parse(&COMMAND, argc, argv);
    if (list) {
        list_strategies();
        return 0;
    }
    if (!gossip_strategy_named(strategy)) {
        program_refuse("no strategy is named '%s'; --list shows them", strategy);
    }
    gossip_pieces_start();
    run_case(bytes, start_seconds);
    for (int i = first; i < argc; i++) {
        run_case(program_integer("BYTES", argv[i], 0, MAX_TOTAL_BYTES),
                 (2 + i - first) * start_seconds);
    }
    return 0;
}
