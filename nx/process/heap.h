/* malloc and its kin, on the node's own heap. */
#ifndef NX_HEAP_H
#define NX_HEAP_H

#include <stddef.h>

void *nx_libc_malloc(size_t n);

/* Warn if the node has outgrown the machine's memory, and if it has written past a block. */
void nx_heap_check_size(void);
void nx_heap_check_blocks(void);

#endif
