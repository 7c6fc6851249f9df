#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/board/crash.h"
#include "hypercube/board/node.h"
#include "hypercube/support/memory.h"

enum {
    BACKLOG_BYTES = 256 << 10,
    PAGE_BYTES = 4096
};

int64_t nx_meter_budget;
hc_time hc_deadline;
hc_node *hc_running;
hc_board_setup hc_setup;

static struct {
    const hc_runtime *runtime;
    hc_wire *wire;
    hc_batch requests;
    size_t size_at_resume;
    size_t size_after_poll; /* if the running node has reported one; else 0 */
    void *stack_pointer;
    hc_node *nodes[HC_HOST + 1];
    /* Unloading takes time in proportion to the copies loaded, so it waits for a need. */
    void *ended_copies[HC_HOST + 1];
} board;

void hc_board_init(const hc_runtime *runtime, hc_wire *wire)
{
    board.runtime = runtime;
    board.wire = wire;
    hc_crash_catch();
}

void hc_board_hello(void)
{
    hc_record hello = {.kind = HC_HELLO, .value = HC_PROTOCOL, .length = sizeof(void *)};
    hc_batch_add(&board.requests, &hello, NULL);
    hc_wire_send(board.wire, 0, &board.requests);
}

static void stamp(hc_record *request)
{
    request->node = hc_running->address;
    request->time = hc_earlier(hc_node_now(), HC_NEVER);
    request->overhead = hc_running->overhead;
    request->site = hc_running->site;
}

void hc_node_request(hc_record *request, const void *payload)
{
    nx_meter_budget -= !hc_only_looks(request);
    stamp(request);
    if (request->ticket != HC_NO_TICKET || request->kind == HC_SEND || request->kind == HC_FLUSH) {
        hc_running->horizon = hc_earlier(hc_running->horizon, request->time);
    }
    hc_batch_add(&board.requests, request, payload);
}

void hc_node_block(hc_record *block)
{
    block->kind = HC_BLOCK;
    block->payload_bytes = HC_CALL_NAME_BYTES;
    stamp(block);
    hc_batch_add(&board.requests, block, hc_running->call);
    hc_stack_switch(&hc_running->stack.pointer, board.stack_pointer);
    if (hc_running->stopping) {
        hc_node_end(HC_KILLED, 0, NULL);
    }
}

/* A spin lengthens its one record. nxrun joins what the ends of batches have parted. */
void hc_node_span(hc_span_kind kind, hc_time duration)
{
    hc_record span = {.kind = HC_SPAN, .type = (int32_t)kind, .payload_bytes = HC_CALL_NAME_BYTES};
    stamp(&span);
    span.value = span.time - duration;
    if (kind == HC_SPAN_POLL && board.size_after_poll &&
        board.size_after_poll == board.requests.size) {
        char *end = board.requests.bytes + board.requests.size;
        hc_record *last = (void *)(end - HC_CALL_NAME_BYTES - sizeof *last);
        if (span.value - last->time <= hc_poll_gap(&hc_setup.machine)) {
            last->time = span.time;
            return;
        }
    }
    hc_batch_add(&board.requests, &span, hc_running->call);
    board.size_after_poll = kind == HC_SPAN_POLL ? board.requests.size : 0;
}

bool hc_node_has_backlog(void)
{
    return board.requests.size - board.size_at_resume > BACKLOG_BYTES;
}

size_t hc_node_room(const void *address)
{
    const hc_node *node = hc_running;
    size_t in_stack = (uintptr_t)address - (uintptr_t)node->stack.base;
    size_t in_copy = (uintptr_t)address - (uintptr_t)node->copy.base;
    if (in_stack < node->stack.bytes) {
        return node->stack.bytes - in_stack;
    }
    if (in_copy < node->copy.total_bytes) {
        return ((node->copy.total_bytes - 1) | (PAGE_BYTES - 1)) + 1 - in_copy;
    }
    const hc_heap_block *block = hc_heap_find(node->heap, address);
    const char *end = block && block->given ? block->given + hc_heap_usable_bytes(block) : NULL;
    return end && (const char *)address < end ? (size_t)(end - (const char *)address) : SIZE_MAX;
}

static void request_exit(hc_ending ending, int code, const char *text)
{
    hc_record request = {.kind = HC_EXIT,
                         .ticket = HC_NO_TICKET,
                         .type = (int32_t)ending,
                         .value = code,
                         .payload_bytes = text ? (uint32_t)strlen(text) : 0};
    hc_node_request(&request, text);
    hc_running->finished = true;
}

void hc_node_finish(hc_ending ending, int code, const char *text)
{
    if (hc_running->forked) {
        _exit(ending == HC_EXITED ? code : 1);
    }
    request_exit(ending, code, text);
    hc_stack_switch(&hc_running->stack.pointer, board.stack_pointer);
    abort();
}

void hc_node_end(hc_ending ending, int code, const char *text)
{
    uint32_t site = hc_running->site;
    board.runtime->flush(hc_running);
    hc_running->site = site;
    hc_node_finish(ending, code, text);
}

static void run_node(void)
{
    board.runtime->run(hc_running);
}

static void start(const hc_record *reply, const char *command)
{
    static const char no_call[HC_CALL_NAME_BYTES];
    assert(!board.nodes[reply->node]);
    hc_copy_unload(board.ended_copies[reply->node]);
    hc_node *node = hc_allocate(1, board.runtime->node_bytes);
    node->address = reply->node;
    node->call = no_call;
    memcpy(&node->speed, &reply->value, sizeof node->speed);
    node->command_bytes = reply->payload_bytes;
    node->command = memcpy(hc_allocate(reply->payload_bytes + 1, 1), command, reply->payload_bytes);
    /* With every stack mapped before any program is, the programs lie in a few page tables. */
    hc_stack_init(&node->stack, (size_t)hc_setup.stack_bytes, (unsigned)node->address, run_node);
    board.nodes[reply->node] = node;
}

static void release(hc_node *node)
{
    board.nodes[node->address] = NULL;
    board.ended_copies[node->address] = node->copy.handle;
    if (node->in_allocator) {
        return;
    }
    board.runtime->release(node);
    hc_heap_destroy(node->heap);
    hc_stack_free(&node->stack);
    free(node->command);
    free(node);
}

static void refuse_for_stack(const hc_node *node)
{
    char text[128];
    snprintf(text, sizeof text, "found no room for a stack (%s); lower --stack, or add --boards",
             strerror(node->stack.failure));
    request_exit(HC_REFUSED, 1, text);
}

static void resume(hc_node *node, const hc_record *reply)
{
    hc_running = node;
    node->resumed_at = hc_deadline = reply->time;
    nx_meter_budget = 0;
    node->horizon = reply->value;
    node->mail_count = reply->length;
    node->cube_nodes = reply->peer;
    board.size_at_resume = board.requests.size;
    board.size_after_poll = 0;
    if (node->stack.failure) {
        refuse_for_stack(node);
    } else {
        board.runtime->enter(node);
        hc_stack_switch(&board.stack_pointer, node->stack.pointer);
        board.runtime->leave(node);
    }
    hc_running = NULL;
    if (node->finished) {
        release(node);
    }
}

/* Unless it ends by that, it has blocked again, and its files are left as they are. */
static void stop(hc_node *node, const hc_record *reply)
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

/* Replies can still come for a node that has just ended. */
static void obey(const hc_record *reply, const char *payload)
{
    hc_node *node = board.nodes[reply->node];
    if (reply->kind == HC_COMPLETE && node) {
        board.runtime->complete(node, reply, payload);
    } else if (reply->kind == HC_RESUME && node) {
        resume(node, reply);
    } else if (reply->kind == HC_START) {
        start(reply, payload);
    } else if (reply->kind == HC_STOP) {
        stop(node, reply);
    } else if (reply->kind == HC_SETUP) {
        assert(reply->payload_bytes == sizeof hc_setup);
        memcpy(&hc_setup, payload, sizeof hc_setup);
    }
}

bool hc_board_step(void)
{
    static int32_t borrowers[HC_HOST + 1];
    static bool borrows[HC_HOST + 1];
    size_t borrower_count = 0;
    hc_frame frame = hc_wire_receive(board.wire, NULL);
    hc_record reply;
    const char *payload = NULL;
    while ((payload = hc_frame_read(&frame, &reply))) {
        if (reply.kind == HC_GOODBYE) {
            return false;
        }
        if (reply.payload_bytes && !borrows[reply.node]) {
            borrows[reply.node] = true;
            borrowers[borrower_count++] = reply.node;
        }
        obey(&reply, payload);
    }
    assert(frame.left == 0);
    for (size_t i = 0; i < borrower_count; i++) {
        borrows[borrowers[i]] = false;
        if (board.nodes[borrowers[i]]) {
            board.runtime->keep(board.nodes[borrowers[i]]);
        }
    }
    hc_wire_send(board.wire, 0, &board.requests);
    return true;
}
