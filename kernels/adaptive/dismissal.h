/* The end of a run, on the server: adaptive_dismiss, and what follows it.
 *
 * A message to a node that is down is lost, so a worker that restarts after the dismissal needs
 * another. A node can restart for as long as any program runs, and so the server must end last.
 *
 * A dismissal may be lost, so it is sent again until there is a receipt. A receipt may be lost too,
 * and its sender has gone, so the server gives up in the end. */
#ifndef ADAPTIVE_DISMISSAL_H
#define ADAPTIVE_DISMISSAL_H

#include <stdbool.h>

/* Says that a worker may be down. Only then does the server spend the time to end last. */
void adaptive_expect_latecomers(void);

/* Says whether messages can be trusted, and in how many seconds a worker has answered a call. */
void adaptive_plan_dismissal(bool reliable, double round_trip);

#endif
