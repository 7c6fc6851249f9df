/* The least that a message could cost: floor switch|memory|ipc NODES BYTES MESSAGES
 *
 * `switch` resumes coroutines in turn, each of which copies a message to the next. The other two
 * go there and back between two processes: with one word of shared memory, or over ZeroMQ. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zmq.h>

#include "hypercube/board/stack.h"

enum {
    MOST_NODES = 1024,
    MOST_BYTES = 256
};

static hc_stack stacks[MOST_NODES];
static char *buffers[MOST_NODES];
static hc_context scheduler;
static long running;
static long nodes;
static size_t bytes;

static void be_node(void)
{
    char buffer[MOST_BYTES] = "";
    buffers[running] = buffer;
    for (;;) {
        hc_stack_switch(&stacks[running].left, &scheduler);
        memcpy(buffers[(running + 1) % nodes], buffer, bytes);
    }
}

static void switch_and_copy(long messages)
{
    for (long node = 0; node < nodes; node++) {
        hc_stack_init(&stacks[node], 1 << 20, (unsigned)node, be_node);
    }
    for (long left = nodes + messages; left > 0; left--) {
        hc_stack_switch(&scheduler, &stacks[running].left);
        running = running + 1 < nodes ? running + 1 : 0;
    }
}

static void take_turns(long messages)
{
    atomic_long *turn =
        mmap(NULL, sizeof *turn, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (long mine = fork() == 0; mine < 2 * messages; mine += 2) {
        while (*turn != mine) {
        }
        atomic_store_explicit(turn, mine + 1, memory_order_release);
    }
    wait(NULL);
}

static void pass(void *from, void *to)
{
    static char buffer[MOST_BYTES];
    if ((from && zmq_send_const(from, buffer, bytes, 0) < 0) ||
        (to && zmq_recv(to, buffer, bytes, 0) < 0)) {
        abort();
    }
}

static void cross(long messages)
{
    char endpoint[64];
    snprintf(endpoint, sizeof endpoint, "ipc://@nxcube-floor-%d", getpid());
    pid_t child = fork();
    void *context = zmq_ctx_new();
    void *near = child != 0 ? zmq_socket(context, ZMQ_PAIR) : NULL;
    void *far = child == 0 ? zmq_socket(context, ZMQ_PAIR) : NULL;
    if ((near && zmq_bind(near, endpoint) != 0) || (far && zmq_connect(far, endpoint) != 0)) {
        abort();
    }
    for (; messages > 0; messages--) {
        pass(near, far);
        pass(far, near);
    }
    zmq_close(near);
    zmq_close(far);
    zmq_ctx_term(context);
    wait(NULL);
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        return 2;
    }
    nodes = strtol(argv[2], NULL, 10);
    bytes = strtoul(argv[3], NULL, 10);
    long messages = strtol(argv[4], NULL, 10);
    if (strcmp(argv[1], "switch") == 0) {
        switch_and_copy(messages);
    } else if (strcmp(argv[1], "memory") == 0) {
        take_turns(messages);
    } else {
        cross(messages);
    }
    return 0;
}
