/* Virtual time: whole picoseconds, so that sums are exact and never drift. */
#ifndef HC_TIME_H
#define HC_TIME_H

#include <stdint.h>

typedef int64_t hc_time;

#define HC_NANOSECOND ((hc_time)1000)
#define HC_MICROSECOND (1000 * HC_NANOSECOND)
#define HC_MILLISECOND (1000 * HC_MICROSECOND)
#define HC_SECOND (1000 * HC_MILLISECOND)

/* No run goes on past this, which leaves room to add any one cost without overflow. */
#define HC_TIME_LIMIT (2000000 * HC_SECOND)
#define HC_NEVER (3 * HC_TIME_LIMIT)

static inline double hc_seconds(hc_time time)
{
    return (double)time / (double)HC_SECOND;
}

/* Rounds a cost that is not negative, and holds it to the limit. */
static inline hc_time hc_time_round(double picoseconds)
{
    return picoseconds < (double)HC_TIME_LIMIT ? (hc_time)(picoseconds + 0.5) : HC_TIME_LIMIT;
}

static inline hc_time hc_earlier(hc_time a, hc_time b)
{
    return a < b ? a : b;
}

static inline hc_time hc_later(hc_time a, hc_time b)
{
    return a > b ? a : b;
}

#endif
