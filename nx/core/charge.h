/* How library code that is not metered pays for the running node's time. */
#ifndef NX_CHARGE_H
#define NX_CHARGE_H

#include "hypercube/model/machine.h"

const hc_machine *nx_machine(void);

/* Charges computing that takes `picoseconds` at the machine's prices; the node's speed scales it.
 */
void nx_charge_work(double picoseconds);

/* So much has just been charged, and is about to be done. Lets other boards work meanwhile. */
void nx_announce_work(double picoseconds);

#endif
