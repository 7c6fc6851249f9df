/* Links: hypercube/profile/cube_type.c hypercube/profile/units.c hypercube/support/error.c -lm */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/model/machine.h"
#include "hypercube/profile/cube_type.h"
#include "hypercube/profile/units.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A text gives a value in range, or else a reason and no value. Both start afresh afterwards. */
static void check(bool read, int64_t *value, int64_t most, hc_error *error)
{
    assert(read ? *value >= 0 && *value <= most : *value == -1 && error->text[0]);
    *value = -1;
    error->text[0] = '\0';
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    int64_t value = -1;
    hc_error error = {""};
    check(hc_parse_time(text, 0, &value, &error), &value, HC_TIME_LIMIT, &error);
    check(hc_parse_time(text, HC_SECOND, &value, &error), &value, HC_TIME_LIMIT, &error);
    check(hc_parse_time_per_byte(text, &value, &error), &value, HC_TIME_LIMIT, &error);
    check(hc_parse_time_per_flop(text, &value, &error), &value, HC_TIME_LIMIT, &error);
    check(hc_parse_bytes(text, &value, &error), &value, (int64_t)1 << 50, &error);

    double ratio = 0;
    hc_parse_ratio(text, &ratio, &error);
    assert(ratio >= 0);
    int32_t nodes = 1;
    hc_cube_type_parse(text, &nodes, &error);
    assert(nodes >= 1 && nodes <= HC_MAX_NODES);
    free(text);
    return 0;
}
