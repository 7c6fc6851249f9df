#include "nx/process/settings.h"

#include <string.h>
#include <unistd.h>

#include "hypercube/support/memory.h"

void nx_settings_fix(void)
{
    setenv("TZ", "UTC0", 1);
    tzset();
    setenv("LC_ALL", "C", 1);
}

void nx_settings_discard(nx_process *process)
{
    while (process->variable_count) {
        free(process->variables_read[--process->variable_count]);
    }
    free(process->variables_read);
}

/* Programs cut up what this returns, as with strtok, so a packed node gets a copy. */
NX_LIBC(char *, getenv, (const char *name))
{
    nx_process *process = nx_my_process();
    char *value = getenv(name);
    if (!value || hc_setup.alone) {
        return value;
    }
    size_t length = strlen(name);
    for (size_t i = 0; i < process->variable_count; i++) {
        if (strcmp(process->variables_read[i], name) == 0) {
            return process->variables_read[i] + length + 1;
        }
    }
    process->variables_read =
        hc_grow(process->variables_read, process->variable_count, sizeof(char *));
    char *entry = hc_format("%s%c%s", name, '\0', value);
    process->variables_read[process->variable_count++] = entry;
    return entry + length + 1;
}

NX_LIBC(int, get_nprocs, (void))
{
    return 1;
}

NX_LIBC(int, getdtablesize, (void))
{
    return NX_OPEN_MAX;
}

NX_LIBC(long, sysconf, (int name))
{
    if (name == _SC_NPROCESSORS_ONLN || name == _SC_NPROCESSORS_CONF) {
        return nx_libc_get_nprocs();
    }
    return name == _SC_OPEN_MAX ? NX_OPEN_MAX : sysconf(name);
}
