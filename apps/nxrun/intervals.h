/* --stats-interval: the traffic of each stretch of virtual time, for a program that has phases. */
#ifndef NXRUN_INTERVALS_H
#define NXRUN_INTERVALS_H

#include <jansson.h>

#include "hypercube/engine/engine.h"

/* The observer lasts for the life of the process. */
const hc_observer *nxrun_intervals_observer(hc_time length);

/* A row for each interval, up to the last that had any traffic. */
json_t *nxrun_intervals_rows(const hc_observer *observer);

#endif
