/* Most events come a fixed time after the one that causes them, and so are added in nearly the
 * order in which they happen. An event therefore joins the end of a chain that it can follow, and
 * only the chains' heads are in a heap, which stays small however large the cube is. */
#include "hypercube/model/agenda.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

#include "hypercube/support/hints.h"
#include "hypercube/support/memory.h"

static bool precedes(const hc_event *a, const hc_event *b)
{
    /* The first needs no branch, but more registers than an i386 has. */
    if (sizeof(void *) == sizeof(hc_time)) {
        return a->time < b->time + (a->order < b->order);
    }
    return a->time == b->time ? a->order < b->order : a->time < b->time;
}

void hc_agenda_free(hc_agenda *self)
{
    free(self->heads);
    hc_blocks_clear(&self->blocks);
}

void hc_agenda_add(hc_agenda *self, hc_event *event, hc_time time, uint64_t order)
{
    assert(time >= self->latest);
    hc_agenda_add_local(self, event, time, order);
}

HC_APART static void start_chain(hc_agenda *self, hc_event *head)
{
    if (self->count == self->capacity) {
        self->capacity = 2 * self->capacity + 64;
        self->heads = hc_reallocate(self->heads, self->capacity, sizeof(hc_event *));
    }
    size_t hole = self->count++;
    for (; hole > 0 && precedes(head, self->heads[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        self->heads[hole] = self->heads[(hole - 1) / 2];
    }
    self->heads[hole] = head;
}

void hc_agenda_add_local(hc_agenda *self, hc_event *event, hc_time time, uint64_t order)
{
    event->time = time;
    event->order = order;
    event->next = NULL;
    hc_event **tail = self->tails;
    for (; *tail && precedes(event, *tail); tail++) {
        if (tail == &self->tails[HC_OPEN_CHAINS - 1]) {
            *tail = NULL;
            break;
        }
    }
    if (*tail) {
        (*tail)->next = event;
    } else {
        start_chain(self, event);
    }
    *tail = event;
}

typedef struct {
    hc_event event;
    hc_event *timer;
} setting;

static void on_setting(void *owner, hc_event *event, hc_time now)
{
    hc_agenda *self = owner;
    hc_event *timer = ((setting *)event)->timer;
    hc_blocks_give(&self->blocks, event, sizeof(setting));
    timer->happen(timer->owner, timer, now);
}

void hc_agenda_set_timer(hc_agenda *self, hc_event *timer, hc_time time, uint64_t order)
{
    setting *added = hc_blocks_take(&self->blocks, sizeof *added);
    added->timer = timer;
    hc_event_init(&added->event, on_setting, self, timer->gate, timer->touches[0],
                  timer->touches[1]);
    hc_agenda_add_local(self, &added->event, time, order);
}

const hc_event *hc_agenda_first(const hc_agenda *self)
{
    return self->count ? self->heads[0] : NULL;
}

bool hc_agenda_has_phase(const hc_agenda *self, hc_phase phase)
{
    for (size_t i = 0; i < self->count; i++) {
        for (const hc_event *each = self->heads[i]; each; each = each->next) {
            if (each->order >> 62 == phase) {
                return true;
            }
        }
    }
    return false;
}

static void replace_first(hc_agenda *self, hc_event *head)
{
    hc_event **heads = self->heads;
    size_t hole = 0;
    for (size_t child = 1; child < self->count; child = 2 * hole + 1) {
        if (child + 1 < self->count) {
            child += precedes(heads[child + 1], heads[child]);
        }
        if (!precedes(heads[child], head)) {
            break;
        }
        heads[hole] = heads[child];
        hole = child;
    }
    heads[hole] = head;
}

void hc_agenda_step(hc_agenda *self)
{
    hc_event *first = self->heads[0];
    hc_time time = first->time;
    hc_event *next = first->next;
    if (!next) {
        for (size_t i = 0; i < HC_OPEN_CHAINS; i++) {
            self->tails[i] = self->tails[i] == first ? NULL : self->tails[i];
        }
        next = self->heads[--self->count];
    }
    replace_first(self, next);
    self->latest = hc_later(self->latest, time);
    first->happen(first->owner, first, time);
}
