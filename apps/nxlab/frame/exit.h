/* How nxlab ends. By whatever way, signals included, it first ends its children and removes its
 * scratch files. So any part of nxlab may give up where it stands. */
#ifndef LAB_EXIT_H
#define LAB_EXIT_H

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

/* A path in a private folder, for a file that is removed at the end. It lasts until then. */
__attribute__((format(printf, 1, 2))) const char *lab_scratch(const char *format, ...);

/* Says which child is running in a slot below LAB_MAX_CHILDREN; 0 for none. */
void lab_exit_watch(size_t slot, pid_t child);

#endif
