/* The ways in which a node ends. None ends another node, but for kill(0, ...). */
#ifndef NX_EXIT_H
#define NX_EXIT_H

#include "nx/process/process.h"

/* As exit. */
noreturn void nx_exit(int status);

/* Has a library's own call of exit end only the node that is running. */
void nx_exit_catch_libraries(void);

void nx_exit_discard(nx_process *process);

#endif
