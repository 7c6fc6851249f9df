/* Turns a node's crash into the end of that node alone. */
#ifndef HC_CRASH_H
#define HC_CRASH_H

/* Installs handlers for the signals of a crash. One outside any node takes its usual course. */
void hc_crash_catch(void);

#endif
