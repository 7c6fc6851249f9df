/* Removes a temporary file or folder however this process ends, even by kill -9.
 *
 * A killed process can remove nothing, so a second one does it. The sweeper reads a pipe that only
 * this process holds open, and wakes when that is closed. */
#ifndef HC_SWEEPER_H
#define HC_SWEEPER_H

#include <stdbool.h>
#include <sys/types.h>

/* All zero is none. */
typedef struct {
    pid_t pid;
    int lifeline;
} hc_sweeper;

/* False, with errno, if no process can be started. */
bool hc_sweeper_start(hc_sweeper *self, const char *path);

/* Has the path removed now, and waits for that. Safe in a signal handler. */
void hc_sweeper_finish(hc_sweeper *self);

/* Ends the sweeper, and leaves the path alone. */
void hc_sweeper_dismiss(hc_sweeper *self);

#endif
