/* nxrun --check, on a node: what the NX calls and the runtime tell the checker.
 *
 * While the program holds an id, its buffer is watched (transfers.c). Loads and stores are seen
 * through the meter's probes (accesses.c) and by standing before library routines (libraries.c).
 * Nothing here takes virtual time, or touches the program's memory. Call these only if
 * nx_is_checked. */
#ifndef NX_CHECKER_H
#define NX_CHECKER_H

#include "nx/core/node.h"

static inline bool nx_is_checked(void)
{
    return __builtin_expect(hc_setup.checking != 0, false);
}

/* A table that goes before the others. */
extern const hc_import nx_checker_imports[];

/* After nx_processor_start; when the node exits with status 0; and when it is gone. */
void nx_checker_start(void);
void nx_checker_exit(void);
void nx_checker_discard(nx_node *node);

typedef enum {
    NX_READS,
    NX_WRITES,
    NX_MAY_WRITE /* as a receive, whose message may be shorter or empty */
} nx_use;

/* The current call is given this buffer. Marked cold, it would make all of a send cold too. */
void nx_checker_buffer(const void *buffer, int32_t bytes, nx_use use);

/* The program is given the id of this send or receive. */
void nx_checker_started(int32_t id, const void *buffer);

/* It has polled a ticket in vain; has cancelled or ignored it; has waited for it, and that has just
 * been closed; or has named an id that it does not hold. */
void nx_checker_polled(int32_t id);
void nx_checker_let_go(int32_t id);
void nx_checker_waited(int32_t id);
void nx_checker_unknown_id(int32_t id);

void nx_checker_free(const void *block, size_t bytes, const void *caller);

/* The current call is a global operation. All nodes must give the same `bytes` and `detail`. */
void nx_checker_global(int32_t bytes, uint64_t detail);

#endif
