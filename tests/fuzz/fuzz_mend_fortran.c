/* Links: apps/nxcc/mend/fortran_*.c apps/nxcc/words.c nx/libc/table.c tests/fuzz/held.c */
#include <assert.h>
#include <stdint.h>
#include <string.h>

#include "apps/nxcc/mend/fortran_forms.h"
#include "hypercube/support/memory.h"
#include "tests/fuzz/held.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char *read_header(const char *path)
{
    return strcmp(path, "./fcube.h") == 0
               ? hc_format("      INTEGER MYNODE, K\n      PARAMETER (K = 1)\n")
               : NULL;
}

/* No mend strays outside its statement, or parts its code from its text. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fortran_dialect dialect = {
        .columns = size % 3 ? 72 : 0, .backslash_escapes = size % 2, .read = read_header};
    nxcc_words_add(&dialect.folders, ".");
    fortran_source source = fortran_read("a.f", hold(strndup((const char *)data, size)), dialect);
    if (dialect.backslash_escapes) {
        fortran_respell_quotes(&source);
    }
    for (fortran_unit unit = {.source = &source}; fortran_next_unit(&unit);) {
        fortran_mend_declarations(&unit);
        fortran_mend_expressions(&unit);
        fortran_mend_transfers(&unit);
        fortran_later_intrinsics(&unit);
    }
    for (const fortran_statement *each = source.statements; each; each = each->next) {
        assert(strlen(each->code) == strlen(each->text));
    }
    hold(fortran_write(&source));
    free_held();
    return 0;
}
