/* One run: a configuration in, a result out.
 *
 *     hc_run_config config = hc_run_defaults();
 *     hc_run_load_machine(&config, "ipsc860", NULL, &error);
 *     hc_run_add_load(&config, HC_ANY, false, "./solve");
 *     hc_result *result = hc_run(&config, NULL, &error);
 *
 * A board takes over the process's signals for crashes, so a process can make one run: fork for
 * each of several. Leave by _exit afterwards, since exit would unload every copy of the program. */
#ifndef HC_RUN_H
#define HC_RUN_H

#include <signal.h>

#include "hypercube/run/config.h"

/* Runs the programs until they end or `*stop`, if there is one, is set. No board's process
 * outlives the call. The result lasts as long as the process. It is
 * null, with nothing run, if a program cannot be started. */
hc_result *hc_run(const hc_run_config *config, const volatile sig_atomic_t *stop, hc_error *error);

#endif
