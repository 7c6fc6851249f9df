/* --gdb: a board's process, run under gdb. */
#ifndef HC_DEBUGGER_H
#define HC_DEBUGGER_H

#include <sys/types.h>

/* Call it before the run. gdb is to have the terminal, or standard input if there is none, so the
 * program loses its standard input if that is the same. Ctrl-C becomes gdb's alone. */
void hc_debugger_prepare(void);

/* As posix_spawn, for a board's command. */
int hc_debugger_spawn(pid_t *pid, char *const *board);

#endif
