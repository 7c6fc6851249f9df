#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/gossip/comparison.h"
#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"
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
    lab_gossip_comparison comparison;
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
    lab_gossip_comparison *comparison = &self->comparison;
    switch (key) {
    case KEY_NODES:
        lab_option_list(&comparison->nodes, "--nodes", text, 1, HC_MAX_NODES);
        return 0;
    case KEY_BYTES:
        lab_option_list(&comparison->bytes, "--bytes", text, 0, MAX_PIECE_BYTES);
        return 0;
    case KEY_PIECES:
        comparison->pieces = SHAPES[lab_option_choice("--pieces", text, SHAPES)];
        return 0;
    case KEY_WORK:
        comparison->work_per_byte = seconds_of("--work", text, 0.01);
        return 0;
    case KEY_TIME_LIMIT:
        comparison->time_limit_seconds = seconds_of("--time-limit", text, 1e6);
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
        comparison->trace = text;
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

static void check_trace(const lab_gossip_comparison *comparison)
{
    const char *ending = strrchr(comparison->trace, '.');
    if (!ending || (strcmp(ending, ".json") != 0 && strcmp(ending, ".paje") != 0)) {
        lab_refuse("--trace: '%s' must end in .json or .paje", comparison->trace);
    }
    if (!hc_result_file_possible(comparison->trace)) {
        lab_refuse("--trace: cannot write %s: %s", comparison->trace, strerror(errno));
    }
}

static void settle_cases(lab_gossip_comparison *comparison)
{
    if (comparison->nodes.count == 0) {
        lab_option_list(&comparison->nodes, "", comparison->trace ? "16" : "2..128", 1,
                        HC_MAX_NODES);
    }
    if (comparison->bytes.count == 0) {
        lab_option_list(&comparison->bytes, "", comparison->trace ? "1K" : "8..16K", 0,
                        MAX_PIECE_BYTES);
    }
    lab_list_sort(&comparison->nodes);
    lab_list_sort(&comparison->bytes);
    comparison->case_count = comparison->nodes.count * comparison->bytes.count;
    size_t most = comparison->trace ? MAX_TRACED_CASES : MAX_CASES;
    if (comparison->case_count > most) {
        lab_refuse("--nodes and --bytes make %zu cases, and the limit%s is %zu",
                   comparison->case_count, comparison->trace ? " with --trace" : "", most);
    }
    if (comparison->trace) {
        check_trace(comparison);
    }
}

/* The large cases spend most of their time in page faults, unless malloc takes huge pages. It
 * heeds that wish only when a program starts, so nxlab starts again. */
static void restart_with_huge_pages(int argc, char **argv)
{
    if (getenv("GLIBC_TUNABLES") ||
        setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=33554432", 1) != 0) {
        return;
    }
    char **words = hc_allocate((size_t)argc + 2, sizeof *words);
    words[0] = hc_home_command("nxlab");
    words[1] = (char[]){"gossip"};
    memcpy(words + 2, argv + 1, (size_t)argc * sizeof *words);
    execv(words[0], words);
}

int lab_gossip(int argc, char **argv)
{
    restart_with_huge_pages(argc, argv);
    request self = {
        .comparison = {.pieces = SHAPES[0], .program = hc_home_path("programs/gossip")}};
    lab_gossip_comparison *comparison = &self.comparison;
    lab_options_parse(&comparison->options, LAB_ALL_OPTIONS | LAB_UNCERTAINTY, &PARSER, &self, argc,
                      argv);
    lab_gossip_find_strategies(comparison, self.strategies, self.strategy_file);
    if (self.list) {
        for (size_t s = 0; s < comparison->strategy_count; s++) {
            printf("%-14s %s\n", comparison->strategies[s].name, comparison->strategies[s].summary);
        }
        return 0;
    }
    settle_cases(comparison);
    lab_gossip_run(comparison);
    lab_gossip_show(comparison);
    if (comparison->trace) {
        lab_gossip_trace(comparison);
    }
    return comparison->failed ? 1 : 0;
}
