/* Links: apps/nxcc/request.c apps/nxcc/words.c nx/libc/table.c hypercube/support/memory.c */
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxcc/request.h"
#include "hypercube/support/memory.h"
#include "nx/libc/table.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A word that is no option always reaches GCC. */
static void read_line(int count, char **words, bool fortran)
{
    nxcc_request request = nxcc_request_read(count, words, fortran);
    assert(request.output);
    for (int i = 1; i < count; i++) {
        assert(words[i][0] == '-' || nxcc_words_has(&request.arguments, words[i]));
    }
    nxcc_words_free(&request.arguments);
}

/* The input has a word on each line, of which the first is the command's name. Each is also
 * looked up as the name of a library routine. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    char **words = hc_allocate(size + 2, sizeof *words);
    int count = 0;
    for (char *rest = text; rest;) {
        words[count] = strsep(&rest, "\n");
        nx_library_charge_of(words[count++]);
    }
    read_line(count, words, false);
    read_line(count, words, true);
    free(words);
    free(text);
    return 0;
}
