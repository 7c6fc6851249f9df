/* What nxf77 makes of ENCODE, DECODE and <N> in a format calls these. */
#include <stdio.h>
#include <string.h>

#include "nx/fortran/binding.h"

NX_QUERY(int64_t, nxcubeaddress, (const void *buffer), (intptr_t)buffer)

/* Blanks in a format mean nothing. */
NX_BINDING(void, nxcubedigits, (char *digits, size_t length, const double *number))
{
    char text[sizeof "-2147483648"];
    snprintf(text, sizeof text, "%11d", (int)*number);
    memcpy(digits, text, length < sizeof text ? length : sizeof text);
}

/* For -fno-underscoring. */
__typeof__(nxcubeaddress_) nxcubeaddress __attribute__((alias("nxcubeaddress_")));
__typeof__(nxcubedigits_) nxcubedigits __attribute__((alias("nxcubedigits_")));
