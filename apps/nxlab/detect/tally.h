/* What the runs of one detector came to, from the figures that detect/trial.c gives. */
#ifndef LAB_DETECT_TALLY_H
#define LAB_DETECT_TALLY_H

#include "apps/nxlab/frame/job.h"

typedef struct {
    double runs;
    double false_detections;
    double delay_seconds; /* the mean over the detections that were not false; NAN if none */
    double messages;      /* this and the next two are means over the runs */
    double residual;
    double seconds;
    double worst_residual;
    double seconds_error; /* the standard error of `seconds`; 0 for one run */
} lab_detect_tally;

/* Ends nxlab if a run failed, or printed no verdict. */
lab_detect_tally lab_detect_tally_runs(lab_job *const *runs, size_t count);

#endif
