#include "hypercube/support/home.h"

#include <assert.h>
#include <libgen.h>
#include <stdlib.h>

#include "hypercube/support/memory.h"

static char *under_prefix(const char *folder, const char *relative)
{
    char *command = realpath("/proc/self/exe", NULL);
    assert(command);
    char *path = hc_format("%s/%s/%s", dirname(dirname(command)), folder, relative);
    free(command);
    return path;
}

char *hc_home_path(const char *relative)
{
    return under_prefix("lib/nxcube", relative);
}

char *hc_home_command(const char *name)
{
    return under_prefix("bin", name);
}
