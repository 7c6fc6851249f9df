/* How nxlab ends. By whatever way, signals included, it first ends its children and removes its
 * scratch folder. So any part of nxlab may give up where it stands. */
#ifndef LAB_EXIT_H
#define LAB_EXIT_H

#include <signal.h>
#include <stddef.h>
#include <sys/types.h>

enum {
    LAB_MAX_CHILDREN = 256
};

/* Call it once, first. */
void lab_exit_install(void);

/* Print "nxlab: ..." and exit: with status 2 for bad usage or input, 1 for anything else. */
__attribute__((format(printf, 1, 2))) _Noreturn void lab_refuse(const char *format, ...);
__attribute__((format(printf, 1, 2))) _Noreturn void lab_fail(const char *format, ...);

/* Flushes standard output. A failure is reported at the end, with status 1, so that a closed pipe
 * does not cost the user the files of --out too. */
void lab_flush(void);

/* Blocks every signal, for a step that must not be cut short. Returns the mask to restore. */
sigset_t lab_hold_signals(void);

/* Says which child is running in a slot below LAB_MAX_CHILDREN; 0 for none. */
void lab_exit_watch(size_t slot, pid_t child);

/* Names the one folder to remove at the end. `folder` must last. */
void lab_exit_remove(const char *folder);

#endif
