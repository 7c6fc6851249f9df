#include "nx/core/sites.h"

#include <signal.h>

#include "hypercube/board/crash.h"
#include "nx/core/errors.h"

void nx_own_code_ends_at(const char *library)
{
    hc_running->copy.code_bytes = (size_t)(library - hc_running->copy.base);
}

void nx_find_site(void)
{
    hc_crash_find_call();
}

void nx_abort(const char *text)
{
    nx_find_site();
    hc_node_end(HC_CRASHED, SIGABRT, text);
}
