/* Turns runs of the emulator into our value for a published figure. */
#ifndef LAB_VALIDATE_MEASURE_H
#define LAB_VALIDATE_MEASURE_H

#include "apps/nxlab/frame/job.h"
#include "apps/nxlab/validate/published.h"

/* A run that failed, or that lacks the value, ends nxlab. */
double lab_measure(const lab_published *figure, const lab_job *run);

/* The last value on the last line of a run's CSV that starts with `start`. Fails alike. */
double lab_measure_line(const lab_job *run, const char *start);

#endif
