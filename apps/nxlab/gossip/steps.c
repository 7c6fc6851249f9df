#include "apps/nxlab/gossip/steps.h"

#include <stdlib.h>

#include "hypercube/support/memory.h"

/* How far the walk has come on one node. Messages count from 1, and 0 is none. */
typedef struct {
    size_t span;
    size_t arrival;
    int step;
    bool has_news;    /* data has come since its step began */
    bool has_readies; /* so one receive before a send may be of an empty message */
} sender;

typedef struct {
    const hc_timeline *timeline;
    int *steps;
    size_t *next_arrival; /* at the same node */
    sender *senders;
} walk;

static bool ends_a_wait(const hc_timeline_lane *lane, int64_t time)
{
    size_t count = hc_timeline_spans_before(lane, time);
    return count > 0 && lane->spans[count - 1].activity == HC_IS_WAITING &&
           lane->spans[count - 1].end == time;
}

/* A receive that directly follows a send is only being posted. */
static int step_of(const walk *self, const hc_timeline_message *message)
{
    const hc_timeline_lane *lane = &self->timeline->lanes[message->relay];
    sender *node = &self->senders[message->relay];
    bool is_relayed = message->relay != message->from;
    int step = node->step ? node->step : 1;
    int waits = 0;
    for (; node->arrival; node->arrival = self->next_arrival[node->arrival]) {
        const hc_timeline_message *came = &self->timeline->messages[node->arrival - 1];
        if (came->arrived > (is_relayed ? message->set_out : message->sent)) {
            break;
        }
        bool woke = is_relayed || ends_a_wait(lane, came->arrived);
        int after = self->steps[node->arrival - 1] + 1;
        step = woke && after > step ? after : step;
        waits -= woke && came->bytes == 0;
        node->has_news = node->has_news || came->bytes > 0;
        node->has_readies = node->has_readies || came->bytes == 0;
    }
    int receives = 0;
    for (; node->span < lane->count && lane->spans[node->span].begin < message->sent;
         node->span++) {
        const hc_timeline_span *span = &lane->spans[node->span];
        waits += span->activity == HC_IS_WAITING || span->activity == HC_IS_POLLING;
        receives += span->activity == HC_IS_RECEIVING && node->span > 0 &&
                    span[-1].activity != HC_IS_SENDING;
    }
    step += step == node->step && (waits > 0 || (receives > node->has_readies && node->has_news));
    node->has_news = node->has_news && step == node->step;
    return node->step = step;
}

/* A broadcast's copies share their time of sending, and come in order of arrival. */
static int by_sending(const void *one, const void *other, void *messages)
{
    size_t first = *(const size_t *)one;
    size_t second = *(const size_t *)other;
    const hc_timeline_message *all = messages;
    return all[first].sent != all[second].sent ? (all[first].sent < all[second].sent ? -1 : 1)
                                               : (first > second) - (first < second);
}

int *lab_gossip_find_steps(const hc_timeline *timeline, int *step_count)
{
    size_t count = timeline->message_count;
    size_t *order = hc_allocate(count + 1, sizeof *order);
    walk self = {timeline, hc_allocate(count + 1, sizeof(int)),
                 hc_allocate(count + 1, sizeof(size_t)), hc_allocate(HC_HOST + 1, sizeof(sender))};
    for (size_t i = count; i > 0; i--) {
        sender *receiver = &self.senders[timeline->messages[i - 1].to];
        self.next_arrival[i] = receiver->arrival;
        receiver->arrival = i;
        order[i - 1] = i - 1;
    }
    qsort_r(order, count, sizeof *order, by_sending, timeline->messages);
    *step_count = 0;
    for (const size_t *i = order; i < order + count; i++) {
        self.steps[*i] = timeline->messages[*i].bytes ? step_of(&self, &timeline->messages[*i]) : 0;
        *step_count = self.steps[*i] > *step_count ? self.steps[*i] : *step_count;
    }
    free(self.senders);
    free(self.next_arrival);
    free(order);
    return self.steps;
}
