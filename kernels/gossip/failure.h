/* How the library ends a node that cannot go on, and memory that it cannot do without. */
#ifndef GOSSIP_FAILURE_H
#define GOSSIP_FAILURE_H

/* Prints the node and the cause, and exits with status 1. */
__attribute__((format(printf, 1, 2))) _Noreturn void gossip_fail(const char *format, ...);

/* Takes what malloc gave, and fails if it is null. */
void *gossip_present(void *memory);

/* As malloc, from the start of a page: where it falls in the cache then owes nothing to what was
 * allocated before. */
void *gossip_pages(long bytes);

#endif
