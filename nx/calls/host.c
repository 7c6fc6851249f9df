/* The calls that allocate a cube, and that load, kill and wait for its programs. */
#include <stdlib.h>
#include <string.h>

#include "hypercube/profile/cube_type.h"
#include "hypercube/support/memory.h"
#include "nx/calls/arguments.h"
#include "nx/calls/narrow.h"
#include "nx/core/call.h"
#include "nx/core/messages.h"
#include "nx/process/paths.h"

static bool check_cube_node(long node, int32_t *address)
{
    return nx_check_node(node, address) &&
           (*address != HC_HOST || nx_refuse(EINVAL, "node %d is the host", nx_word(node)) == 0);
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
    if (nodes == hc_running->cube_nodes) {
        return 0;
    }
    nx_spend_on_sending();
    if (nx_ask(&(hc_record){.kind = HC_CUBE, .length = nodes}, NULL, NULL)->value < 0) {
        return nx_refuse(EBUSY, "the cube still runs programs; call relcube first");
    }
    return 0;
}

static int32_t load_program(const char *file, long node, long pid)
{
    hc_error error = {""};
    hc_record request = {
        .kind = HC_LOAD, .peer_pid = nx_word(pid), .length = sizeof error.text - 1};
    if (!check_cube_node(node, &request.peer)) {
        return -1;
    }
    if (!file) {
        return nx_refuse(EFAULT, "the file's name is a null pointer");
    }
    char *path = nx_realpath(file, NULL);
    if (!path) {
        return nx_refuse(errno, "%s: %s", file, strerror(errno));
    }
    char *command = hc_format("%s%c%s", path, '\0', file);
    request.payload_bytes = (uint32_t)(strlen(path) + strlen(file) + 2);
    nx_sleep(hc_setup.machine.load_time);
    nx_spend_on_sending();
    nx_ask(&request, command, error.text);
    free(command);
    free(path);
    return error.text[0] ? nx_refuse(ENOEXEC, "%s", error.text) : 0;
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

/* Gives the node that ended, with its pid, and its status as the count. */
static int32_t join(long node, uint16_t flags, nx_envelope *ended)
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
    if (join(node, HC_FIRST_ONLY, &ended) < 0) {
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

/* A run has one cube, and a node one process, so names and pids select nothing. */
#define UNUSED __attribute__((unused))

/* clang-format off */
NX_DEFINE_VOID(getcube, (UNUSED const char *name, const char *type, UNUSED const char *srm,
                         UNUSED long keep, ...), allocate(type))
NX_DEFINE_VOID(attachcube, (UNUSED const char *name), allocate(NULL))
NX_DEFINE_VOID(relcube, (UNUSED const char *name), kill_nodes(HC_ANY, HC_AND_MESSAGES))
NX_DEFINE_VOID(load, (const char *file, long node, long pid), load_program(file, node, pid))
NX_DEFINE_VOID(killproc, (long node, UNUSED long pid), kill_nodes(node, 0))
NX_DEFINE_VOID(killcube, (long node, UNUSED long pid), kill_nodes(node, HC_AND_MESSAGES))
NX_DEFINE_VOID(waitall, (long node, UNUSED long pid), join(node, 0, &(nx_envelope){0}))
NX_DEFINE_VOID(waitone, (long node, UNUSED long pid, long *cnode, long *cpid, long *ccode),
               join_one(node, cnode, cpid, ccode, sizeof *cnode))
NX_DEFINE_NARROW_VOID(waitone, (long node, UNUSED long pid, int32_t *cnode, int32_t *cpid,
                                int32_t *ccode), join_one(node, cnode, cpid, ccode, sizeof *cnode))
/* clang-format on */
