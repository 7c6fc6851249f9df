/* For a checked run: whether the nodes make the same global operations.
 *
 * No node can leave one before all have entered it, so only the latest need be kept. */
#ifndef HC_AGREEMENT_H
#define HC_AGREEMENT_H

#include "hypercube/run/result.h"

/* Takes an HC_WARN with HC_GLOBAL. */
void hc_agreement_join(hc_agreement *self, const hc_record *record, hc_executable *program,
                       const char *call);

/* A node has been killed, so the operation in hand may never end. */
void hc_agreement_abandon(hc_agreement *self);

#endif
