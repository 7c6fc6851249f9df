/* The C library's clocks and sleeps, in virtual time. */
#ifndef NX_CLOCKS_H
#define NX_CLOCKS_H

#include <sys/time.h>
#include <time.h>

#include "hypercube/model/time.h"

/* Held to the longest run. Negative if a part of it is. */
hc_time nx_span_of_timespec(const struct timespec *span);
hc_time nx_span_of_timeval(const struct timeval *span);

#endif
