/* The kernel's share of the command line. */
#ifndef CHARE_OPTIONS_H
#define CHARE_OPTIONS_H

#include "kernels/chare/balancer.h"
#include "kernels/chare/chare_data.h"

typedef struct {
    const chare_balancer *balancer;
    bool statistics;
} chare_options;

/* Removes the options that it knows, up to any "--". If one is wrong, node 0 says so. */
bool chare_options_take(chare_options *self, chare_arguments *arguments);

#endif
