#include "apps/nxcc/driver.h"

int main(int argc, char **argv)
{
    return nxcc_drive(argc, argv, false);
}
