/* What `nxlab detect` is asked to compare. */
#ifndef LAB_DETECT_PLAN_H
#define LAB_DETECT_PLAN_H

#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/options.h"
#include "apps/nxlab/frame/page.h"
#include "detect/detect.h"

enum {
    LAB_MAX_WAITS = 64
};

typedef struct {
    lab_options options;
    int64_t nodes;
    int64_t runs;
    bool lock_step;                   /* the program is coupled, which tokens stop */
    const char *protocols_text;       /* as given, or null */
    bool protocols[DETECT_PROTOCOLS]; /* by detect_protocol, or in lock step by detect_rule */
    const char *swept_option;         /* one that was given and that tokens lack, or null */
    lab_list quiet_iterations;
    double waits[LAB_MAX_WAITS]; /* seconds, or DETECT_AUTOMATIC */
    size_t wait_count;
    char *const *program; /* with its arguments, and then null */

    const char *faults_path;
    const char *faults_summary;
    double delay_seconds; /* the most that the faults can add to one of the detector's messages */
} lab_detect_plan;

/* Refuses a bad command line or fault script. */
void lab_detect_plan_read(lab_detect_plan *self, int argc, char **argv);

/* Makes a row's runs, each with its seed and the faults. The program gets the user's arguments,
 * then `words`. The caller frees the array. */
lab_job **lab_detect_plan_run(const lab_detect_plan *self, lab_jobs *jobs, const char *label,
                              const char *words);

/* Prints the table, between what was run and `key`, and begins a page with the same. `names`
 * tells each row from the others. */
lab_page *lab_detect_plan_report(const lab_detect_plan *self, const char *title,
                                 const lab_table *table, char *const *names, const char *key);

/* rules.c: for coupled, a row for each of the tokens' rules. */
void lab_compare_rules(const lab_detect_plan *plan);

#endif
