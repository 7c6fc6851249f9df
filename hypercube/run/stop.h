/* Signals that ask a run to stop. It has a second in which to end its boards and its trace. */
#ifndef HC_STOP_H
#define HC_STOP_H

#include <signal.h>

/* Catches them. The result, which is for hc_run, is 0 until one comes and then its number. */
const volatile sig_atomic_t *hc_stop_catch(void);

/* Ends the process by the signal, if one has come. */
void hc_stop_obey(void);

/* Undoes hc_stop_catch, in a process that has been forked. */
void hc_stop_release(void);

#endif
