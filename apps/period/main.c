/* lib/nxcube/cube COMMAND ARGUMENTS: getcube and its companions, and `nxrun --direct`. */
#include <argp.h>
#include <errno.h>
#include <error.h>
#include <string.h>

#include "apps/period/commands.h"
#include "hypercube/support/output.h"

const char *argp_program_version = "nxcube " HC_VERSION;

#define CUBE_OPTION                                                                                \
    {                                                                                              \
        NULL, 'c', "NAME", 0, "The cube's name", 0                                                 \
    }
#define IGNORED(key, value)                                                                        \
    {                                                                                              \
        NULL, key, value, 0, "Accepted and ignored", 0                                             \
    }

static const struct argp_option GET_OPTIONS[] = {
    CUBE_OPTION,
    {NULL, 't', "TYPE", 0, "A count of nodes, or d and a dimension: 16, 16m8, d4 (default 8)", 0},
    IGNORED('h', "SRM"),
    IGNORED('n', NULL),
    {0}};
static const struct argp_option LOAD_OPTIONS[] = {
    CUBE_OPTION,
    {NULL, 'H', NULL, 0, "Leave it halted until startcube", 0},
    IGNORED('p', "PID"),
    {0}};
static const struct argp_option NODE_OPTIONS[] = {
    CUBE_OPTION, IGNORED('p', "PID"), IGNORED('f', NULL), {0}};
static const struct argp_option CUBE_OPTIONS[] = {CUBE_OPTION, IGNORED('a', NULL), {0}};

typedef struct {
    const char *name;
    void (*run)(const period_arguments *arguments);
    const struct argp_option *options;
    const char *operands;
    const char *summary;
} command;

static const command COMMANDS[] = {
    {"getcube", period_getcube, GET_OPTIONS, "[-- NXRUN_OPTION...]",
     "Takes a cube, in place of any that you have."},
    {"cubeinfo", period_cubeinfo, CUBE_OPTIONS, NULL, "Shows the cube and what is loaded on it."},
    {"load", period_load_program, LOAD_OPTIONS, "[NODE...] PROGRAM [ARGUMENT...]",
     "Loads a program on the nodes, or on all. It runs at waitcube, or with a host program."},
    {"startcube", period_startcube, NODE_OPTIONS, "[NODE...]", "Starts what load -H has loaded."},
    {"waitcube", period_waitcube, NODE_OPTIONS, "[NODE...]",
     "Runs everything that is loaded and started, to its end."},
    {"killcube", period_killcube, NODE_OPTIONS, "[NODE...]", "Unloads the nodes, or all."},
    {"relcube", period_relcube, CUBE_OPTIONS, NULL, "Releases the cube."},
};

static error_t read_option(int key, char *value, struct argp_state *state)
{
    period_arguments *arguments = state->input;
    switch (key) {
    case 'c':
        arguments->name = value;
        return 0;
    case 't':
        arguments->type = value;
        return 0;
    case 'H':
        arguments->halted = true;
        return 0;
    case ARGP_KEY_ARGS:
        arguments->operands = state->argv + state->next;
        return 0;
    default:
        return key > 0 && key <= 'z' ? 0 : ARGP_ERR_UNKNOWN;
    }
}

static void run(const command *chosen, int argc, char **argv)
{
    period_arguments arguments = {.operands = argv + argc};
    struct argp parser = {.options = chosen->options,
                          .parser = read_option,
                          .args_doc = chosen->operands,
                          .doc = chosen->summary};
    argp_err_exit_status = 2;
    argp_parse(&parser, argc, argv, ARGP_IN_ORDER, NULL, &arguments);
    if (!chosen->operands && arguments.operands[0]) {
        error(2, 0, "unexpected '%s'; name a cube with -c", arguments.operands[0]);
    }
    chosen->run(&arguments);
}

int main(int argc, char **argv)
{
    hc_output_check_at_exit();
    if (argc > 2 && strcmp(argv[1], "--direct") == 0) {
        period_run_direct(argv + 2);
    }
    for (size_t i = 0; argc > 1 && i < sizeof COMMANDS / sizeof *COMMANDS; i++) {
        if (strcmp(argv[1], COMMANDS[i].name) == 0) {
            program_invocation_name = argv[1];
            run(&COMMANDS[i], argc - 1, argv + 1);
            return 0;
        }
    }
    error(0, 0, "expected --direct PROGRAM, or one of the commands in $(nxcc --period-tools)");
    return 2;
}
