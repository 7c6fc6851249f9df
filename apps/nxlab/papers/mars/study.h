/* The runs of `nxlab replay mars` on one machine, and the figures that follow from them. */
#ifndef LAB_MARS_STUDY_H
#define LAB_MARS_STUDY_H

#include "apps/nxlab/events/absences.h"
#include "apps/nxlab/frame/jobs.h"

enum {
    LAB_MARS_MOST_BLOCKS = 16,
    LAB_MARS_SCALES = 6, /* 1, 2, 4 ... workers */
    LAB_MARS_EVENTS = 10
};

typedef enum {
    LAB_MARS_RECLAIMS,
    LAB_MARS_CRASHES,
    LAB_MARS_OWNERS,
    LAB_MARS_SCENARIOS
} lab_mars_scenario;

typedef struct {
    int64_t order;
    int64_t workers;
    lab_list blocks; /* rising */
    int64_t seed;
} lab_mars_plan;

typedef struct {
    const lab_job *job;
    int64_t workers;
} lab_mars_run;

typedef struct {
    const char *machine;
    hc_profile *profile;
    lab_mars_run alone; /* node 0 by itself */
    lab_mars_run keeping[LAB_MARS_MOST_BLOCKS];
    lab_mars_run naive[LAB_MARS_MOST_BLOCKS];
    size_t best; /* the block at which `keeping` is quickest; the runs below use it */
    lab_mars_run scaled[LAB_MARS_SCALES];
    lab_absences absences[LAB_MARS_SCENARIOS];
    lab_mars_run disturbed[LAB_MARS_SCENARIOS];
    lab_mars_run logged[LAB_MARS_OWNERS]; /* the same again, with every step printed */
} lab_mars_study;

/* Each adds jobs, which must have run before the next call. The second reads the first's. */
void lab_mars_add_block_runs(lab_mars_study *self, const lab_mars_plan *plan, lab_jobs *jobs);
void lab_mars_add_later_runs(lab_mars_study *self, const lab_mars_plan *plan, lab_jobs *jobs);

/* A figure from invert's report. Ends nxlab if the run failed. */
double lab_mars_value(lab_mars_run run, const char *label);

/* Node 0's time alone over the run's, and over what the workers' speeds allow, in percent. */
double lab_mars_efficiency(const lab_mars_study *self, lab_mars_run run);

/* How many times quicker than the naive scheme it is to keep blocks, at one of the sizes. */
double lab_mars_gain(const lab_mars_study *self, size_t block);

/* The efficiency at which the server's port would never rest, with this run's traffic. NAN if the
 * port sets no limit. */
double lab_mars_port_bound(const lab_mars_study *self, lab_mars_run run);

/* In percent of the undisturbed run's node time: what the absences took, and what the run needed
 * beyond that. */
double lab_mars_time_lost(const lab_mars_study *self, lab_mars_scenario scenario);
double lab_mars_cost_of_adapting(const lab_mars_study *self, lab_mars_scenario scenario);

typedef struct {
    double operations;
    long repeated_units;
} lab_mars_work;

/* What the workers of a logged run really did, by their own lines. */
lab_mars_work lab_mars_work_done(lab_mars_run run);

void lab_mars_study_release(lab_mars_study *self);

#endif
