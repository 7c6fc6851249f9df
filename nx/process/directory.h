/* Each node's working directory.
 *
 * The process goes to that of a packed node only when the node names a file, and comes back
 * before anything else runs. So a switch between nodes usually costs no system call. */
#ifndef NX_DIRECTORY_H
#define NX_DIRECTORY_H

#include "nx/process/process.h"

/* Until the running node is next switched away from, paths start from its directory. */
void nx_directory_enter(void);
void nx_directory_leave(void);

/* As chdir, for a node that has entered its directory. */
int nx_directory_change(const char *path);

void nx_directory_discard(nx_process *process);

#endif
