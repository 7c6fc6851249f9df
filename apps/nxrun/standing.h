/* Where each node stood when a run stopped short. */
#ifndef NXRUN_STANDING_H
#define NXRUN_STANDING_H

#include "apps/nxrun/run.h"

/* Whether the address is in the cube, has had a program, or is a host that has messages. */
bool nxrun_takes_part(const nxrun_run *run, int32_t address);

/* Prints what each node waits for and what is pending there, or how it ended. */
void nxrun_tabulate_standing(const nxrun_run *run);

/* As "type 8 from node 1 (800 bytes)". The caller frees it. */
char *nxrun_describe_message(const hc_message *message);

#endif
