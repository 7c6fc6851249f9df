/* Further copies of a loaded program, made without the dynamic loader.
 *
 * dlopen looks through all that it has loaded, so thousands of copies would take quadratic time. A
 * replica maps the same file again, and takes its relocated words from an original that never runs.
 * The loader and the unwinder do not know of it. */
#ifndef HC_REPLICA_H
#define HC_REPLICA_H

#include <stdbool.h>
#include <stddef.h>

/* Whether the object can do without them: it has no thread-local variables or exceptions, and only
 * plain relocations. `original` is from dlopen with RTLD_NOW. */
bool hc_replica_is_possible(void *original);

/* Returns the base of `bytes` of addresses, which munmap frees; or null, with errno set. `file` is
 * the original's. */
char *hc_replica_create(void *original, int file, size_t bytes);

#endif
