/* Read-only data, which goes from node 0 to every other node before any seed does. */
#ifndef CHARE_READONLY_H
#define CHARE_READONLY_H

#include "kernels/chare/chare_data.h"

/* On node 0, before the main chare starts. chare_share works from then until the broadcast. */
void chare_readonly_open(void);

void chare_readonly_broadcast(const chare_program *program);
void chare_readonly_receive(const chare_program *program);

#endif
