/* Links: hypercube/profile/switches.c hypercube/support/values.c hypercube/support/error.c */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/model/machine.h"
#include "hypercube/profile/switches.h"

enum {
    MOST_WORDS = 32
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    char *words[MOST_WORDS + 1] = {NULL};
    char *rest = text;
    for (size_t i = 0; i < MOST_WORDS; i++) {
        words[i] = strsep(&rest, " \n");
    }
    hc_switches switches = {0};
    hc_error error;
    if (hc_switches_take(&switches, words, &error)) {
        assert(switches.size.nodes >= 0 && switches.size.nodes <= HC_MAX_NODES &&
               switches.ptype >= 0);
        for (char **word = words; *word; word++) {
            assert(strcmp(*word, "-sz") != 0);
        }
        if (switches.size.nodes && switches.on) {
            bool *listed = calloc((size_t)switches.size.nodes, sizeof *listed);
            assert(!hc_node_list_parse(switches.on, switches.size.nodes, listed, &error) ||
                   memchr(listed, true, (size_t)switches.size.nodes));
            free(listed);
        }
    }
    free(text);
    return 0;
}
