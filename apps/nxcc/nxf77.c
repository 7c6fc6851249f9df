#include "apps/nxcc/driver.h"
#include "hypercube/support/output.h"

int main(int argc, char **argv)
{
    hc_output_check_at_exit();
    return nxcc_drive(argc, argv, NXCC_FORTRAN);
}
