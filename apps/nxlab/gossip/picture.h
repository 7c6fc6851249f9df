/* A run's messages on the machine, with a panel for each step. */
#ifndef LAB_GOSSIP_PICTURE_H
#define LAB_GOSSIP_PICTURE_H

#include <stdio.h>

#include "hypercube/trace/timeline.h"

enum {
    LAB_GOSSIP_MAX_DRAWN_ROUTERS = 512
};

/* Writes SVG, on one line. */
void lab_gossip_draw_steps(const hc_timeline *timeline, FILE *stream);

#endif
