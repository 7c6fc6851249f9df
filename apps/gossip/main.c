/* Cases of `nxlab gossip`. It sends nothing but the gossip, so that nxrun's statistics and
 * trace are those of the strategy alone. That is why each node prints its own time. */
#include <cube.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "apps/gossip/pieces.h"
#include "apps/gossip/trial.h"
#include "kernels/collective/collective.h"
#include "kernels/program/program.h"

#define MAX_TOTAL_BYTES (1L << 27)

enum {
    PAGE_BYTES = 4096,
    LINE_BYTES = 32,
    FLUSHED_PAGES = 80, /* more than the TLB maps */
    CACHED_PAGES = 8    /* more than a cache holds */
};

static const char *const TASKS[] = {"gossip", "broadcast", "alltoall", "allreduce", NULL};
static const char *const SHAPES[] = {"equal", "random", "one-large", NULL};

static const char *strategies = "auto"; /* those still to come */
static char strategy[256];
static long bytes = 1024;
static int shape = GOSSIP_EQUAL;
static long seed = 1;
static int task = GOSSIP_GOSSIP;
static long root;
static const char *schedule;
static gossip_load work;
static double start_seconds;
static long turns;
static bool list;
static gossip_costs costs = {.short_startup = -1};

static const program_option OPTIONS[] = {
    {"strategy", "NAME", "the strategy to run; or one for each case, each ended by a /",
     .text = &strategies},
    {"operation", "NAME", "what it is to do", .choice = &task, .choices = TASKS},
    {"root", "NODE", "of a broadcast", .integer = &root, .most = INT32_MAX},
    {"schedule", "NUMBERS",
     "in place of a strategy, the six members of each gossip_phase; a / comes before the next "
     "case's",
     .text = &schedule},
    {"list", NULL, "print the strategies", .flag = &list},
    {"bytes", "N", "the mean length of a piece", .integer = &bytes, .most = MAX_TOTAL_BYTES},
    {"pieces", "SHAPE", "how the lengths differ", .choice = &shape, .choices = SHAPES},
    {"seed", "N", "for the lengths", .integer = &seed, .most = INT32_MAX},
    {"work", "SECONDS", "the work on each byte gathered", .real = &work.seconds_per_byte,
     .most = 1},
    {"flops", "N", "the same, as arithmetic", .real = &work.flops_per_byte, .most = 1e6},
    {"own-work", NULL, "the same, by gossip_own_work", .flag = &work.own},
    {"start", "SECONDS", "when all nodes begin", .real = &start_seconds, .most = 1e6},
    {"check", "N", "time nothing; check the callback in N runs", .integer = &turns, .most = 1000},
    {"unchecked", NULL, "only time it", .flag = &gossip_trial_is_unchecked},
    {"alpha-short", "SECONDS", "for auto, which races without it", .real = &costs.short_startup,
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

/* A line has the name, the summary, and NAME=USUAL LEAST MOST for each parameter. */
static void list_strategies(void)
{
    const gossip_strategy *each;
    for (int i = 0; mynode() == 0 && (each = collective_strategy_at(TASKS[task], i)); i++) {
        const char *summary = each->summary ? each->summary : "";
        printf("%s\t%.*s", each->name, (int)strcspn(summary, "\t\n"), summary);
        for (int k = 0; k < GOSSIP_MAX_PARAMETERS && each->parameters[k].name; k++) {
            const gossip_parameter *it = &each->parameters[k];
            printf("\t%s=%ld %ld %ld", it->name, it->usual, it->least, it->most);
        }
        putchar('\n');
    }
}

static void describe_pieces(const gossip *plan, long number, long mean_bytes)
{
    long total = gossip_offset(plan, numnodes());
    long least = total;
    long largest = 0;
    for (long node = 0; node < numnodes(); node++) {
        long length = gossip_offset(plan, node + 1) - gossip_offset(plan, node);
        least = length < least ? length : least;
        largest = length > largest ? length : largest;
    }
    program_printf("described case_bytes total_bytes least_bytes largest_bytes",
                   "case %ld, %ld bytes: total %ld, least %ld, largest %ld\n", number, mean_bytes,
                   total, least, largest);
}

static void follow_schedule(gossip *plan)
{
    gossip_phase phases[GOSSIP_MAX_PHASES + 1] = {0};
    char *rest = (char *)schedule;
    for (gossip_phase *it = phases; *rest && *rest != '/' && it < phases + GOSSIP_MAX_PHASES;
         it++) {
        long members[6];
        for (int i = 0; i < 6; i++) {
            members[i] = strtol(rest, &rest, 10);
            rest += *rest == ',';
        }
        *it = (gossip_phase){(gossip_method)members[0],  members[1], members[2], members[3],
                             (gossip_forcing)members[4], members[5]};
    }
    if (*rest && *rest != '/') {
        program_refuse("--schedule is '%s'; give six numbers for each phase, with commas",
                       schedule);
    }
    schedule = *rest ? rest + 1 : schedule;
    gossip_set_schedule(plan, phases);
}

/* False if the strategy does not apply. */
static bool make_plan(gossip_trial *trial, long *lengths, long mean_bytes, double rate)
{
    gossip *plan = trial->plan =
        task == GOSSIP_GOSSIP ? gossip_create(strategy)
                              : collective_create(TASKS[task], strategy, mean_bytes, trial->root);
    if (!plan) {
        return false;
    }
    if (task == GOSSIP_GOSSIP) {
        gossip_pieces_lengths(lengths, numnodes(), (gossip_shape)shape, mean_bytes, (uint64_t)seed);
        if (costs.short_startup >= 0) {
            gossip_set_costs(plan, &costs);
        }
        gossip_set_work(plan, rate);
        gossip_set_rehearsal(plan, gossip_work_is_any(&work) ? gossip_trial_work : NULL, trial);
        gossip_set_lengths(plan, lengths);
    }
    if (schedule) {
        follow_schedule(plan);
    }
    return true;
}

/* So that a case owes nothing to the ones before it. Before the first, the TLB has little in it. */
static void flush_cache(bool is_first)
{
    static _Alignas(PAGE_BYTES) volatile char pages[FLUSHED_PAGES * PAGE_BYTES];
    for (long line = 0; line < CACHED_PAGES * PAGE_BYTES / LINE_BYTES; line++) {
        (void)pages[line * LINE_BYTES];
    }
    for (long page = CACHED_PAGES; !is_first && page < FLUSHED_PAGES; page++) {
        (void)pages[page * PAGE_BYTES];
    }
}

/* Returns whether it is one of a list. */
static bool take_strategy(void)
{
    size_t length = strcspn(strategies, "/");
    bool is_listed = strategies[length] == '/';
    snprintf(strategy, sizeof strategy, "%.*s", (int)length, strategies);
    strategies += is_listed ? length + 1 : 0;
    if (!collective_strategy_named(TASKS[task], strategy)) {
        program_refuse("no strategy is named '%s'; --list shows them, with their parameters",
                       strategy);
    }
    return is_listed;
}

/* Returns the length of the result. */
static long run_case(gossip_trial *trial, long *lengths, long number, long mean_bytes)
{
    double start = (double)(number + 1) * start_seconds;
    bool is_listed = take_strategy();
    double rate = gossip_work_rate(&work, trial->all);
    if (start > 0) {
        flush_cache(number == 0);
    }
    double before = dclock();
    if (!make_plan(trial, lengths, mean_bytes, rate)) {
        if (!is_listed) {
            program_refuse("%s does not apply to %ld nodes", strategy, numnodes());
        }
        program_figure("skipped", number);
        return 0;
    }
    double planning = dclock() - before;
    if (start > 0 && strcmp(strategy, "auto") == 0) {
        flush_cache(false); /* of the race, which is not held again */
        gossip_set_lengths(trial->plan, lengths);
    }
    if (turns > 0) {
        gossip_trial_check(trial, turns);
    } else {
        gossip_times times = gossip_trial_time(trial, start);
        program_printf(
            "case node bytes ready_seconds planning_seconds work_seconds_per_byte began "
            "strategy seconds",
            "case %ld, node %ld, %ld bytes: ready at %.9f s, planned in %.9f s, work %.9g s a "
            "byte, began at %.10f s; %s took %.10f s\n",
            number, mynode(), mean_bytes, times.ready, planning, rate, times.began,
            gossip_chosen(trial->plan), times.ended - times.began);
    }
    if (mynode() == 0) {
        describe_pieces(trial->plan, number, mean_bytes);
    }
    long total = gossip_offset(trial->plan, numnodes());
    gossip_destroy(trial->plan);
    return total;
}

/* One block serves all the cases, and is always large enough to lie by itself. */
static char *room_for(long mean_bytes)
{
    long pieces = task == GOSSIP_GOSSIP || task == GOSSIP_ALLTOALL ? numnodes() : 1;
    if (mean_bytes > MAX_TOTAL_BYTES / pieces) {
        program_refuse("%ld bytes on each of %ld nodes are past the limit of %ld MiB in all",
                       mean_bytes, numnodes(), MAX_TOTAL_BYTES >> 20);
    }
    long copies = task == GOSSIP_ALLTOALL || shape == GOSSIP_RANDOM ? 2 : 1;
    return program_allocate((size_t)(copies * pieces * mean_bytes) + (128 << 10), 1);
}

int main(int argc, char **argv)
{
    int first = program_parse(&COMMAND, argc, argv);
    if (list) {
        list_strategies();
        return 0;
    }
    if (schedule || (task != GOSSIP_GOSSIP && strcmp(strategies, "auto") == 0)) {
        strategies = collective_strategy_at(TASKS[task], 0)->name;
    }
    long largest = bytes;
    for (int i = first; i < argc; i++) {
        long size = program_integer("BYTES", argv[i], 0, MAX_TOTAL_BYTES);
        largest = size > largest ? size : largest;
    }
    long *lengths = program_allocate((size_t)numnodes(), sizeof *lengths);
    gossip_trial trial = {
        .task = (gossip_task)task, .root = root, .all = room_for(largest), .load = work};
    gossip_pieces_start();
    long used = 0;
    for (int i = first - 1; i < argc; i++) {
        long number = i + 1 - first;
        if (i >= first) {
            /* A race for the next case must not meet the nodes that are still in the last. */
            gossip_sleep_until(((double)number + 0.5) * start_seconds);
            memset(trial.all, 0, gossip_trial_is_unchecked ? 0 : (size_t)used);
        }
        used = run_case(&trial, lengths, number, i < first ? bytes : strtol(argv[i], NULL, 10));
    }
    free(trial.all);
    free(lengths);
    return 0;
}
