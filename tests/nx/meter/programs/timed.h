/* Runs statements, and prints a name and the virtual microseconds that they took. */
#ifndef TIMED_H
#define TIMED_H

#include <cube.h>
#include <stdio.h>

#define TIME(name, ...)                                                                            \
    do {                                                                                           \
        double start = dclock();                                                                   \
        __VA_ARGS__;                                                                               \
        double end = dclock();                                                                     \
        printf("%s %.6f\n", name, 1e6 * (end - start));                                            \
    } while (0)

#endif
