/* Turns a node's crash into the end of that node alone. */
#ifndef HC_CRASH_H
#define HC_CRASH_H

#include <signal.h>
#include <stdbool.h>

/* Installs handlers for the signals of a crash. One outside any node takes its usual course. */
void hc_crash_catch(void);

/* Whether `action` is one of those handlers. */
bool hc_crash_is_catcher(sighandler_t action);

/* Installs the handler again, if this is such a signal and has been given its default action. */
void hc_crash_catch_again(int signal_number);

/* Makes the innermost call in the running node's own code its site, by a walk of its stack. */
void hc_crash_find_call(void);

/* A packed node's own handler for a crash is the process's from that crash until this is called,
 * which must be before another node runs. */
void hc_crash_take_back(void);
extern int hc_crash_lent __attribute__((visibility("hidden"))); /* the signal, or 0 */

#endif
