/* The environment, and what else a program can ask about its surroundings. */
#ifndef NX_SETTINGS_H
#define NX_SETTINGS_H

#include "nx/process/process.h"

/* Keeps the host's time zone and language from every node of this process. */
void nx_settings_fix(void);

/* Gives the running node its environment and its ptype. */
void nx_settings_start(void);

char **nx_environment(void);

void nx_settings_discard(nx_process *process);

#endif
