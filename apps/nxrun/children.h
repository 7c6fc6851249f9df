/* The processes of boards, by board number. Each dies if nxrun does. */
#ifndef NXRUN_CHILDREN_H
#define NXRUN_CHILDREN_H

#include <stdint.h>

#include "apps/nxrun/program.h"

typedef struct nxrun_children nxrun_children;

/* A process can have only one, since it takes SIGCHLD.
 * Also raises the limit on open files as far as it goes, which packed nodes need too. */
nxrun_children *nxrun_children_create(void);

/* Waits for every process to end. */
void nxrun_children_destroy(nxrun_children *self);

/* Numbers are given in rising order. */
bool nxrun_children_start(nxrun_children *self, const char *endpoint, uint32_t number,
                          const nxrun_program *program, bool under_gdb, hc_error *error);

void nxrun_children_kill(nxrun_children *self, uint32_t number);

/* It can be read when a process has ended. */
int nxrun_children_descriptor(void);

/* False if none has ended. `how` continues "the process ...". */
bool nxrun_children_reap(nxrun_children *self, uint32_t *number, hc_error *how);

#endif
