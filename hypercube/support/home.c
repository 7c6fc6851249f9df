#include "hypercube/support/home.h"

#include <assert.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

static const char HOME[] = "lib/nxcube";

/* The running command is in bin/ or in the home itself. */
static char *under_prefix(const char *folder, const char *relative)
{
    char *command = realpath("/proc/self/exe", NULL);
    assert(command);
    char *own_folder = dirname(command);
    size_t length = strlen(own_folder);
    if (length > strlen(HOME) && strcmp(own_folder + length - strlen(HOME), HOME) == 0) {
        own_folder = dirname(own_folder);
    }
    char *path = hc_format("%s/%s/%s", dirname(own_folder), folder, relative);
    free(command);
    return path;
}

char *hc_home_path(const char *relative)
{
    return under_prefix(HOME, relative);
}

char *hc_home_command(const char *name)
{
    return under_prefix("bin", name);
}
