/* The host's own clock, for deciding how long to wait and where to run. No result depends on it. */
#ifndef HC_REAL_TIME_H
#define HC_REAL_TIME_H

#include <stdint.h>
#include <time.h>

static inline int64_t hc_real_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline int64_t hc_real_microseconds(void)
{
    return hc_real_nanoseconds() / 1000;
}

#endif
