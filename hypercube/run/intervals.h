/* The traffic of each stretch of virtual time, for a program that has phases. */
#ifndef HC_INTERVALS_H
#define HC_INTERVALS_H

#include "hypercube/engine/engine.h"

typedef struct {
    int64_t messages;
    double channel_wait_seconds;
    double own_port_wait_seconds;
} hc_interval;

typedef struct {
    hc_time length;
    hc_interval *all; /* null if none were asked for */
    int64_t count;    /* up to the last that had any traffic */
} hc_intervals;

/* Starts `self`, and gives what fills it in. */
hc_observer hc_intervals_start(hc_intervals *self, hc_time length);

#endif
