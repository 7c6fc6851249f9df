/* The calls that allocate a cube, and that load, kill and wait for its programs. */
#include "nx/calls/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/profile/cube_type.h"
#include "hypercube/support/memory.h"
#include "nx/calls/arguments.h"
#include "nx/calls/narrow.h"
#include "nx/core/call.h"
#include "nx/core/messages.h"
#include "nx/process/heap.h"
#include "nx/process/paths.h"

static bool check_cube_node(long node, int32_t *address)
{
    return nx_check_node(node, address) &&
           (*address != HC_HOST || nx_refuse(EINVAL, "node %d is the host", nx_word(node)) == 0);
}

int32_t nx_host_resize(hc_size size)
{
    int64_t topology = hc_setup.machine.topology;
    bool reshapes = size.columns && size.columns != hc_running->mesh_columns &&
                    (topology == HC_MESH || topology == HC_TORUS);
    if (size.nodes == hc_running->cube_nodes && !reshapes) {
        return 0;
    }
    nx_spend_on_sending();
    hc_record request = {.kind = HC_CUBE, .length = size.nodes, .type = size.columns};
    if (nx_ask(&request, NULL, NULL)->value < 0) {
        return nx_refuse(EBUSY, "the cube still runs programs; call relcube first");
    }
    return 0;
}

static int32_t allocate(const char *type)
{
    if (hc_running->address != HC_HOST) {
        return nx_refuse(EPERM, "only a host program can do this; link it with -host");
    }
    hc_error error;
    int32_t nodes = hc_running->cube_nodes;
    if (type && !hc_cube_type_parse(type, &nodes, &error)) {
        return nx_refuse(EINVAL, "%s", error.text);
    }
    return nx_host_resize((hc_size){.nodes = nodes});
}

/* The one cube is the caller's. */
static int32_t describe_cubes(struct cubetable *table, long slots)
{
    if (nx_word(slots) < 1) {
        return 0;
    }
    if (!nx_check_pointer(table, "the table")) {
        return -1;
    }
    *table = (struct cubetable){"defaultname", "user", "srm", "srm", "", "tty"};
    snprintf(table->cubetype, sizeof table->cubetype, "%d", hc_running->cube_nodes);
    if (hc_running->mesh_columns) {
        snprintf(table->cubename, sizeof table->cubename, "%s-%d",
                 hc_topology_names[hc_setup.machine.topology], hc_running->mesh_columns);
    }
    return 1;
}

char *nx_host_find(const char *file)
{
    if (!nx_check_pointer(file, "the file's name")) {
        return NULL;
    }
    char *path = nx_realpath(file, NULL);
    if (!path) {
        nx_refuse(errno, "%s: %s", file, strerror(errno));
    }
    return path;
}

int32_t nx_host_load(hc_record request, const char *command)
{
    hc_error error = {""};
    request.kind = HC_LOAD;
    request.length = sizeof error.text - 1;
    nx_spend_on_sending();
    nx_ask(&request, command, error.text);
    return error.text[0] ? nx_refuse(ENOEXEC, "%s", error.text) : 0;
}

static int32_t load_program(const char *file, long node, long pid)
{
    hc_record request = {.peer_pid = nx_word(pid)};
    char *path = check_cube_node(node, &request.peer) ? nx_host_find(file) : NULL;
    if (!path) {
        return -1;
    }
    char *command = hc_format("%s%c%s", path, '\0', file);
    request.payload_bytes = (uint32_t)(strlen(path) + strlen(file) + 2);
    nx_sleep(hc_setup.machine.load_time);
    int32_t result = nx_host_load(request, command);
    free(command);
    free(path);
    return result;
}

static int32_t kill_nodes(long node, uint16_t flags)
{
    hc_record request = {.kind = HC_KILL, .flags = flags};
    if (!nx_check_node(node, &request.peer)) {
        return -1;
    }
    nx_spend_on_sending();
    nx_ask(&request, NULL, NULL);
    return 0;
}

int32_t nx_host_join(long node, uint16_t flags, nx_envelope *ended)
{
    hc_record request = {.kind = HC_JOIN, .flags = flags};
    if (!check_cube_node(node, &request.peer)) {
        return -1;
    }
    nx_spend_on_sending();
    int32_t id = nx_ticket_open(&request, NULL, NULL);
    nx_message_wait(id, ended);
    ended->count = (int32_t)nx_ticket_of(id)->value;
    return 0;
}

static int32_t join_one(long node, void *cnode, void *cpid, void *ccode, size_t width)
{
    nx_envelope ended;
    if (nx_host_join(node, HC_FIRST_ONLY, &ended) < 0) {
        return -1;
    }
    if (ended.node == HC_ANY) {
        return nx_refuse(ECHILD, "there is no program left to wait for");
    }
    void *places[] = {cnode, cpid, ccode};
    long values[] = {ended.node, ended.pid, ended.count};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        if (places[i]) {
            nx_set_element(places[i], width, 0, values[i]);
        }
    }
    return 0;
}

int32_t nx_list_nodes(void *list, size_t width, void *count, size_t count_width)
{
    if (!nx_check_pointer(list && count, "a place for the list")) {
        return -1;
    }
    size_t nodes = (size_t)hc_running->cube_nodes;
    void *numbers = nx_libc_malloc(nodes * width);
    if (!numbers) {
        return nx_refuse(ENOMEM, "there is no memory for the list");
    }
    for (size_t node = 0; node < nodes; node++) {
        nx_set_element(numbers, width, node, (long)node);
    }
    memcpy(list, &numbers, sizeof numbers);
    nx_set_element(count, count_width, 0, (long)nodes);
    return 0;
}

/* A run has one cube, and a node one process, so names and pids select nothing. */
#define UNUSED __attribute__((unused))

/* clang-format off */
NX_DEFINE_VOID(getcube, (UNUSED const char *name, const char *type, UNUSED const char *srm,
                         UNUSED long keep, ...), allocate(type))
NX_DEFINE_VOID(attachcube, (UNUSED const char *name), allocate(NULL))
NX_DEFINE_VOID(relcube, (UNUSED const char *name), kill_nodes(HC_ANY, HC_AND_MESSAGES))
NX_DEFINE(cubeinfo, (struct cubetable *table, long slots, UNUSED long global),
          describe_cubes(table, slots))
NX_DEFINE_VOID(load, (const char *file, long node, long pid), load_program(file, node, pid))
NX_DEFINE_VOID(killproc, (long node, UNUSED long pid), kill_nodes(node, 0))
NX_DEFINE_VOID(killcube, (long node, UNUSED long pid), kill_nodes(node, HC_AND_MESSAGES))
NX_DEFINE_VOID(waitall, (long node, UNUSED long pid), nx_host_join(node, 0, &(nx_envelope){0}))
NX_DEFINE_VOID(waitone, (long node, UNUSED long pid, long *cnode, long *cpid, long *ccode),
               join_one(node, cnode, cpid, ccode, sizeof *cnode))
NX_DEFINE_NARROW_VOID(waitone, (long node, UNUSED long pid, int32_t *cnode, int32_t *cpid,
                                int32_t *ccode), join_one(node, cnode, cpid, ccode, sizeof *cnode))
/* clang-format on */
