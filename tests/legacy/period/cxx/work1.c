#include <stdio.h>
#include "work.h"

int main()
{
    static double items[1000];
    double sum = 0, start = dclock();
    int i;
    for (i = 0; i < 1000; i++) ADD(sum, items[i] = i);
#ifdef __cplusplus
    sum += ((tally *) items)->strlen(items);
#else
    sum += method(items, items);
#endif
    printf("%g %.9f\n", sum, dclock() - start);
    return 0;
}
