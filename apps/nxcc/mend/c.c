#include "apps/nxcc/mend/mend.h"

bool mend_c(mend_job *job)
{
    (void)job;
    return false;
}
