/* Most events come a fixed time after the one that causes them, and so are added in nearly the
 * order in which they happen. An event therefore joins the end of a chain that it can follow, and
 * only the chains' heads are in a heap, which stays small however large the cube is. */
#include "hypercube/model/agenda.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

#include "hypercube/support/hints.h"
#include "hypercube/support/memory.h"

static bool precedes(const hc_appointment *a, const hc_appointment *b)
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

HC_APART static void start_chain(hc_agenda *self, hc_appointment *head)
{
    if (self->count == self->capacity) {
        self->capacity = 2 * self->capacity + 64;
        self->heads = hc_reallocate(self->heads, self->capacity, sizeof(hc_appointment *));
    }
    size_t hole = self->count++;
    for (; hole > 0 && precedes(head, self->heads[(hole - 1) / 2]); hole = (hole - 1) / 2) {
        self->heads[hole] = self->heads[(hole - 1) / 2];
    }
    self->heads[hole] = head;
}

void hc_agenda_add_local(hc_agenda *self, hc_event *event, hc_time time, uint64_t order)
{
    hc_appointment *added = hc_blocks_take(&self->blocks, sizeof *added);
    *added = (hc_appointment){time, order, event, NULL};
    hc_appointment **tail = self->tails;
    for (; *tail && precedes(added, *tail); tail++) {
        if (tail == &self->tails[HC_OPEN_CHAINS - 1]) {
            *tail = NULL;
            break;
        }
    }
    if (*tail) {
        (*tail)->next = added;
    } else {
        start_chain(self, added);
    }
    *tail = added;
}

const hc_appointment *hc_agenda_first(const hc_agenda *self)
{
    return self->count ? self->heads[0] : NULL;
}

bool hc_agenda_has_phase(const hc_agenda *self, hc_phase phase)
{
    for (size_t i = 0; i < self->count; i++) {
        for (const hc_appointment *each = self->heads[i]; each; each = each->next) {
            if (each->order >> 62 == phase) {
                return true;
            }
        }
    }
    return false;
}

static void replace_first(hc_agenda *self, hc_appointment *head)
{
    hc_appointment **heads = self->heads;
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
    hc_appointment *first = self->heads[0];
    hc_event *event = first->event;
    hc_time time = first->time;
    hc_appointment *next = first->next;
    if (next) {
        __builtin_prefetch(next->event);
    } else {
        for (size_t i = 0; i < HC_OPEN_CHAINS; i++) {
            self->tails[i] = self->tails[i] == first ? NULL : self->tails[i];
        }
        next = self->heads[--self->count];
    }
    replace_first(self, next);
    hc_blocks_give(&self->blocks, first, sizeof *first);
    self->latest = hc_later(self->latest, time);
    event->happen(event->owner, event, time);
}
