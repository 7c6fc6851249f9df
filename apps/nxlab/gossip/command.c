#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/menu.h"
#include "apps/nxlab/frame/text.h"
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
    KEY_PARAM,
    KEY_SEARCH,
    KEY_TEMPLATE,
    KEY_LIST,
    KEY_TRACE,
    KEY_TIME_LIMIT
};

static const struct argp_option OPTIONS[] = {
    {"nodes", KEY_NODES, "LIST", 0, "Node counts (default 2..128, or all of a --shape)", 0},
    {"bytes", KEY_BYTES, "LIST", 0,
     "Lengths of a node's piece, or block, or of the whole message (default 8..16K)", 0},
    {"pieces", KEY_PIECES, "SHAPE", 0, "Of a gossip: equal (the default), random or one-large", 0},
    {"work", KEY_WORK, "WORK", 0,
     "What each node does on every byte of the result: a time such as 0.4us, arithmetic such as "
     "4flops, or the gossip_own_work of a FILE.c",
     0},
    {"strategies", KEY_STRATEGIES, "LIST", 0, "Which to run, such as ring,radix:k=8 (default all)",
     0},
    {"list", KEY_LIST, NULL, 0, "Describe the strategies, and run nothing", 0},
    {"strategy-file", KEY_STRATEGY_FILE, "FILE.c", 0,
     "Compile your own strategy and rank it too; may be repeated", 0},
    {"param", KEY_PARAM, "NAME=LIST", 0,
     "Run each strategy that has this parameter with each value; may be repeated", 0},
    {"search", KEY_SEARCH, "FILE.c", 0,
     "Search for the best schedule for each case, write it as a strategy, and rank that too", 0},
    {"template", KEY_TEMPLATE, NULL, 0, "Print a strategy file to start from", 0},
    {"time-limit", KEY_TIME_LIMIT, "SECONDS", 0,
     "Virtual time after which your strategy has failed", 0},
    {"trace", KEY_TRACE, "FILE", 0,
     "Write a trace of each run (.json or .paje); the default case is then 16 nodes and 1K", 0},
    {0},
};

static const char *const SHAPES[] = {"equal", "random", "one-large", NULL};

static const lab_gossip_operation OPERATIONS[] = {
    {LAB_GOSSIP, "gossip", "Gossip", "bytes in a piece",
     "Every node starts with a piece and ends with all of them."},
    {LAB_BROADCAST, "broadcast", "Broadcast", "bytes",
     "Node 0 has a message, and every node ends with it."},
    {LAB_ALLTOALL, "alltoall", "Complete exchange", "bytes in a block",
     "Every node has a block for each node, and ends with each node's block for it."},
    {LAB_ALLREDUCE, "allreduce", "Global sum", "bytes of doubles",
     "Every node has a vector, and ends with the sum of them all."},
};

typedef struct {
    lab_gossip_comparison comparison;
    const char *strategies;
    const char *files[LAB_GOSSIP_MAX_FILES + 1];
    size_t file_count;
    const char *search;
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

static bool ends_with(const char *text, const char *ending)
{
    return strlen(text) > strlen(ending) &&
           strcmp(text + strlen(text) - strlen(ending), ending) == 0;
}

static void take_work(lab_gossip_comparison *self, const char *text)
{
    bool is_flops = ends_with(text, "flops") || ends_with(text, "flop");
    char *number = hc_format("%.*s", (int)strcspn(text, "f "), text);
    self->work_file = ends_with(text, ".c") ? text : NULL;
    self->flops_per_byte = is_flops ? lab_option_real("--work", number, 0, 1e4) : 0;
    self->work_per_byte = is_flops || self->work_file ? 0 : seconds_of("--work", text, 0.01);
    free(number);
}

static void take_sweep(lab_gossip_comparison *self, const char *text)
{
    size_t length = strspn(text, LAB_NAME_SIGNS);
    if (length == 0 || length > LAB_GOSSIP_MAX_NAME || text[length] != '=') {
        lab_refuse("--param: '%s' is not NAME=LIST, such as k=2..16", text);
    }
    if (self->sweep_count == LAB_GOSSIP_MAX_SWEPT) {
        lab_refuse("--param: a run takes at most %d", LAB_GOSSIP_MAX_SWEPT);
    }
    self->sweeps = hc_reallocate(self->sweeps, self->sweep_count + 1, sizeof *self->sweeps);
    lab_gossip_sweep *added = &self->sweeps[self->sweep_count++];
    *added = (lab_gossip_sweep){.name = hc_format("%.*s", (int)length, text)};
    lab_option_list(&added->values, "--param", text + length + 1, 0, INT32_MAX);
    lab_list_sort(&added->values);
}

static _Noreturn void print_template(const lab_gossip_operation *operation)
{
    char *path = hc_home_path(hc_format("gossip/%s.c", operation->name));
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
        take_work(comparison, text);
        return 0;
    case KEY_TIME_LIMIT:
        comparison->time_limit_seconds = seconds_of("--time-limit", text, 1e6);
        return 0;
    case KEY_STRATEGIES:
        self->strategies = text;
        return 0;
    case KEY_STRATEGY_FILE:
        if (self->file_count == LAB_GOSSIP_MAX_FILES) {
            lab_refuse("--strategy-file: a run takes at most %d", LAB_GOSSIP_MAX_FILES);
        }
        self->files[self->file_count++] = text;
        return 0;
    case KEY_PARAM:
        take_sweep(comparison, text);
        return 0;
    case KEY_SEARCH:
        self->search = text;
        return 0;
    case KEY_TRACE:
        comparison->trace = text;
        return 0;
    case KEY_LIST:
        self->list = true;
        return 0;
    case KEY_TEMPLATE:
        print_template(comparison->operation);
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp PARSER = {
    .options = OPTIONS,
    .parser = parse,
    .doc = "Runs each strategy for each node count and size, checks the result, ranks the "
           "strategies, and splits each time along its critical path.\v"
           "A LIST of numbers is like 2,4,6 or 2-8, or 8..16K, which doubles. For example:\n"
           "  nxlab gossip --nodes 32 --bytes 64,4K --work 4flops\n"
           "  nxlab gossip -m delta --shape 8x16 --bytes 1K --search found.c\n"
           "  nxlab collective alltoall --nodes 64 --param phases=1-6",
};

static void check_trace(const lab_gossip_comparison *comparison)
{
    if (!ends_with(comparison->trace, ".json") && !ends_with(comparison->trace, ".paje")) {
        lab_refuse("--trace: '%s' must end in .json or .paje", comparison->trace);
    }
    if (!hc_result_file_possible(comparison->trace)) {
        lab_refuse("--trace: cannot write %s: %s", comparison->trace, strerror(errno));
    }
}

static void check_cases(const lab_gossip_comparison *comparison)
{
    hc_error error;
    if (!hc_shape_check((hc_topology_kind)hc_profile_machine(comparison->options.profile)->topology,
                        comparison->options.shape,
                        (int32_t)comparison->nodes.values[comparison->nodes.count - 1], &error)) {
        lab_refuse("--shape: %s", error.text);
    }
    lab_operation kind = comparison->operation->kind;
    if (kind != LAB_GOSSIP && comparison->pieces != SHAPES[0]) {
        lab_refuse("--pieces: only a gossip has pieces of different lengths");
    }
    for (size_t i = 0; kind == LAB_ALLREDUCE && i < comparison->bytes.count; i++) {
        if (comparison->bytes.values[i] % (int64_t)sizeof(double)) {
            lab_refuse("--bytes: %" PRId64 " is no whole number of doubles; give multiples of 8",
                       comparison->bytes.values[i]);
        }
    }
}

static void settle_cases(lab_gossip_comparison *comparison)
{
    hc_shape shape = comparison->options.shape;
    if (comparison->nodes.count == 0) {
        lab_option_list(&comparison->nodes, "",
                        shape.rows          ? hc_format("%d", shape.rows * shape.columns)
                        : comparison->trace ? "16"
                                            : "2..128",
                        1, HC_MAX_NODES);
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
    check_cases(comparison);
    comparison->wants_pictures = comparison->options.out && comparison->case_count == 1;
}

/* The large cases spend most of their time in page faults, unless malloc takes huge pages. It
 * heeds that wish only when a program starts, so nxlab starts again. */
static void restart_with_huge_pages(char *command, int argc, char **argv)
{
    if (getenv("GLIBC_TUNABLES") ||
        setenv("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=33554432", 1) != 0) {
        return;
    }
    char **words = hc_allocate((size_t)argc + 2, sizeof *words);
    words[0] = hc_home_command("nxlab");
    words[1] = command;
    memcpy(words + 2, argv + 1, (size_t)argc * sizeof *words);
    execv(words[0], words);
}

static void list_strategies(const lab_gossip_comparison *comparison)
{
    for (const lab_gossip_strategy *it = comparison->strategies;
         it < comparison->strategies + comparison->strategy_count; it++) {
        printf("%-14s %s\n", it->name, it->summary);
        for (char *at = (char *)it->parameters; (at = strchr(at, '\t'));) {
            int length = (int)strcspn(++at, " ");
            printf("%-14s   %.*s", "", length, at);
            printf(", from %ld", strtol(at + length, &at, 10));
            printf(" to %ld\n", strtol(at, &at, 10));
        }
    }
}

/* The operation is the last word of the command's name. */
static int compare(int argc, char **argv)
{
    request self = {.comparison = {.pieces = SHAPES[0], .operation = OPERATIONS}};
    lab_gossip_comparison *comparison = &self.comparison;
    while (!ends_with(argv[0], comparison->operation->name)) {
        comparison->operation++;
    }
    lab_options_parse(&comparison->options, LAB_ALL_OPTIONS | LAB_UNCERTAINTY | LAB_SHAPE, &PARSER,
                      &self, argc, argv);
    settle_cases(comparison);
    lab_gossip_find_strategies(comparison, self.strategies, self.files);
    if (self.list) {
        list_strategies(comparison);
        return 0;
    }
    const char *found = self.search ? lab_gossip_check_search(comparison, self.search) : NULL;
    lab_gossip_run(comparison);
    if (found) {
        lab_gossip_search(comparison, self.search, found);
        lab_gossip_add_file(comparison, self.search);
        lab_gossip_run(comparison);
    }
    lab_gossip_run_draws(comparison);
    lab_gossip_show(comparison, self.search);
    if (comparison->trace) {
        lab_gossip_trace(comparison);
    }
    return comparison->failed ? 1 : 0;
}

int lab_gossip(int argc, char **argv)
{
    restart_with_huge_pages((char[]){"gossip"}, argc, argv);
    return compare(argc, argv);
}

int lab_collective(int argc, char **argv)
{
    static const lab_menu_item ITEMS[] = {
        {"gossip", compare, "all-gather: the same as `nxlab gossip'"},
        {"broadcast", compare, "one node's message goes to all"},
        {"alltoall", compare, "complete exchange: each node has a block for each"},
        {"allreduce", compare, "global sum of a vector of doubles"},
        {0},
    };
    restart_with_huge_pages((char[]){"collective"}, argc, argv);
    return lab_menu_run(argv[0], "OPERATION",
                        "Ranks the strategies for a collective operation, and your own.", ITEMS,
                        argc, argv);
}
