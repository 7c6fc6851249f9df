/* Makes a function pay for its work, and lets it be interrupted.
 *
 * The function adds the cost of each stretch of statements to a local variable, `spent`. It
 * settles, by taking that from nx_meter_budget, before it calls or returns. Each back edge, and
 * the entry of a function that calls, has a check:
 *
 *     if (spent >= nx_meter_budget) { settle; nx_meter_expired(); }
 *
 * To the optimiser that call may change any shared variable, so a loop that waits for a handler
 * to set a flag reads the flag again.
 *
 * What loads and stores cost beyond a hit in the cache is added too: see probes.h and sweeps.h. */
#ifndef NX_METER_METER_H
#define NX_METER_METER_H

#include "nx/meter/gcc.h"

namespace nx
{

void meter_function(function *body);

} // namespace nx

#endif
