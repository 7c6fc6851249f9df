/* The processes of boards, by board number. Each dies if nxrun does. */
#ifndef HC_CHILDREN_H
#define HC_CHILDREN_H

#include <stdint.h>

#include "hypercube/run/executable.h"

typedef struct hc_children hc_children;

/* A process can have only one, since it takes SIGCHLD.
 * Also raises the limit on open files as far as it goes, which packed nodes need too. */
hc_children *hc_children_create(void);

/* Waits for every process to end. */
void hc_children_destroy(hc_children *self);

/* Numbers are given in rising order. */
bool hc_children_start(hc_children *self, const char *endpoint, uint32_t number,
                       const hc_executable *program, bool under_gdb, hc_error *error);

void hc_children_kill(hc_children *self, uint32_t number);

/* It can be read when a process has ended. */
int hc_children_descriptor(void);

/* False if none has ended. `how` continues "the process ...". */
bool hc_children_reap(hc_children *self, uint32_t *number, hc_error *how);

#endif
