/* The processes of boards, by board number. Each dies if nxrun does. */
#ifndef HC_CHILDREN_H
#define HC_CHILDREN_H

#include <stdint.h>
#include <sys/types.h>

#include "hypercube/run/executable.h"
#include "hypercube/wire/backplane.h"

typedef struct hc_children hc_children;

/* A process can have only one, since it takes SIGCHLD.
 * Also raises the limit on open files as far as it goes, which packed nodes need too. */
hc_children *hc_children_create(void);

/* Waits for every process to end. */
void hc_children_destroy(hc_children *self);

/* Numbers are given in rising order. The board joins at `endpoint`, or if that is null by `plug`.
 */
bool hc_children_start(hc_children *self, const char *endpoint, hc_plug plug, uint32_t number,
                       const hc_executable *program, bool under_gdb, hc_error *error);

/* As fork, for a board that is made out of this process. */
pid_t hc_children_fork(hc_children *self, uint32_t number);

void hc_children_kill(hc_children *self, uint32_t number);

/* It can be read when a process has ended. */
int hc_children_descriptor(void);

/* False if none has ended. `how` continues "the process ...". */
bool hc_children_reap(hc_children *self, uint32_t *number, hc_error *how);

#endif
