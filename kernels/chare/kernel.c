#include "kernels/chare/kernel.h"

#include <stdio.h>

#include "kernels/chare/post.h"
#include "kernels/chare/quiescence.h"
#include "kernels/chare/readonly.h"
#include "kernels/chare/seeds.h"

struct chare_kernel chare_kernel;

static void discard(chare_queue *queue)
{
    while (queue->count > 0) {
        chare_envelope_free(chare_queue_pop(queue));
    }
}

void chare_kernel_route(chare_envelope *envelope, int node)
{
    if (chare_kernel.phase == CHARE_STOPPING) {
        chare_envelope_free(envelope);
    } else if (chare_kernel.phase == CHARE_STARTING) {
        envelope->source = node;
        chare_queue_push(&chare_kernel.held, envelope);
    } else if (envelope->kind == CHARE_SEED) {
        chare_kernel.balancer->place(envelope);
    } else if (node == chare_kernel.node) {
        chare_queue_push(&chare_kernel.calls, envelope);
    } else {
        chare_balancer_send(envelope, node);
    }
}

void chare_kernel_enter(chare_phase next)
{
    if (chare_kernel.phase == CHARE_STARTING) {
        chare_readonly_broadcast(chare_kernel.program);
    }
    chare_kernel.phase = next;
    while (chare_kernel.held.count > 0) {
        chare_envelope *envelope = chare_queue_pop(&chare_kernel.held);
        chare_kernel_route(envelope, envelope->source);
    }
    if (next == CHARE_STOPPING) {
        discard(&chare_kernel.calls);
        chare_seeds_clear();
    }
}

void chare_kernel_stop(chare_envelope *request, bool is_own)
{
    bool was_stopping = chare_kernel.phase == CHARE_STOPPING;
    chare_kernel_enter(CHARE_STOPPING);
    if (chare_kernel.node != 0 && is_own && !was_stopping) {
        chare_post_send(request, 0);
        return;
    }
    if (chare_kernel.node == 0 && !chare_kernel.stop_ordered) {
        chare_kernel.stop_ordered = true;
        chare_kernel.status = request->index;
        if (request->payload_bytes > 0) {
            fprintf(stderr, "%s\n", request->payload);
        }
        if (chare_kernel.node_count > 1) {
            chare_post_send(chare_envelope_new(CHARE_STOP, 0), CHARE_EVERY_OTHER_NODE);
        }
    }
    chare_envelope_free(request);
}

static void take(chare_envelope *envelope)
{
    if (envelope->kind >= CHARE_WAVE) {
        chare_quiescence_hear(envelope);
    } else if (envelope->kind == CHARE_STOP) {
        chare_kernel_stop(envelope, false);
    } else {
        if (chare_kernel.phase == CHARE_RUNNING && chare_kernel.balancer->hear) {
            chare_kernel.balancer->hear(envelope);
        }
        if (envelope->kind == CHARE_NOTE) {
            chare_envelope_free(envelope);
        } else {
            chare_kernel_route(envelope, chare_kernel.node);
        }
    }
}

static void run_entry(chare_record *chare, int entry, chare_envelope *envelope)
{
    const chare_type *type = &chare_kernel.program->types[chare->type];
    if (entry < 0 || entry >= type->entry_count) {
        chare_failure("chare_send: %s has entries 0 to %d, not %d", type->name,
                      type->entry_count - 1, entry);
    }
    chare_kernel.running = chare;
    chare_kernel.running_ends = false;
    type->entries[entry](chare->data, envelope->payload);
    chare_kernel.running = NULL;
    if (chare_kernel.running_ends) {
        chare_table_remove(chare);
    }
}

void chare_kernel_run(chare_envelope *envelope)
{
    if (envelope->kind == CHARE_CALL) {
        chare_record *chare = chare_table_find(envelope->slot, envelope->serial);
        if (chare) {
            run_entry(chare, envelope->index, envelope);
        } else {
            chare_envelope_free(envelope);
        }
        return;
    }
    if (envelope->kind == CHARE_SEED && chare_kernel.balancer->sprout) {
        chare_kernel.balancer->sprout(envelope);
    }
    chare_kernel.started_count++;
    chare_kernel.moved_count += envelope->hops > 0;
    size_t data_bytes = chare_kernel.program->types[envelope->index].data_bytes;
    run_entry(chare_table_add(envelope->index, envelope->depth, data_bytes), 0, envelope);
}

static bool must_wait(void)
{
    return chare_kernel.phase == CHARE_RUNNING && chare_kernel.balancer->expects &&
           chare_kernel.balancer->expects();
}

void chare_kernel_serve(void)
{
    for (;;) {
        chare_envelope *envelope = NULL;
        while (chare_kernel.node_count > 1 && (envelope = chare_post_receive(must_wait()))) {
            take(envelope);
        }
        bool idle = chare_kernel.calls.count == 0 && chare_seeds_count() == 0;
        if (chare_kernel.phase == CHARE_RUNNING && chare_kernel.balancer->turn) {
            chare_kernel.balancer->turn(idle);
        }
        if (!idle) {
            chare_kernel_run(chare_kernel.calls.count ? chare_queue_pop(&chare_kernel.calls)
                                                      : chare_seeds_take_deepest());
        } else if (chare_quiescence_reached()) {
            return;
        } else {
            take(chare_post_receive(true));
        }
    }
}
