/* The calls of a Paragon's controlling process, which sizes an application and starts its nodes. */
#include <argz.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/profile/switches.h"
#include "hypercube/support/memory.h"
#include "nx/calls/arguments.h"
#include "nx/calls/host.h"
#include "nx/calls/narrow.h"
#include "nx/core/call.h"
#include "nx/core/handlers.h"
#include "nx/fortran/units.h"
#include "nx/process/heap.h"
#include "nx/process/signals.h"
#include "nx/process/streams.h"

/* The nodes that a call starts, and where it puts their process ids. */
typedef struct {
    const void *nodes;
    int32_t count; /* -1 for all */
    int32_t ptype;
    void *pids;
    size_t width; /* of the elements of both lists */
} placement;

static bool check_controller(void)
{
    return hc_running->address == HC_HOST ||
           nx_refuse(EPERM, "only a controlling process can do this, and this is a node") == 0;
}

static size_t count_of(char *const *words)
{
    size_t count = 0;
    while (words && words[count]) {
        count++;
    }
    return count;
}

/* With no list of the caller's, the switches are read from a copy of the command line. */
static bool take_switches(hc_switches *switches, int *argc, char **argv)
{
    bool is_given = argc && argv;
    size_t count = is_given ? (size_t)hc_later(*argc, 0) : (size_t)nx_my_process()->argc;
    char **words = hc_allocate(count + 2, sizeof *words);
    memcpy(words, is_given ? argv : nx_my_process()->argv, count * sizeof *words);
    hc_error error;
    bool is_taken = hc_switches_take(switches, words + 1, &error);
    if (is_taken && is_given && count_of(words) < count) {
        *argc = (int)count_of(words);
        memcpy(argv, words, ((size_t)*argc + 1) * sizeof *words);
    }
    free(words);
    return is_taken || nx_refuse(EINVAL, "%s", error.text) == 0;
}

static int32_t begin(int64_t size, int32_t columns, int *argc, char **argv)
{
    hc_switches switches = {0};
    if (!check_controller() || !take_switches(&switches, argc, argv)) {
        return -1;
    }
    if (size < 0 || size > HC_MAX_NODES) {
        return nx_refuse(EINVAL, "the size must be 1 to %d nodes, or 0 for the default",
                         HC_MAX_NODES);
    }
    hc_size wanted = switches.size.nodes ? switches.size
                     : size              ? (hc_size){(int32_t)size, columns}
                                         : (hc_size){.nodes = hc_running->cube_nodes};
    return nx_host_resize(wanted) < 0 ? -1 : wanted.nodes;
}

static int64_t area(long rows, long columns)
{
    return nx_word(rows) < 0 || nx_word(columns) < 0 ? -1
                                                     : (int64_t)nx_word(rows) * nx_word(columns);
}

static int32_t count_in(const placement *place)
{
    return place->count == -1 ? hc_running->cube_nodes : place->count;
}

static int32_t node_in(const placement *place, int32_t index)
{
    return place->count == -1 ? index : nx_element(place->nodes, place->width, (size_t)index);
}

/* A list with one bad node starts nothing. */
static bool check_placement(const placement *place)
{
    int32_t nodes = hc_running->cube_nodes;
    if (!check_controller()) {
        return false;
    }
    if (place->count < -1 || place->count == 0 || place->count > nodes) {
        return nx_refuse(EINVAL, "the count of nodes is %d, not 1 to %d, or -1 for all",
                         place->count, nodes) == 0;
    }
    if (place->ptype < 0) {
        return nx_refuse(EINVAL, "the ptype %d is negative", place->ptype) == 0;
    }
    if (!nx_check_pointer(place->nodes || place->count == -1, "the list of nodes")) {
        return false;
    }
    bool listed[HC_MAX_NODES] = {false};
    for (int32_t i = 0; i < place->count; i++) {
        int32_t node = node_in(place, i);
        if (node < 0 || node >= nodes) {
            return nx_refuse(EINVAL, "there is no node %d; the application has nodes 0 to %d", node,
                             nodes - 1) == 0;
        }
        if (listed[node]) {
            return nx_refuse(EINVAL, "node %d is listed twice, but runs one process", node) == 0;
        }
        listed[node] = true;
    }
    return true;
}

/* Returns how many nodes were started; or 0 in one of them, after a fork. */
static int32_t start(const placement *place, hc_record request, const char *command)
{
    request.peer_pid = place->ptype;
    request.flags |= HC_ANY_PROGRAM;
    for (int32_t i = 0; i < (place->count == -1 ? 1 : place->count); i++) {
        request.peer = place->count == -1 ? HC_ANY : node_in(place, i);
        if (nx_host_load(request, command) < 0) {
            return -1;
        }
        if (hc_running->address != HC_HOST) {
            return 0;
        }
        nx_my_process()->has_nodes = true;
    }
    for (int32_t i = 0; place->pids && i < count_in(place); i++) {
        nx_set_element(place->pids, place->width, (size_t)i, nx_pid_of(node_in(place, i)));
    }
    return count_in(place);
}

/* As after any fork, receives, handlers and timers stay with the parent. */
static void become_node(int32_t ptype)
{
    nx_node *self = nx_self();
    nx_process *process = nx_my_process();
    nx_tickets_free(self);
    *self = (nx_node){.base = self->base,
                      .deferrals = self->deferrals,
                      .statements = self->statements,
                      .masked = self->masked,
                      .pid = ptype,
                      .process = process,
                      .fortran = self->fortran,
                      .cache = self->cache,
                      .places = self->places};
    nx_tickets_init(self);
    memset(process->timers, 0, sizeof process->timers);
    process->has_children = process->has_nodes = false;
    process->unwaited_children = 0;
    hc_copy_price(&self->base.copy, &hc_setup.machine, self->base.speed);
    nx_processor_restart();
    nx_set_budget();
    nx_heap_check_size();
}

static int32_t fork_nodes(placement place)
{
    if (!check_placement(&place)) {
        return -1;
    }
    if (!hc_setup.alone) {
        return nx_refuse(EPERM, "this process holds more than the program; use --isolate");
    }
    nx_sleep(hc_setup.machine.load_time);
    nx_handlers_defer();
    nx_units_flush();
    nx_streams_flush();
    hc_record request = {.flags = HC_FORK, .payload_bytes = (uint32_t)hc_running->command_bytes};
    int32_t started = start(&place, request, hc_running->command);
    if (started == 0) {
        become_node(place.ptype);
    }
    nx_handlers_allow();
    return started;
}

/* The settings that keep runs repeatable come first, so that getenv finds them. */
static int32_t add_environment(char **command, size_t *bytes, char *const *envp, int32_t ptype)
{
    size_t before = argz_count(*command, *bytes);
    char *own_ptype = hc_format(HC_PTYPE_VARIABLE "=%d", ptype);
    argz_add(command, bytes, own_ptype);
    free(own_ptype);
    argz_add_sep(command, bytes, "TZ=UTC0 LC_ALL=C", ' ');
    for (; *envp; envp++) {
        argz_add(command, bytes, *envp);
    }
    return (int32_t)(argz_count(*command, *bytes) - before);
}

static int32_t load_nodes(placement place, const char *file, char *const *argv, char *const *envp)
{
    char *command = check_placement(&place) ? nx_host_find(file) : NULL;
    if (!command) {
        return -1;
    }
    size_t bytes = strlen(command) + 1;
    argz_add(&command, &bytes, count_of(argv) ? *argv : file);
    for (size_t i = 1; i < count_of(argv); i++) {
        argz_add(&command, &bytes, argv[i]);
    }
    char *const *variables = envp ? envp : environ;
    hc_record request = {.type =
                             add_environment(&command, &bytes,
                                             variables ? variables : &(char *){NULL}, place.ptype)};
    request.payload_bytes = (uint32_t)bytes;
    nx_sleep(hc_setup.machine.load_time);
    int32_t started = start(&place, request, command);
    free(command);
    return started;
}

/* A run has one partition and one application, so their names and numbers select nothing. */
#define UNUSED __attribute__((unused))

/* clang-format off */
NX_DEFINE(nx_initve, (UNUSED const char *partition, long size, UNUSED const char *account,
                      int *argc, char **argv), begin(nx_word(size), 0, argc, argv))
NX_DEFINE(nx_initve_rect, (UNUSED const char *partition, UNUSED long anchor, long rows, long cols,
                           UNUSED const char *account, int *argc, char **argv),
          begin(area(rows, cols), nx_word(cols), argc, argv))
NX_DEFINE(nx_waitall, (void), nx_host_join(HC_ANY, 0, &(nx_envelope){0}))
NX_DEFINE_VOID(nx_perror, (const char *prefix), (nx_libc_perror(prefix), 0))

#define PLACE(integer) const integer *nodes, long n, long ptype, integer *pids
#define PLACED ((placement){nodes, nx_word(n), nx_word(ptype), pids, sizeof *pids})
#define DEFINE_WITH_ARRAYS(DEFINE, integer, natural)                                               \
    DEFINE(nx_nfork, (PLACE(integer)), fork_nodes(PLACED))                                         \
    DEFINE(nx_load, (PLACE(integer), const char *file), load_nodes(PLACED, file, NULL, NULL))      \
    DEFINE(nx_loadve, (PLACE(integer), const char *file, char *const *argv, char *const *envp),    \
           load_nodes(PLACED, file, argv, envp))                                                   \
    DEFINE(nx_app_nodes, (UNUSED long group, nx_nodes_t *list, natural *count),                    \
           nx_list_nodes(list, sizeof **list, count, sizeof *count))

DEFINE_WITH_ARRAYS(NX_DEFINE, long, unsigned long)
DEFINE_WITH_ARRAYS(NX_DEFINE_NARROW, int32_t, uint32_t)
/* clang-format on */
