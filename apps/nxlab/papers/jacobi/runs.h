/* Runs of the program `jacobi`, each made once however many figures need it. */
#ifndef LAB_JACOBI_RUNS_H
#define LAB_JACOBI_RUNS_H

#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/table.h"

enum {
    LAB_JACOBI_MAX_SWEEPS = 30
};

/* The texts are not copied. */
typedef struct {
    int64_t order;
    int64_t nodes;
    const char *switches; /* of jacobi */
    const char *setting;  /* one more --set, or "" */
} lab_jacobi_case;

typedef struct lab_jacobi_run {
    lab_jacobi_case what;
    double seconds; /* of the sweeps */

    /* The part of them in which a node is not computing, on average. */
    double communication_seconds;

    int sweeps;
    double sweep_rotations[LAB_JACOBI_MAX_SWEEPS];
    double sweep_seconds[LAB_JACOBI_MAX_SWEEPS];

    lab_job *job;
    struct lab_jacobi_run *next;
} lab_jacobi_run;

/* Start from {options, lab_jobs_create(options)}. */
typedef struct {
    const lab_options *options;
    lab_jobs *jobs;
    lab_jacobi_run *first;
} lab_jacobi_runs;

/* The set owns the result, whose measurements are filled in by the next lab_jacobi_runs_make. */
const lab_jacobi_run *lab_jacobi_runs_request(lab_jacobi_runs *self, lab_jacobi_case what);

/* Ends nxlab if a run fails. */
void lab_jacobi_runs_make(lab_jacobi_runs *self, const char *label);

lab_table *lab_jacobi_runs_table(const lab_jacobi_runs *self);
void lab_jacobi_runs_release(lab_jacobi_runs *self);

/* What `better` saves, in percent of `base`: of all its time, and of its communication. */
double lab_jacobi_gain(const lab_jacobi_run *base, const lab_jacobi_run *better);
double lab_jacobi_communication_gain(const lab_jacobi_run *base, const lab_jacobi_run *better);

/* In percent. */
double lab_jacobi_communication_share(const lab_jacobi_run *run);

#endif
