/* The owner of virtual time: a conservative discrete-event simulator of one cube and its host.
 *
 * Nodes run elsewhere. Each is running from its HC_RESUME until it submits HC_BLOCK or HC_EXIT,
 * and an event happens only when no running node can still produce an earlier one. Results
 * therefore do not depend on how requests are grouped, or on when hc_engine_advance is called. */
#ifndef HC_ENGINE_H
#define HC_ENGINE_H

#include "hypercube/engine/client.h"

hc_engine *hc_engine_create(const hc_engine_options *options, hc_engine_client client);
void hc_engine_destroy(hc_engine *self);

/* Starts a command at time 0 on a node, on the host, or on all nodes for HC_ANY. */
void hc_engine_start(hc_engine *self, int32_t address, const char *command, size_t bytes);

/* Takes a copy of a running node's request. False if it makes no sense, as from a broken board. */
bool hc_engine_submit(hc_engine *self, const hc_record *request, const void *payload);

/* Goes as far as is safe, and resumes the nodes that can run. After any outcome but HC_GOING
 * the accounts are final, and only the calls below may be made. */
hc_outcome hc_engine_advance(hc_engine *self);

/* Stops a run that is still going, where it has got to. */
void hc_engine_interrupt(hc_engine *self);

/* A host can change both. */
int32_t hc_engine_nodes(const hc_engine *self);
hc_topology hc_engine_topology(const hc_engine *self);

/* When the last node ended, or the run stopped. */
hc_time hc_engine_end(const hc_engine *self);

const hc_account *hc_engine_account(const hc_engine *self, int32_t address);

/* As hc_mailbox_list. */
hc_message **hc_engine_pending(const hc_engine *self, int32_t address, size_t *count);

#endif
