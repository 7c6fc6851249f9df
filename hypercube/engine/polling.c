/* Polls that nothing can satisfy.
 *
 * A polling node may be counting, and about to give up. So unlike a deadlock, this ends nothing. */
#include "hypercube/engine/state.h"

/* One node polls at little cost to the user, and so is given longer. */
#define PATIENCE_WITH_ONE (10 * HC_SECOND)

static bool is_polling(const hc_node_slot *node, hc_time now)
{
    return node->state != HC_NODE_EMPTY && node->polling && node->polling->life == node->life &&
           now <= node->polls_until;
}

static bool is_stuck(const hc_node_slot *node, hc_time now)
{
    const hc_record *block = &node->account.block;
    return node->state == HC_NODE_EMPTY ||
           (node->state == HC_NODE_BLOCKED && block->time <= now && block->value == HC_NEVER);
}

/* 0 if anything else is going on. */
static int32_t count_pollers(const hc_engine *self, hc_time now)
{
    int32_t count = 0;
    for (const hc_node_slot *node = self->nodes; node <= &self->nodes[HC_HOST]; node++) {
        if (is_polling(node, now)) {
            count++;
        } else if (!is_stuck(node, now)) {
            return 0;
        }
    }
    return hc_agenda_has_phase(&self->agenda, HC_PHASE_MACHINE) ? 0 : count;
}

static void keep_notice(hc_engine *self, hc_request *notice, hc_time now)
{
    hc_node_slot *node = &self->nodes[notice->record.node];
    hc_time previous = notice->record.value;
    if (node->polling) {
        previous = hc_later(previous, node->polling->record.time);
        hc_request_release(self, node->polling);
    }
    notice->users++;
    node->polling = notice;
    node->polls_until = now + (now - hc_earlier(hc_later(previous, 0), now)) / 4 * 5;
}

void hc_act_polling(hc_engine *self, hc_request *request, hc_time now)
{
    keep_notice(self, request, now);
    int32_t count = self->has_noted_polling ? 0 : count_pollers(self, now);
    if (!count || (count == 1 && request->record.value > now - PATIENCE_WITH_ONE)) {
        return;
    }
    self->has_noted_polling = true;
    for (hc_node_slot *node = self->nodes; node <= &self->nodes[HC_HOST]; node++) {
        if (is_polling(node, now)) {
            node->polling->record.length = count;
            self->client.hear(self->client.context, &node->polling->record, node->polling->payload);
        }
    }
}
