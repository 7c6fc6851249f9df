/* The points at which handlers run: waits, and the meter's checks. */
#ifndef NX_WAITS_H
#define NX_WAITS_H

#include "nx/core/clock.h"
#include "nx/core/messages.h"

/* Waits until the ticket has landed. */
void nx_ticket_wait(int32_t id);

/* Waits, and then finishes. */
int32_t nx_message_wait(int32_t id, nx_envelope *envelope);

/* Waits until a selected message is pending. */
void nx_message_await(nx_envelope selection, nx_envelope *envelope);

/* A signal that the program takes ends it, even one of HC_NEVER.
 * Returns the time then left. */
hc_time nx_sleep(hc_time duration);

/* A meter check that found the budget spent. Runs due handlers, and lets the engine catch up. */
void nx_meter_expired(void);

#endif
