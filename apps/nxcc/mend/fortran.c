#include "apps/nxcc/mend/mend.h"

bool mend_fortran(mend_job *job)
{
    (void)job;
    return false;
}
