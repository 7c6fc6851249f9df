#include "hypercube/board/board.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/board/crash.h"
#include "hypercube/board/forks.h"
#include "hypercube/support/hints.h"
#include "hypercube/support/memory.h"

enum {
    NODES_IN_CACHE = 64
};

static struct {
    const hc_runtime *runtime;
    hc_batch requests;
    bool is_fork; /* its wire is its parent's, which relays for it */
    hc_node *nodes[HC_HOST + 1];
    /* Unloading takes time in proportion to the copies loaded, so it waits for a need. */
    hc_copy ended_copies[HC_HOST + 1];
} board;

void hc_board_init(const hc_runtime *runtime)
{
    board.runtime = runtime;
    hc_crash_catch();
}

static void run_node(void)
{
    board.runtime->run(hc_running);
}

HC_APART static void start(const hc_record *reply, const char *command)
{
    static const char no_call[HC_CALL_NAME_BYTES];
    assert(!board.nodes[reply->node]);
    hc_copy_unload(&board.ended_copies[reply->node]);
    hc_node *node = hc_allocate(1, board.runtime->node_bytes);
    node->address = reply->node;
    node->call = no_call;
    memcpy(&node->speed, &reply->value, sizeof node->speed);
    node->command_bytes = reply->payload_bytes;
    node->variable_count = reply->type;
    node->command = memcpy(hc_allocate(reply->payload_bytes + 1, 1), command, reply->payload_bytes);
    /* With every stack mapped before any program is, the programs lie in a few page tables. */
    hc_stack_init(&node->stack, (size_t)hc_setup.stack_bytes, (unsigned)node->address, run_node);
    board.nodes[reply->node] = node;
}

/* In the new process, the host turns into the node, and finds its request answered. */
HC_APART static void start_fork(const hc_record *reply)
{
    hc_node *node = board.nodes[HC_HOST];
    assert(node && hc_setup.alone);
    board.is_fork = hc_forks_add(reply->node);
    if (board.is_fork) {
        board.requests.size = 0;
        board.nodes[HC_HOST] = NULL;
        board.nodes[reply->node] = node;
        node->address = reply->node;
        node->overhead = 0;
        memcpy(&node->speed, &reply->value, sizeof node->speed);
        board.runtime->complete(node, &(hc_record){.kind = HC_COMPLETE, .ticket = reply->ticket},
                                NULL);
    }
}

HC_APART static void release(hc_node *node)
{
    board.nodes[node->address] = NULL;
    board.ended_copies[node->address] = node->copy;
    if (node->in_allocator) {
        return;
    }
    board.runtime->release(node);
    hc_heap_destroy(node->heap);
    hc_stack_free(&node->stack);
    free(node->actions);
    free(node->command);
    free(node);
}

void hc_board_forget(int32_t first, int32_t last)
{
    for (int32_t address = first; address <= last; address++) {
        if (board.nodes[address]) {
            release(board.nodes[address]);
        }
    }
}

static void resume(hc_node *node, const hc_record *reply)
{
    hc_node_resume(node, board.runtime, reply, &board.requests);
    if (hc_crash_lent) {
        hc_crash_take_back();
    }
    if (node->finished) {
        release(node);
    }
}

/* Unless it ends by that, it has blocked again, and its files are left as they are. */
HC_APART static void stop(hc_node *node, const hc_record *reply)
{
    if (node && node->copy.handle && reply->flags & HC_AND_FLUSH) {
        node->stopping = true;
        resume(node, reply);
    }
    if (board.nodes[reply->node]) {
        release(board.nodes[reply->node]);
    }
    if (reply->flags & HC_AND_FLUSH) {
        hc_batch_add(&board.requests, reply, NULL);
    }
}

/* In a large cube, a node has left the host's caches by the time that it runs again. Resumptions
 * come last in a frame, so the next is the record that follows. */
static void expect_next(hc_frame rest)
{
    const hc_record *next = hc_frame_read(&rest);
    if (next && board.nodes[next->node]) {
        board.runtime->expect(board.nodes[next->node]);
    }
}

/* Replies can still come for a node that has just ended. */
static void obey(const hc_record *reply, const char *payload)
{
    hc_node *node = board.nodes[reply->node];
    if (reply->kind == HC_COMPLETE && node) {
        board.runtime->complete(node, reply, payload);
    } else if (reply->kind == HC_RESUME && node) {
        resume(node, reply);
    } else if (reply->kind == HC_START && reply->flags & HC_FORK) {
        start_fork(reply);
    } else if (reply->kind == HC_START) {
        start(reply, payload);
    } else if (reply->kind == HC_STOP) {
        stop(node, reply);
    } else if (reply->kind == HC_SETUP) {
        assert(reply->payload_bytes == sizeof hc_setup);
        hc_node_set_up(payload);
    }
}

/* False after a goodbye. */
HC_APART HC_FLAT static bool obey_all(hc_frame frame)
{
    static int32_t borrowers[HC_HOST + 1];
    static bool borrows[HC_HOST + 1];
    size_t borrower_count = 0;
    bool was_fork = board.is_fork;
    const hc_record *reply = NULL;
    /* A new fork leaves the rest of the frame to its parent. */
    while (board.is_fork == was_fork && (reply = hc_frame_read(&frame))) {
        if (reply->kind == HC_GOODBYE) {
            return false;
        }
        if (hc_setup.alone && hc_forks_relay(reply, hc_payload_of(reply), &board.requests)) {
            continue;
        }
        if (reply->payload_bytes && !borrows[reply->node]) {
            borrows[reply->node] = true;
            borrowers[borrower_count++] = reply->node;
        }
        if (reply->kind == HC_RESUME && reply->peer > NODES_IN_CACHE) {
            expect_next(frame);
        }
        obey(reply, hc_payload_of(reply));
    }
    assert(frame.left == 0 || board.is_fork != was_fork);
    for (size_t i = 0; i < borrower_count; i++) {
        borrows[borrowers[i]] = false;
        if (board.nodes[borrowers[i]]) {
            board.runtime->keep(board.nodes[borrowers[i]]);
        }
    }
    return true;
}

hc_frame hc_board_step(hc_frame replies)
{
    obey_all(replies);
    return hc_batch_take(&board.requests);
}

void hc_board_serve(hc_wire *wire)
{
    hc_record hello = {.kind = HC_HELLO, .value = HC_PROTOCOL, .length = sizeof(void *)};
    hc_batch_add(&board.requests, &hello, NULL);
    wire->send(wire, 0, &board.requests, false);
    for (bool was_fork = false; obey_all(was_fork ? hc_fork_receive() : wire->receive(wire, NULL));
         was_fork = board.is_fork) {
        if (was_fork) {
            hc_fork_send(&board.requests);
        } else if (!board.is_fork) {
            hc_forks_exchange(&board.requests);
            wire->send(wire, 0, &board.requests, false);
        }
        /* Hundreds of isolated nodes would take the cores from those that have work. */
        if (!hc_setup.alone && wire->linger) {
            wire->linger(wire);
        }
    }
    hc_forks_end();
}
