#include "nx/core/sites.h"

#include <execinfo.h>
#include <signal.h>

#include "nx/core/errors.h"

void nx_own_code_ends_at(const char *library)
{
    hc_running->copy.code_bytes = (size_t)(library - hc_running->copy.base);
}

void nx_find_site(void)
{
    void *frames[48];
    for (int count = backtrace(frames, sizeof frames / sizeof *frames); count > 0; count--) {
        nx_note_site(frames[count - 1]);
    }
}

void nx_abort(const char *text)
{
    nx_find_site();
    hc_node_end(HC_CRASHED, SIGABRT, text);
}
