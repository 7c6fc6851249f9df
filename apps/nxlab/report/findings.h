/* A few plain sentences on where a run's time went. Their shares add up to the whole run. */
#ifndef LAB_FINDINGS_H
#define LAB_FINDINGS_H

#include "apps/nxlab/report/tally.h"

enum {
    LAB_MAX_FINDINGS = 20
};

typedef struct {
    double time; /* on the critical path */
    hc_activity activity;
    char *subject; /* continues "38% of the run is" */
    char *detail;
    char *runner_up; /* while a subject is narrowed to one culprit, the name of the next */
    char share[8];   /* "38%" */
} lab_finding;

/* The largest comes first, and what is too small to name comes last. */
typedef struct {
    lab_finding all[LAB_MAX_FINDINGS];
    size_t count;
} lab_findings;

lab_findings lab_findings_make(const lab_tally *tally);
void lab_findings_release(lab_findings *self);

#endif
