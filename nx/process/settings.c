#include "nx/process/settings.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "hypercube/profile/switches.h"
#include "hypercube/support/memory.h"
#include "hypercube/support/values.h"

void nx_settings_fix(void)
{
    setenv("TZ", "UTC0", 1);
    tzset();
    setenv("LC_ALL", "C", 1);
}

char **nx_environment(void)
{
    return nx_my_process()->environment && !hc_setup.alone ? nx_my_process()->environment : environ;
}

static char *value_of(const char *name)
{
    size_t length = strlen(name);
    for (char **entry = nx_environment(); entry && *entry; entry++) {
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=') {
            return *entry + length + 1;
        }
    }
    return NULL;
}

void nx_settings_start(void)
{
    if (hc_setup.alone && nx_my_process()->environment) {
        environ = nx_my_process()->environment;
    }
    const char *text = value_of(HC_PTYPE_VARIABLE);
    uint64_t ptype = 0;
    if (text && hc_running->address != HC_HOST && hc_parse_whole(text, 0, INT32_MAX, &ptype)) {
        nx_self()->pid = (int32_t)ptype;
    }
}

void nx_settings_discard(nx_process *process)
{
    /* The words go with the node, and its board may yet look for a variable. */
    if (hc_setup.alone && process->environment) {
        environ = NULL;
    }
    while (process->variable_count) {
        free(process->variables_read[--process->variable_count]);
    }
    free(process->variables_read);
}

/* The libraries of kernels/ make only the real machine's calls, and to time the machine would take
 * time. So this is how they learn that they should pair up: see gossip.h. */
static char *pairing_length(void)
{
    static char text[sizeof "-9223372036854775808"];
    sprintf(text, "%lld", (long long)hc_setup.machine.short_limit_bytes);
    return hc_setup.machine.paired_libraries ? text : NULL;
}

/* Programs cut up what this returns, as with strtok, so a packed node gets a copy. */
NX_LIBC(char *, getenv, (const char *name))
{
    if (strcmp(name, "NXCUBE_PAIR_ABOVE") == 0) {
        return pairing_length();
    }
    if (strcmp(name, "NXCUBE_LOSSY") == 0) {
        static char yes[] = "1";
        return hc_setup.lossy ? yes : NULL;
    }
    nx_process *process = nx_my_process();
    char *value = value_of(name);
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
