#include "hypercube/support/memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void *checked(void *memory)
{
    if (!memory) {
        dprintf(STDERR_FILENO, "%s: out of memory%s\n", program_invocation_short_name,
                sizeof memory == 4 ? " in a 32-bit process; add --boards" : "");
        _exit(1);
    }
    return memory;
}

void *hc_allocate(size_t count, size_t item_bytes)
{
    return checked(calloc(count ? count : 1, item_bytes ? item_bytes : 1));
}

void *hc_reallocate(void *items, size_t count, size_t item_bytes)
{
    return checked(reallocarray(items, count ? count : 1, item_bytes ? item_bytes : 1));
}

void *hc_grow(void *items, size_t count, size_t item_bytes)
{
    return count & (count - 1) ? items : hc_reallocate(items, 2 * count, item_bytes);
}

char *hc_vformat(const char *format, va_list arguments)
{
    char *text = NULL;
    return checked(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *hc_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = hc_vformat(format, arguments);
    va_end(arguments);
    return text;
}
