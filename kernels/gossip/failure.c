#include "kernels/gossip/failure.h"

#include <cube.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PAGE_BYTES = 4096
};

void gossip_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "node %ld: gossip: ", mynode());
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void *gossip_present(void *memory)
{
    if (!memory) {
        gossip_fail("out of memory");
    }
    return memory;
}

void *gossip_pages(long bytes)
{
    return gossip_present(aligned_alloc(PAGE_BYTES, ((size_t)bytes | (PAGE_BYTES - 1)) + 1));
}
