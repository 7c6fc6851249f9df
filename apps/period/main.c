/* lib/nxcube/cube COMMAND ARGUMENTS: getcube and its companions, pexec, mexec, and
 * `nxrun --direct`.
 *
 * Each shell command that managed a cube is a function and a row of COMMANDS, and refuses bad
 * input with a message and status 2. */
#include <argp.h>
#include <errno.h>
#include <error.h>
#include <stdlib.h>
#include <string.h>

#include "apps/period/launch.h"
#include "apps/period/paragon.h"
#include "hypercube/profile/cube_type.h"
#include "hypercube/support/output.h"
#include "hypercube/support/values.h"

const char *argp_program_version = "nxcube " HC_VERSION;

typedef struct {
    const char *name; /* -c */
    const char *type; /* -t */
    bool halted;      /* -H */
    char **operands;  /* ends with a null */
} period_arguments;

static period_session own_cube(const period_arguments *arguments)
{
    period_session cube;
    if (!period_session_read(&cube)) {
        error(2, 0, "you have no cube; take one with getcube");
    }
    if (arguments->name && strcmp(arguments->name, cube.name) != 0) {
        error(2, 0, "you have no cube named '%s'; yours is '%s'", arguments->name, cube.name);
    }
    return cube;
}

static bool is_number(const char *word)
{
    return word && *word && !word[strspn(word, "0123456789")];
}

static int node_named(const period_session *cube, const char *word)
{
    uint64_t node = 0;
    if (!hc_parse_whole(word, 0, (uint64_t)cube->nodes - 1, &node)) {
        error(2, 0, "there is no node '%s'; the cube has nodes 0 to %d", word, cube->nodes - 1);
    }
    return (int)node;
}

/* An empty list stands for all. */
static bool is_listed(const period_session *cube, char **nodes, int node)
{
    bool listed = !*nodes;
    for (; *nodes; nodes++) {
        listed |= node_named(cube, *nodes) == node;
    }
    return listed;
}

/* Gives each node a load of its own, so that a command can pick among them. */
static period_session own_cube_by_node(const period_arguments *arguments)
{
    period_session cube = own_cube(arguments);
    is_listed(&cube, arguments->operands, 0);
    if (arguments->operands[0] && cube.load_count == 1 && cube.loads[0].node == PERIOD_ALL_NODES) {
        period_load load = cube.loads[--cube.load_count];
        for (load.node = 0; load.node < cube.nodes; load.node++) {
            period_session_add(&cube, load);
        }
    }
    return cube;
}

static void note_never_run(const period_load *load)
{
    error(0, 0, "%s was loaded but never ran; waitcube or a host program runs what is loaded",
          period_program_of(load));
}

static void getcube(const period_arguments *arguments)
{
    period_session cube = {.name = arguments->name ? arguments->name : "defaultname",
                           .nodes = PERIOD_DEFAULT_NODES,
                           .options = period_strings(arguments->operands)};
    hc_error reason;
    if (arguments->type && !hc_cube_type_parse(arguments->type, &cube.nodes, &reason)) {
        error(2, 0, "%s", reason.text);
    }
    if (arguments->operands[0] && arguments->operands[0][0] != '-') {
        error(2, 0, "unexpected '%s'; give the size with -t", arguments->operands[0]);
    }
    period_session_write(&cube);
    fprintf(stderr, "getcube: cube '%s' has %d node%s\n", cube.name, cube.nodes,
            cube.nodes == 1 ? "" : "s");
}

static void cubeinfo(const period_arguments *arguments)
{
    period_session cube = own_cube(arguments);
    printf("%s: %d node%s\n", cube.name, cube.nodes, cube.nodes == 1 ? "" : "s");
    for (const period_load *load = cube.loads; load < cube.loads + cube.load_count; load++) {
        if (load->node == PERIOD_ALL_NODES) {
            printf("  all nodes");
        } else {
            printf("  node %d", load->node);
        }
        printf(": %s%s\n", period_program_of(load), load->started ? "" : " (halted)");
    }
}

static void add_load(period_session *cube, period_load load)
{
    for (const period_load *old = cube->loads; old < cube->loads + cube->load_count; old++) {
        if (old->node == load.node || old->node == PERIOD_ALL_NODES ||
            load.node == PERIOD_ALL_NODES) {
            error(2, 0, "node %d already holds %s; waitcube runs it, and killcube unloads it",
                  old->node > load.node ? old->node
                  : load.node < 0       ? 0
                                        : load.node,
                  period_program_of(old));
        }
    }
    period_session_add(cube, load);
}

static void load_program(const period_arguments *arguments)
{
    period_session cube = own_cube(arguments);
    char **command = arguments->operands;
    while (is_number(*command)) {
        command++;
    }
    if (!*command) {
        error(2, 0, "name a program: load [NODE...] PROGRAM [ARGUMENT...]");
    }
    char *program = realpath(*command, NULL);
    if (!program) {
        error(2, errno, "cannot load %s", *command);
    }
    *command = program;
    period_load load = {PERIOD_ALL_NODES, !arguments->halted, period_strings(command)};
    if (command == arguments->operands) {
        add_load(&cube, load);
    }
    for (char **node = arguments->operands; node < command; node++) {
        load.node = node_named(&cube, *node);
        add_load(&cube, load);
    }
    period_session_write(&cube);
}

static void startcube(const period_arguments *arguments)
{
    period_session cube = own_cube_by_node(arguments);
    for (period_load *load = cube.loads; load < cube.loads + cube.load_count; load++) {
        load->started |= is_listed(&cube, arguments->operands, load->node);
    }
    period_session_write(&cube);
}

static void killcube(const period_arguments *arguments)
{
    period_session cube = own_cube_by_node(arguments);
    size_t kept = 0;
    for (size_t i = 0; i < cube.load_count; i++) {
        if (!is_listed(&cube, arguments->operands, cube.loads[i].node)) {
            cube.loads[kept++] = cube.loads[i];
        } else if (kept == i) {
            note_never_run(&cube.loads[i]);
        }
    }
    cube.load_count = kept;
    period_session_write(&cube);
}

static void relcube(const period_arguments *arguments)
{
    period_session cube = own_cube(arguments);
    if (cube.load_count > 0) {
        note_never_run(&cube.loads[0]);
    }
    period_session_remove();
}

/* The started programs leave the session. Returns whether there were any. */
static bool take_started(const period_session *cube)
{
    period_session rest = {.name = cube->name, .nodes = cube->nodes, .options = cube->options};
    for (size_t i = 0; i < cube->load_count; i++) {
        if (!cube->loads[i].started) {
            period_session_add(&rest, cube->loads[i]);
        }
    }
    if (rest.load_count < cube->load_count) {
        period_session_write(&rest);
    }
    free(rest.loads);
    return rest.load_count < cube->load_count;
}

static void waitcube(const period_arguments *arguments)
{
    period_session cube = own_cube_by_node(arguments);
    if (take_started(&cube)) {
        period_launch(&cube, (char *[]){NULL});
    }
    if (cube.load_count > 0) {
        error(2, 0, "%s is halted; start it with startcube", period_program_of(&cube.loads[0]));
    }
}

/* Runs a program that was started from the shell, on the user's cube if there is one. */
_Noreturn static void run_direct(char **command)
{
    period_try_application(command);
    period_session cube;
    bool has_cube = period_session_read(&cube);
    take_started(&cube);
    period_launch(has_cube ? &cube : NULL, command);
}

#define CUBE_OPTION NULL, 'c', "NAME", 0, "The cube's name", 0
#define IGNORED(key, value) NULL, key, value, 0, "Accepted and ignored", 0

static const struct argp_option GET_OPTIONS[] = {
    {CUBE_OPTION},
    {NULL, 't', "TYPE", 0, "A count of nodes, or d and a dimension: 16, 16m8, d4 (default 8)", 0},
    {IGNORED('h', "SRM")},
    {IGNORED('n', NULL)},
    {0}};
static const struct argp_option LOAD_OPTIONS[] = {
    {CUBE_OPTION},
    {NULL, 'H', NULL, 0, "Leave it halted until startcube", 0},
    {IGNORED('p', "PID")},
    {0}};
static const struct argp_option NODE_OPTIONS[] = {
    {CUBE_OPTION}, {IGNORED('p', "PID")}, {IGNORED('f', NULL)}, {0}};
static const struct argp_option CUBE_OPTIONS[] = {{CUBE_OPTION}, {IGNORED('a', NULL)}, {0}};

typedef struct {
    const char *name;
    void (*run)(const period_arguments *arguments);
    const struct argp_option *options;
    const char *operands;
    const char *summary;
} command;

static const command COMMANDS[] = {
    {"getcube", getcube, GET_OPTIONS, "[-- NXRUN_OPTION...]",
     "Takes a cube, in place of any that you have."},
    {"cubeinfo", cubeinfo, CUBE_OPTIONS, NULL, "Shows the cube and what is loaded on it."},
    {"load", load_program, LOAD_OPTIONS, "[NODE...] PROGRAM [ARGUMENT...]",
     "Loads a program on the nodes, or on all. It runs at waitcube, or with a host program."},
    {"startcube", startcube, NODE_OPTIONS, "[NODE...]", "Starts what load -H has loaded."},
    {"waitcube", waitcube, NODE_OPTIONS, "[NODE...]",
     "Runs everything that is loaded and started, to its end."},
    {"killcube", killcube, NODE_OPTIONS, "[NODE...]", "Unloads the nodes, or all."},
    {"relcube", relcube, CUBE_OPTIONS, NULL, "Releases the cube."},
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
        run_direct(argv + 2);
    }
    if (argc > 1 && (strcmp(argv[1], "pexec") == 0 || strcmp(argv[1], "mexec") == 0)) {
        program_invocation_name = argv[1];
        (*argv[1] == 'p' ? period_pexec : period_mexec)(argv + 2);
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
