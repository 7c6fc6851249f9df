/* Measured one-way times, from a table with columns for bytes, hops and time. */
#ifndef LAB_CALIBRATE_TIMINGS_H
#define LAB_CALIBRATE_TIMINGS_H

#include "calibration/fit.h"

/* "-" is standard input. Bad input ends nxlab. There is at least one; the caller frees them. */
cal_timing *lab_timings_load(const char *path, size_t *count);

#endif
