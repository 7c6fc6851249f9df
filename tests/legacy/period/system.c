/* What programs of the Paragon's day asked of System V. */
#include <ieeefp.h>
#include <malloc.h>
#include <stdio.h>

volatile double zero = 0, one = 1, three = 3;

main(argc)
{
    int before = mallinfo().uordblks, old;
    char *block = malloc(1000 << mynode());
    double up, down;

    old = fpsetround(mynode() ? FP_RP : FP_RM);
    fpsetsticky(0);
    gsync();
    up = one / three;
    printf("%d %d %.17f", mallinfo().uordblks - before, old == FP_RN, up);
    down = one / zero;
    printf(" %d %d\n", (fpgetsticky() & (FP_X_DZ | FP_X_OFL)) == FP_X_DZ && down > 1, fpgetmask());
    if (argc > 1) {
        fpsetsticky(0);
        fpsetmask(FP_X_DZ);
        printf("%f\n", one / zero);
    }
}
