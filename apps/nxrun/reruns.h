/* A run that is made again. A process can make only one, so each has a child. Run 0 is the user's.
 * The others are silent, read the input that it read, and find its files as it found them, in
 * copies of their own: see nx/process/shadow.h. */
#ifndef NXRUN_RERUNS_H
#define NXRUN_RERUNS_H

#include <signal.h>
#include <sys/types.h>

#include "hypercube/run/config.h"

typedef struct {
    char *folder; /* private */
    off_t input_start;
    int input_record; /* of what run 0 read, unless that was a file; or -1 */
} nxrun_reruns;

/* Says why if it cannot, naming `option`. The process must have made no run. */
bool nxrun_reruns_open(nxrun_reruns *self, const char *option);
void nxrun_reruns_close(nxrun_reruns *self);

/* As fork. In the child, `config` has been fitted to run `number`. */
pid_t nxrun_reruns_fork(nxrun_reruns *self, int32_t number, hc_run_config *config);

/* The status of a run whose child has ended as `ending` says; a rerun's files go. If a signal
 * that nobody asked for ended run 0, it ends this process too. */
hc_status nxrun_reruns_finish(nxrun_reruns *self, int32_t number, int ending, bool is_stopping);

/* Waits for that one child, passes a stop on to it, and finishes it. */
hc_status nxrun_reruns_wait(nxrun_reruns *self, int32_t number, pid_t child,
                            const volatile sig_atomic_t *stop);

/* False if a run could not copy a file. Reruns then mean nothing. */
bool nxrun_reruns_are_sound(const nxrun_reruns *self);

/* A rerun may poll for ever, so it gets a limit: several times the first run's length, with every
 * message of a chain late, or with the nodes taking turns if there is no pool. */
hc_time nxrun_reruns_limit(const hc_run_config *rerun, hc_time first_end, int64_t messages);

#endif
