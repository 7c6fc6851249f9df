#include "hypercube/support/output.h"

#include <errno.h>
#include <error.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* If an earlier write failed and left nothing to flush, its cause is no longer known. */
static void check(int status, void *unused)
{
    (void)unused;
    errno = 0;
    if (status == EXIT_SUCCESS && (fflush(stdout) != 0 || ferror(stdout))) {
        error(0, errno, "cannot write to standard output");
        _exit(EXIT_FAILURE);
    }
}

void hc_output_check_at_exit(void)
{
    on_exit(check, NULL);
}
