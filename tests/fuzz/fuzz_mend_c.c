/* Links: apps/nxcc/mend/c_forms.c apps/nxcc/mend/c_macros.c apps/nxcc/mend/c_tokens.c */
#include <assert.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxcc/mend/c_forms.h"
#include "apps/nxcc/mend/c_macros.h"
#include "hypercube/support/memory.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The mender frees nothing, so these stand in for its allocators, and free all after each input. */
static void *held[1 << 22];
static size_t held_count;

static void *hold(void *memory)
{
    assert(memory && held_count < sizeof held / sizeof *held);
    return held[held_count++] = memory;
}

void *hc_allocate(size_t count, size_t item_bytes)
{
    return hold(calloc(count, item_bytes));
}

void *hc_grow(void *items, size_t count, size_t item_bytes)
{
    if (count & (count - 1)) {
        return items;
    }
    void *more = hc_allocate(count ? 2 * count : 1, item_bytes);
    return items ? memcpy(more, items, count * item_bytes) : more;
}

char *hc_format(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return hold(length < 0 ? NULL : text);
}

static const char DIAGNOSTICS[] =
    ":1:1: error: invalid storage class for function 'f'\n"
    ":2:1: error: static declaration of 'n' follows non-static declaration\n"
    ":3:1: error: initializer element is not constant\n"
    ":4:1: error: lvalue required as increment operand\n";

/* Any text is written as it was read, and no mend strays outside its tokens. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = hold(strndup((const char *)data, size));
    c_token *unit = c_tokens_read(text);
    const char *again = hold(c_tokens_write(unit));
    assert(strcmp(again, text) == 0);
    c_forms_mend(unit, DIAGNOSTICS, &(char *){hc_allocate(1, 1)});
    c_macros_respell(c_tokens_read(text), size % 2);
    while (held_count > 0) {
        free(held[--held_count]);
    }
    return 0;
}
