/* What `nxlab detect` is asked to compare. */
#ifndef LAB_DETECT_PLAN_H
#define LAB_DETECT_PLAN_H

#include "apps/nxlab/frame/options.h"
#include "detect/detect.h"

enum {
    LAB_MAX_WAITS = 64
};

typedef struct {
    lab_options options;
    int64_t nodes;
    int64_t runs;
    bool protocols[DETECT_PROTOCOLS];
    lab_list quiet_iterations;
    double waits[LAB_MAX_WAITS]; /* seconds, or DETECT_AUTOMATIC */
    size_t wait_count;
    char **program; /* with its arguments, and then null */

    const char *faults_path;
    char *faults_summary;
    double delay_seconds; /* the most that the faults can add to one of the detector's messages */
} lab_detect_plan;

/* Refuses a bad command line or fault script. */
void lab_detect_plan_read(lab_detect_plan *self, int argc, char **argv);
void lab_detect_plan_release(lab_detect_plan *self);

#endif
