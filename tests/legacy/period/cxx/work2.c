#include "work.h"

#ifdef __cplusplus
double tally::strlen(double *items)
#else
double method(void *self, double *items)
#endif
{
    double sum = 0;
    int i;
    for (i = 0; i < 1000; i++) ADD(sum, items[i] * 3);
    return sum;
}
