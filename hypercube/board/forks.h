/* Nodes that begin as a copy of the host's process.
 *
 * Only fork copies everything that a program can see. ZeroMQ does not survive it, so the host's
 * board stays the board of each copy, and relays its records over a pair of sockets. That board
 * outlives the host's program, until the last copy has ended. */
#ifndef HC_FORKS_H
#define HC_FORKS_H

#include "hypercube/wire/batch.h"

/* Makes a process for the node at `address`, and returns true in that process. If none can be
 * made, the node fails when it is first resumed. */
bool hc_forks_add(int32_t address);

/* Takes a reply if it is for a copy, and then returns true. The copies' answers are added to
 * `requests`, by the time that hc_forks_exchange has returned. */
bool hc_forks_relay(const hc_record *reply, const void *payload, hc_batch *requests);
void hc_forks_exchange(hc_batch *requests);

/* Ends every copy's process. */
void hc_forks_end(void);

/* For a copy: the next frame, which is valid until the next call; and its answer. */
hc_frame hc_fork_receive(void);
void hc_fork_send(hc_batch *requests);

#endif
