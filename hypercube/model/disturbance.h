/* What a fault script and a seed do to messages and to nodes' speeds. */
#ifndef HC_DISTURBANCE_H
#define HC_DISTURBANCE_H

#include <stdbool.h>

#include "hypercube/model/faults.h"

/* All zero disturbs nothing. */
typedef struct {
    hc_faults faults;
    uint64_t seed;
    hc_time jitter;      /* every message is late by up to this */
    double speed_spread; /* every node is faster or slower by up to this share */
} hc_disturbance;

typedef struct {
    hc_time lateness;
    bool may_be_overtaken;
    bool lost;
} hc_fate;

/* `serial` counts the sender's messages. Scripts do not apply where `type` is negative. */
hc_fate hc_disturbance_fate(const hc_disturbance *self, int32_t sender, int32_t receiver,
                            int32_t type, uint64_t serial);

/* The factor on the speed of the node at `address`. */
double hc_disturbance_speed(const hc_disturbance *self, int32_t address);

#endif
