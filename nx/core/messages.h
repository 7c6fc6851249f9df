/* Sending and receiving, beneath NX's names and checks. Envelopes here are valid. */
#ifndef NX_MESSAGES_H
#define NX_MESSAGES_H

#include "nx/core/tickets.h"

/* Call it before a program can change how numbers are rounded. */
void nx_messages_init(void);

/* Charges what the processor spends to reach another node. That is at least the lookahead. */
void nx_spend_on_sending(void);

/* Both start the transfer and return a ticket. `flags` is HC_INTERRUPTS or 0. */
int32_t nx_message_send(nx_envelope envelope, const void *buffer, uint16_t flags);
int32_t nx_message_post(nx_envelope selection, void *buffer, uint16_t flags);

/* Refuses a landed receive whose message was longer than its buffer. */
bool nx_message_fits(const nx_ticket *ticket);

/* Pays for a landed ticket, gives its envelope, and closes it. Refuses a message that was longer
 * than its buffer; otherwise returns its length. */
int32_t nx_message_finish(int32_t id, nx_envelope *envelope);

/* Whether a selected message is pending; if so, gives its envelope. Takes no time. */
bool nx_message_probe(nx_envelope selection, nx_envelope *envelope);

#endif
