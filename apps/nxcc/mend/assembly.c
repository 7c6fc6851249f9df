/* i860 assembly cannot run here. Most of it is a faster copy of a routine that the libraries have,
 * such as memcpy or daxpy, so the build goes on without it, and the link names what is missing. */
#include <regex.h>

#include "apps/nxcc/mend/mend.h"
#include "hypercube/support/memory.h"

/* Every routine returns by branching to the address in r1. */
static const char RETURN[] = "(^|[[:space:]:])bri[[:space:]]+%?r1([^0-9]|$)";

bool mend_assembly(mend_job *job)
{
    const char *text = mend_read(job->source);
    regex_t i860;
    if (!text || regcomp(&i860, RETURN, REG_EXTENDED | REG_NEWLINE | REG_NOSUB) != 0 ||
        regexec(&i860, text, 0, NULL, 0) != 0 ||
        !mend_try(job, "/dev/null", "--noexecstack", NULL)) {
        return false;
    }
    job->diagnostics = hc_format("%s: warning: i860 assembly cannot run here, and is left out. If "
                                 "no library has its routines, link their C or Fortran versions.\n",
                                 job->source);
    return true;
}
