#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/gossip/contest.h"
#include "hypercube/support/home.h"
#include "hypercube/support/result_file.h"

enum {
    MAX_CASES = 2048,
    MAX_TRACED_CASES = 8,
    MAX_PIECE_BYTES = 1 << 26
};

enum {
    KEY_NODES = 'n',
    KEY_BYTES = 0x100,
    KEY_WORK,
    KEY_PIECES,
    KEY_STRATEGIES,
    KEY_STRATEGY_FILE,
    KEY_TEMPLATE,
    KEY_LIST,
    KEY_TRACE,
    KEY_TIME_LIMIT
};

static const struct argp_option OPTIONS[] = {
    {"nodes", KEY_NODES, "LIST", 0, "Node counts (default 2..128)", 0},
    {"bytes", KEY_BYTES, "LIST", 0, "Mean lengths of a node's piece (default 8..16K)", 0},
    {"pieces", KEY_PIECES, "SHAPE", 0, "equal (the default), random or one-large", 0},
    {"work", KEY_WORK, "SECONDS_PER_BYTE", 0,
     "Work that each node does on every byte, such as 4e-7 or 0.4us", 0},
    {"strategies", KEY_STRATEGIES, "LIST", 0, "Which to run (default all)", 0},
    {"list", KEY_LIST, NULL, 0, "Describe the strategies, and run nothing", 0},
    {"strategy-file", KEY_STRATEGY_FILE, "FILE.c", 0, "Compile your own strategy and rank it too",
     0},
    {"template", KEY_TEMPLATE, NULL, 0, "Print a strategy file to start from", 0},
    {"time-limit", KEY_TIME_LIMIT, "SECONDS", 0,
     "Virtual time after which your strategy has failed", 0},
    {"trace", KEY_TRACE, "FILE", 0,
     "Write a trace of each run (.json or .paje); the default case is then 16 nodes and 1K", 0},
    {0},
};

static const char *const SHAPES[] = {"equal", "random", "one-large", NULL};

typedef struct {
    lab_gossip_contest contest;
    const char *strategies;
    const char *strategy_file;
    bool list;
} request;

static double seconds_of(const char *option, const char *text, double most)
{
    double seconds = lab_option_seconds(option, text);
    if (seconds > most) {
        lab_refuse("%s: '%s' is more than %g s; give a unit, as in 0.4us", option, text, most);
    }
    return seconds;
}

static _Noreturn void print_template(void)
{
    char *path = hc_home_path("gossip/template.c");
    FILE *stream = fopen(path, "r");
    if (!stream) {
        lab_fail("cannot read %s: %s", path, strerror(errno));
    }
    for (int c; (c = getc(stream)) != EOF;) {
        putchar(c);
    }
    exit(0);
}

static error_t parse(int key, char *text, struct argp_state *state)
{
    request *self = state->input;
    lab_gossip_contest *contest = &self->contest;
    switch (key) {
    case KEY_NODES:
        lab_option_list(&contest->nodes, "--nodes", text, 1, HC_MAX_NODES);
        return 0;
    case KEY_BYTES:
        lab_option_list(&contest->bytes, "--bytes", text, 0, MAX_PIECE_BYTES);
        return 0;
    case KEY_PIECES:
        contest->pieces = SHAPES[lab_option_choice("--pieces", text, SHAPES)];
        return 0;
    case KEY_WORK:
        contest->work_per_byte = seconds_of("--work", text, 0.01);
        return 0;
    case KEY_TIME_LIMIT:
        contest->time_limit_seconds = seconds_of("--time-limit", text, 1e6);
        return 0;
    case KEY_STRATEGIES:
        self->strategies = text;
        return 0;
    case KEY_STRATEGY_FILE:
        if (self->strategy_file) {
            lab_refuse("--strategy-file: a run takes one file");
        }
        self->strategy_file = text;
        return 0;
    case KEY_TRACE:
        contest->trace = text;
        return 0;
    case KEY_LIST:
        self->list = true;
        return 0;
    case KEY_TEMPLATE:
        print_template();
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp PARSER = {
    .options = OPTIONS,
    .parser = parse,
    .doc = "Runs each gossip (all-gather) strategy for each node count and size, checks the bytes "
           "gathered, and ranks the strategies.\v"
           "A LIST of numbers is like 2,4,6 or 2-8, or 8..16K, which doubles. For example:\n"
           "  nxlab gossip --nodes 32 --bytes 64,4K --work 0.4us",
};

static void check_trace(const lab_gossip_contest *contest)
{
    const char *ending = strrchr(contest->trace, '.');
    if (!ending || (strcmp(ending, ".json") != 0 && strcmp(ending, ".paje") != 0)) {
        lab_refuse("--trace: '%s' must end in .json or .paje", contest->trace);
    }
    if (!hc_result_file_possible(contest->trace)) {
        lab_refuse("--trace: cannot write %s: %s", contest->trace, strerror(errno));
    }
}

static void settle_cases(lab_gossip_contest *contest)
{
    if (contest->nodes.count == 0) {
        lab_option_list(&contest->nodes, "", contest->trace ? "16" : "2..128", 1, HC_MAX_NODES);
    }
    if (contest->bytes.count == 0) {
        lab_option_list(&contest->bytes, "", contest->trace ? "1K" : "8..16K", 0, MAX_PIECE_BYTES);
    }
    lab_list_sort(&contest->nodes);
    lab_list_sort(&contest->bytes);
    contest->case_count = contest->nodes.count * contest->bytes.count;
    size_t most = contest->trace ? MAX_TRACED_CASES : MAX_CASES;
    if (contest->case_count > most) {
        lab_refuse("--nodes and --bytes make %zu cases, and the limit%s is %zu",
                   contest->case_count, contest->trace ? " with --trace" : "", most);
    }
    if (contest->trace) {
        check_trace(contest);
    }
}

/* Returns whether any run had failed. */
static bool release(lab_gossip_contest *contest)
{
    bool failed = false;
    for (size_t s = 0; s < contest->strategy_count; s++) {
        for (size_t i = 0; i < contest->case_count; i++) {
            failed = failed || contest->cases[i].results[s].failed;
            free(contest->cases[i].results[s].trouble);
        }
        free(contest->strategies[s].summary);
    }
    free(contest->cases);
    free(contest->program);
    lab_options_release(&contest->options);
    return failed;
}

int lab_gossip(int argc, char **argv)
{
    request self = {.contest = {.pieces = SHAPES[0], .program = hc_home_path("programs/gossip")}};
    lab_gossip_contest *contest = &self.contest;
    lab_options_parse(&contest->options, LAB_ALL_OPTIONS, &PARSER, &self, argc, argv);
    lab_gossip_enter(contest, self.strategies, self.strategy_file);
    if (self.list) {
        for (size_t s = 0; s < contest->strategy_count; s++) {
            printf("%-14s %s\n", contest->strategies[s].name, contest->strategies[s].summary);
        }
    } else {
        settle_cases(contest);
        lab_gossip_run(contest);
        lab_gossip_show(contest);
        if (contest->trace) {
            lab_gossip_trace(contest);
        }
    }
    return release(contest) ? 1 : 0;
}
