/* Links: apps/nxcc/mend/c_forms.c apps/nxcc/mend/c_macros.c apps/nxcc/mend/c_tokens.c apps/nxcc/mend/cxx_forms.c tests/fuzz/held.c */
#include <assert.h>
#include <stdint.h>
#include <string.h>

#include "apps/nxcc/mend/c_forms.h"
#include "apps/nxcc/mend/c_macros.h"
#include "apps/nxcc/mend/cxx_forms.h"
#include "hypercube/support/memory.h"
#include "tests/fuzz/held.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char DIAGNOSTICS[] =
    ":1:1: error: invalid storage class for function 'f'\n"
    ":2:1: error: static declaration of 'n' follows non-static declaration\n"
    ":3:1: error: initializer element is not constant\n"
    ":4:1: error: lvalue required as increment operand\n"
    ":5:1: error: conflicting types for 'f'\n"
    ":6:1: error: argument 'n' doesn't match prototype\n";

/* Any text is written as it was read, and no mend strays outside its tokens. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = hold(strndup((const char *)data, size));
    c_token *unit = c_tokens_read(text);
    const char *again = hold(c_tokens_write(unit));
    assert(strcmp(again, text) == 0);
    c_forms_mend(unit, DIAGNOSTICS, &(char *){hc_allocate(1, 1)});
    cxx_forms_mend(c_tokens_read(text));
    c_macros_respell(c_tokens_read(text), size % 2);
    free_held();
    return 0;
}
