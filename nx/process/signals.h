/* Process ids, signals and timers. */
#ifndef NX_SIGNALS_H
#define NX_SIGNALS_H

#include <stdint.h>
#include <sys/types.h>

/* What getpid gives at that address. */
pid_t nx_pid_of(int32_t address);

#endif
