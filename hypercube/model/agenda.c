#include "hypercube/model/agenda.h"

#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

#include "hypercube/support/memory.h"

static bool precedes(const hc_appointment *a, const hc_appointment *b)
{
    return a->time < b->time + (a->order < b->order);
}

/* To load a structure whole, just after its members were stored, stalls the processor. */
static void put(hc_appointment *place, const hc_appointment *entry)
{
    place->time = entry->time;
    place->order = entry->order;
    place->event = entry->event;
}

static inline void rise(hc_appointment *heap, size_t hole, hc_appointment entry)
{
    while (hole > 0 && precedes(&entry, &heap[(hole - 1) / 2])) {
        put(&heap[hole], &heap[(hole - 1) / 2]);
        hole = (hole - 1) / 2;
    }
    put(&heap[hole], &entry);
}

void hc_agenda_free(hc_agenda *self)
{
    free(self->heap);
}

void hc_agenda_add(hc_agenda *self, hc_event *event, hc_time time, uint64_t order)
{
    assert(time >= self->latest);
    hc_agenda_add_local(self, event, time, order);
}

void hc_agenda_add_local(hc_agenda *self, hc_event *event, hc_time time, uint64_t order)
{
    if (self->count == self->capacity) {
        self->capacity = 2 * self->capacity + 64;
        self->heap = hc_reallocate(self->heap, self->capacity, sizeof *self->heap);
    }
    rise(self->heap, self->count++, (hc_appointment){time, order, event});
}

const hc_appointment *hc_agenda_first(const hc_agenda *self)
{
    return self->count ? self->heap : NULL;
}

bool hc_agenda_has_phase(const hc_agenda *self, hc_phase phase)
{
    for (size_t i = 0; i < self->count; i++) {
        if (self->heap[i].order >> 62 == phase) {
            return true;
        }
    }
    return false;
}

void hc_agenda_step(hc_agenda *self)
{
    hc_appointment *heap = self->heap;
    hc_appointment first = heap[0];
    size_t count = --self->count;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += precedes(&heap[child + 1], &heap[child]);
        put(&heap[hole], &heap[child]);
        hole = child;
    }
    rise(heap, hole, heap[count]);
    self->latest = hc_later(self->latest, first.time);
    first.event->happen(first.event->owner, first.event, first.time);
}
