/* Makes many runs, each in a process of its own and on every core, and collects their results.
 *
 *     lab_jobs *jobs = lab_jobs_create(&options);
 *     lab_job *job = lab_jobs_add_run(jobs, (lab_run){.program = "jacobi", .nodes = 32});
 *     lab_job_set(job, "beta=0.8us");
 *     lab_job_words(job, "--random %d", order);
 *     lab_jobs_run(jobs, "Jacobi");
 *     lab_job_require(job);
 *     double seconds = lab_job_figure(job, "solver_seconds");
 *
 * A command that cannot start fails with status 127. None outlives nxlab, even after kill -9. */
#ifndef LAB_JOBS_H
#define LAB_JOBS_H

#include "apps/nxlab/frame/job.h"
#include "apps/nxlab/frame/options.h"

typedef struct lab_jobs lab_jobs;

/* `options` must last as long. */
lab_jobs *lab_jobs_create(const lab_options *options);

/* A job for another command, by its path or on PATH. The set owns it. */
lab_job *lab_jobs_add(lab_jobs *self, const char *program);

/* A job for a run, with the user's --set. The caller adds the program's arguments. */
lab_job *lab_jobs_add_run(lab_jobs *self, lab_run run);

/* Runs that are added from now on are on this draw of the options' set, and not the nominal
 * machine. One that its draw cannot change shares an earlier run's outcome. */
void lab_jobs_use_draw(lab_jobs *self, int32_t number);

/* Runs every job that has not run yet. Unless `label` is null, progress goes to standard error: a
 * bar on a terminal, and elsewhere a line every ten seconds. So do the runs' warnings. */
void lab_jobs_run(lab_jobs *self, const char *label);

/* Frees its jobs too. Tolerates null. */
void lab_jobs_destroy(lab_jobs *self);

#endif
