/* Passes on what the runs warned of, since a figure from such a run may mislead. */
#ifndef LAB_WARNINGS_H
#define LAB_WARNINGS_H

#include "apps/nxlab/frame/job.h"

/* Prints the warnings and notes of these finished jobs on standard error. Each appears once, under
 * the command of the first job that gave it. Beyond a screenful they are only counted. */
void lab_warnings_say(lab_job *const *jobs, size_t count);

#endif
