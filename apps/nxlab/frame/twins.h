/* Finds the runs that a draw cannot change: those whose machine is the same as an earlier run's. */
#ifndef LAB_TWINS_H
#define LAB_TWINS_H

#include "apps/nxlab/frame/job.h"

/* Start with all zero. */
typedef struct {
    void *profiles; /* tsearch trees */
    void *jobs;
} lab_twins;

/* An earlier job that comes to the same, or null. It remembers `job`, which must outlast it. */
const lab_job *lab_twins_find(lab_twins *self, lab_job *job);

void lab_twins_release(lab_twins *self);

#endif
