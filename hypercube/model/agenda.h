/* Events to come, in the one order in which they happen.
 *
 * Events at one time go by phase, then by the address of the node that caused them, then in the
 * order in which that node did. Nothing in that key depends on the host. */
#ifndef HC_AGENDA_H
#define HC_AGENDA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "hypercube/model/time.h"
#include "hypercube/support/blocks.h"

enum {
    HC_NOBODY = -1,
    HC_OPEN_CHAINS = 4
};

typedef enum {
    HC_PHASE_MACHINE, /* what the hardware does */
    HC_PHASE_REQUEST, /* what a node asks of it */
    HC_PHASE_LOOK     /* a node looks, and changes nothing */
} hc_phase;

/* How far the nodes that are running must have got before an event may happen. */
typedef enum {
    HC_GATE_LOOKAHEAD, /* too far to send anything earlier */
    HC_GATE_IN_ORDER,  /* to its time */
    HC_GATE_QUIET      /* all have stopped */
} hc_gate;

struct hc_event;
typedef void hc_happening(void *owner, struct hc_event *event, hc_time now);

/* Part of whatever the event is about, which finds itself again with HC_OWNER. */
typedef struct hc_event {
    hc_happening *happen;
    void *owner;
    int16_t touches[2]; /* nodes whose state it changes, or HC_NOBODY */
    hc_gate gate;
    /* The agenda's. */
    hc_time time;
    uint64_t order;
    struct hc_event *next; /* of its chain */
} hc_event;

static inline void hc_event_init(hc_event *self, hc_happening *happen, void *owner, hc_gate gate,
                                 int32_t touches, int32_t also_touches)
{
    self->happen = happen;
    self->owner = owner;
    self->touches[0] = (int16_t)touches;
    self->touches[1] = (int16_t)also_touches;
    self->gate = gate;
}

/* All zero is empty. */
typedef struct {
    hc_event **heads;
    size_t count;
    size_t capacity;
    hc_time latest;                  /* of the events taken so far */
    hc_event *tails[HC_OPEN_CHAINS]; /* of the chains that may grow, or null */
    hc_blocks blocks;
} hc_agenda;

static inline uint64_t hc_order(hc_phase phase, int32_t address, uint64_t serial)
{
    return (uint64_t)phase << 62 | (uint64_t)address << 48 | serial;
}

void hc_agenda_free(hc_agenda *self);

/* An event is on the agenda once at most, and must stay as it is until it happens.
 * This is for one that can affect several nodes, and so must not lie in the past. */
void hc_agenda_add(hc_agenda *self, hc_event *event, hc_time time, uint64_t order);

/* For an event of one node, whose clock may be behind the others' by the lookahead. */
void hc_agenda_add_local(hc_agenda *self, hc_event *event, hc_time time, uint64_t order);

/* As hc_agenda_add_local, for a timer. It may be set again before it goes off, and then does twice.
 */
void hc_agenda_set_timer(hc_agenda *self, hc_event *timer, hc_time time, uint64_t order);

/* Null if there is none. Valid until the agenda changes. */
const hc_event *hc_agenda_first(const hc_agenda *self);

/* Searches every event. */
bool hc_agenda_has_phase(const hc_agenda *self, hc_phase phase);

/* Removes the first event and makes it happen. */
void hc_agenda_step(hc_agenda *self);

#endif
