#include "hypercube/board/node.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/support/hints.h"

enum {
    BACKLOG_BYTES = 256 << 10,
    PAGE_BYTES = 4096
};

int64_t nx_meter_budget;
hc_time hc_deadline;
hc_node *hc_running;
hc_board_setup hc_setup;

/* What the running node was resumed with. */
static struct {
    const hc_runtime *runtime;
    hc_batch *requests;
    size_t size_at_resume;
    size_t size_after_poll; /* if the node has reported one; else 0 */
    hc_context left;
} board;

static hc_time quickest_message;

void hc_node_set_up(const char *setup)
{
    memcpy(&hc_setup, setup, sizeof hc_setup);
    quickest_message = hc_quickest_message(&hc_setup.machine);
}

/* Most requests can bring a trap only by waking another node, which then has to send. */
static void cut_horizons(hc_node *node, const hc_record *request)
{
    bool may_trap = node->hides_traps || request->flags & HC_INTERRUPTS ||
                    (request->kind == HC_SEND && request->peer == node->address);
    node->horizon = hc_earlier(node->horizon, request->time);
    node->trap_horizon =
        hc_earlier(node->trap_horizon, request->time + (may_trap ? 0 : quickest_message));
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
        cut_horizons(hc_running, request);
    }
    hc_batch_add(board.requests, request, payload);
}

void hc_node_block(hc_record *block)
{
    block->kind = HC_BLOCK;
    block->payload_bytes = HC_CALL_NAME_BYTES;
    stamp(block);
    hc_batch_add(board.requests, block, hc_running->call);
    hc_stack_switch(&hc_running->stack.left, &board.left);
    if (hc_running->stopping) {
        hc_node_end(HC_KILLED, 0, NULL);
    }
}

/* A spin lengthens its one record. nxrun joins what the ends of batches have parted. */
HC_APART void hc_node_span(hc_span_kind kind, hc_time duration)
{
    hc_record span = {.kind = HC_SPAN, .type = (int32_t)kind, .payload_bytes = HC_CALL_NAME_BYTES};
    stamp(&span);
    span.value = span.time - duration;
    if (kind == HC_SPAN_POLL && board.size_after_poll &&
        board.size_after_poll == board.requests->size) {
        char *end = board.requests->bytes + board.requests->size;
        hc_record *last = (void *)(end - HC_CALL_NAME_BYTES - sizeof *last);
        if (span.value - last->time <= hc_poll_gap(&hc_setup.machine)) {
            last->time = span.time;
            return;
        }
    }
    hc_batch_add(board.requests, &span, hc_running->call);
    board.size_after_poll = kind == HC_SPAN_POLL ? board.requests->size : 0;
}

bool hc_node_has_backlog(void)
{
    return board.requests->size - board.size_at_resume > BACKLOG_BYTES;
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
    hc_stack_switch(&hc_running->stack.left, &board.left);
    abort();
}

HC_APART void hc_node_end(hc_ending ending, int code, const char *text)
{
    uint32_t site = hc_running->site;
    board.runtime->flush(hc_running);
    hc_running->site = site;
    hc_node_finish(ending, code, text);
}

HC_APART static void refuse_for_stack(const hc_node *node)
{
    char text[128];
    snprintf(text, sizeof text, "found no room for a stack (%s); lower --stack, or add --boards",
             strerror(node->stack.failure));
    request_exit(HC_REFUSED, 1, text);
}

void hc_node_resume(hc_node *node, const hc_runtime *runtime, const hc_record *reply,
                    hc_batch *requests)
{
    board.runtime = runtime;
    board.requests = requests;
    hc_running = node;
    node->resumed_at = hc_deadline = reply->time;
    nx_meter_budget = 0;
    node->horizon = reply->value;
    node->trap_horizon = node->hides_traps ? reply->value : reply->overhead;
    node->mail_count = reply->length;
    node->cube_nodes = reply->peer;
    node->mesh_columns = reply->type;
    board.size_at_resume = board.requests->size;
    board.size_after_poll = 0;
    if (node->stack.failure) {
        refuse_for_stack(node);
    } else {
        board.runtime->enter(node);
        hc_stack_switch(&board.left, &node->stack.left);
        board.runtime->leave(node);
    }
    hc_running = NULL;
}
