/* The end of a run, on the server: adaptive_dismiss, and what follows it.
 *
 * A message to a node that is down is lost, so a worker that restarts after the dismissal needs
 * another. A node can restart for as long as any program runs, and so the server must end last. */
#ifndef ADAPTIVE_DISMISSAL_H
#define ADAPTIVE_DISMISSAL_H

/* Says that a worker may be down. Only then does the server spend the time to end last. */
void adaptive_expect_latecomers(void);

#endif
