/* Links: apps/nxlab/frame/list.c hypercube/profile/units.c hypercube/support/error.c hypercube/support/memory.c -lm */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/list.h"

#define MOST ((int64_t)1 << 40)

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    lab_list list;
    hc_error error;
    if (lab_list_parse(text, 0, MOST, &list, &error)) {
        lab_list_sort(&list);
        assert(list.count > 0 && list.values[0] >= 0 && list.values[list.count - 1] <= MOST);
    }
    free(text);
    return 0;
}
