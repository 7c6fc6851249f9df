/* Passes edge rows between neighbouring strips. Node n + 1 has the strip above that of node n. */
#ifndef DIURNAL_HALO_H
#define DIURNAL_HALO_H

#include <stdbool.h>

#include "apps/diurnal/strip.h"

typedef struct halo halo;

/* `rows` must outlive it. */
halo *halo_create(strip *rows, int grid);
void halo_destroy(halo *self);

/* Starts to send each edge, unless its last message is still leaving. Never waits. */
void halo_offer(halo *self);

/* Takes the newest rows that have come. Never waits. Returns whether each neighbour has been
 * heard from since halo_settle: until then, a small residual would only show stale data. */
bool halo_refresh(halo *self);

/* Every node calls it at the end of a time step, to get its neighbours' last rows. */
void halo_settle(halo *self);

#endif
