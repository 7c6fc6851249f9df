#include "apps/period/commands.h"

#include <errno.h>
#include <error.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "apps/period/session.h"
#include "hypercube/profile/cube_type.h"
#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"
#include "hypercube/support/values.h"

enum {
    DEFAULT_NODES = 8
};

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
            load.command = json_incref(load.command);
            period_session_add(&cube, load);
        }
    }
    return cube;
}

static const char *program_of(const period_load *load)
{
    return json_string_value(json_array_get(load->command, 0));
}

static void note_never_run(const period_load *load)
{
    error(0, 0, "%s was loaded but never ran; waitcube or a host program runs what is loaded",
          program_of(load));
}

void period_getcube(const period_arguments *arguments)
{
    period_session cube = {.name = arguments->name ? arguments->name : "defaultname",
                           .nodes = DEFAULT_NODES,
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

void period_cubeinfo(const period_arguments *arguments)
{
    period_session cube = own_cube(arguments);
    printf("%s: %d node%s\n", cube.name, cube.nodes, cube.nodes == 1 ? "" : "s");
    for (const period_load *load = cube.loads; load < cube.loads + cube.load_count; load++) {
        if (load->node == PERIOD_ALL_NODES) {
            printf("  all nodes");
        } else {
            printf("  node %d", load->node);
        }
        printf(": %s%s\n", program_of(load), load->started ? "" : " (halted)");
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
                  program_of(old));
        }
    }
    load.command = json_incref(load.command);
    period_session_add(cube, load);
}

void period_load_program(const period_arguments *arguments)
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

void period_startcube(const period_arguments *arguments)
{
    period_session cube = own_cube_by_node(arguments);
    for (period_load *load = cube.loads; load < cube.loads + cube.load_count; load++) {
        load->started |= is_listed(&cube, arguments->operands, load->node);
    }
    period_session_write(&cube);
}

void period_killcube(const period_arguments *arguments)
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

void period_relcube(const period_arguments *arguments)
{
    period_session cube = own_cube(arguments);
    if (cube.load_count > 0) {
        note_never_run(&cube.loads[0]);
    }
    period_session_remove();
}

static void add_load_options(json_t *options, const period_load *load)
{
    json_array_append_new(options,
                          load->node == PERIOD_ALL_NODES
                              ? json_sprintf("--load=all:%s", program_of(load))
                              : json_sprintf("--load=%d:%s", load->node, program_of(load)));
    for (size_t i = 1; i < json_array_size(load->command); i++) {
        const char *word = json_string_value(json_array_get(load->command, i));
        json_array_append_new(options, json_sprintf("--load-arg=%s", word));
    }
}

/* nxrun's options for the cube and its started programs, which then leave the session. */
static json_t *take_options(period_session *cube)
{
    json_t *options = json_pack("[s, o]", "-n", json_sprintf("%d", cube->nodes));
    json_array_extend(options, cube->options);
    size_t halted = 0;
    for (size_t i = 0; i < cube->load_count; i++) {
        if (cube->loads[i].started) {
            add_load_options(options, &cube->loads[i]);
        } else {
            cube->loads[halted++] = cube->loads[i];
        }
    }
    if (halted < cube->load_count) {
        cube->load_count = halted;
        period_session_write(cube);
    }
    return options;
}

_Noreturn static void become_nxrun(const json_t *options, char **command)
{
    size_t length = 0;
    while (command[length]) {
        length++;
    }
    const char **words = hc_allocate(json_array_size(options) + length + 3, sizeof *words);
    size_t count = 0;
    words[count++] = "nxrun";
    for (size_t i = 0; i < json_array_size(options); i++) {
        words[count++] = json_string_value(json_array_get(options, i));
    }
    words[count++] = "--";
    memcpy(words + count, command, length * sizeof *words);
    execv(hc_home_command("nxrun"), (char **)words);
    error(0, errno, "cannot run nxrun");
    exit(2);
}

void period_waitcube(const period_arguments *arguments)
{
    period_session cube = own_cube_by_node(arguments);
    size_t loaded = cube.load_count;
    json_t *options = take_options(&cube);
    if (cube.load_count < loaded) {
        become_nxrun(options, (char *[]){NULL});
    }
    if (loaded > 0) {
        error(2, 0, "%s is halted; start it with startcube", program_of(&cube.loads[0]));
    }
}

void period_run_direct(char **command)
{
    period_session cube;
    become_nxrun(period_session_read(&cube) ? take_options(&cube) : NULL, command);
}
