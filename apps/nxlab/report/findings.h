/* A few plain sentences on where a run's time went. */
#ifndef LAB_FINDINGS_H
#define LAB_FINDINGS_H

#include "apps/nxlab/report/tally.h"

enum {
    LAB_MAX_FINDINGS = 13
};

typedef struct {
    double percent; /* of the critical path; 0 for a remark that is not about time */
    hc_activity activity;
    char *claim;
    char *detail;
} lab_finding;

/* The largest comes first. */
typedef struct {
    lab_finding all[LAB_MAX_FINDINGS];
    size_t count;
} lab_findings;

lab_findings lab_findings_make(const lab_tally *tally);
void lab_findings_release(lab_findings *self);

/* A sentence on a run that did not end well, which the caller frees; otherwise null. */
char *lab_findings_warning(const hc_timeline *trace);

#endif
