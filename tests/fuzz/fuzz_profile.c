/* Links: hypercube/model/machine.c hypercube/profile/profile.c hypercube/profile/profile_file.c hypercube/profile/profile_keys.c hypercube/profile/estimate.c hypercube/profile/units.c hypercube/support/ -linih -lm */
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "hypercube/profile/profile.h"
#include "hypercube/support/memory.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void read_as_file(const char *text)
{
    int file = memfd_create("profile", 0);
    dprintf(file, "%s", text);
    char *path = hc_format("/proc/self/fd/%d", file);
    hc_error error;
    hc_profile_destroy(hc_profile_load(path, &error));
    free(path);
    close(file);
}

static void read_as_values(const char *text)
{
    hc_machine machine = {0};
    hc_error error;
    for (size_t i = 0; i < hc_profile_key_count(); i++) {
        hc_profile_key_store(i, text, &machine, &error);
    }
    assert(machine.alpha_short >= 0 && machine.alpha_short <= 1000 * HC_SECOND);
    assert(machine.beta >= 0 && machine.beta <= HC_MILLISECOND);
    assert(machine.pool_bytes >= 0 && machine.node_speed_count <= HC_MAX_NODE_SPEEDS);
}

static void read_as_range(const char *text)
{
    size_t key;
    hc_error error;
    hc_profile_key_find("pool", &key, &error);
    hc_estimate *range = hc_estimate_parse(text, key, "100 bytes", &error);
    for (int step = 0; range && step <= 7; step++) {
        char *value = hc_estimate_pick(range, step / 7.0);
        assert(hc_profile_key_store(key, value, &(hc_machine){0}, &error));
        free(value);
    }
    hc_estimate_destroy(range);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    read_as_range(text);
    /* A base could name any file on this computer. */
    if (!strcasestr(text, "base")) {
        read_as_file(text);
    }
    read_as_values(text);
    free(text);
    return 0;
}
