/* Links: apps/nxcc/request.c apps/nxcc/words.c nx/meter/library.c hypercube/model/cube_type.c hypercube/support/error.c hypercube/support/memory.c */
/* Each line is read as a cube type, and all of them as nxf77's arguments. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxcc/request.h"
#include "hypercube/model/cube_type.h"
#include "hypercube/model/machine.h"
#include "nx/meter/library.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    nxcc_words words = {0};
    nxcc_words_add(&words, "nxf77");
    for (char *rest = text; rest;) {
        const char *line = strsep(&rest, "\n");
        int32_t nodes = 1;
        hc_error error;
        hc_cube_type_parse(line, &nodes, &error);
        assert(nodes >= 1 && nodes <= HC_MAX_NODES);
        nx_library_charge_of(line);
        nxcc_words_add(&words, line);
    }
    nxcc_request request = nxcc_request_read((int)words.count, words.items, true);
    assert(request.output);
    nxcc_words_free(&request.arguments);
    nxcc_words_free(&words);
    free(text);
    return 0;
}
