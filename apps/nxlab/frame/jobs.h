/* Runs many commands, on every core, and collects their output.
 *
 *     lab_jobs *jobs = lab_jobs_create(&options);
 *     lab_job *job = lab_jobs_nxrun(jobs, NULL, 32);
 *     lab_job_words(job, "--set beta=0.8us jacobi --random %d", order);
 *     lab_jobs_run(jobs, "Jacobi");
 *     lab_job_require(job);
 *     double seconds = lab_job_stat(job, "virtual_seconds");
 *
 * A command that cannot start fails with status 127. None outlives nxlab, even after kill -9. */
#ifndef LAB_JOBS_H
#define LAB_JOBS_H

#include "apps/nxlab/frame/job.h"
#include "apps/nxlab/frame/options.h"

typedef struct lab_jobs lab_jobs;

/* `options` must last as long. */
lab_jobs *lab_jobs_create(const lab_options *options);

/* A job for a program, by its path or on PATH. The set owns it. */
lab_job *lab_jobs_add(lab_jobs *self, const char *program);

/* A job that begins `nxrun -n NODES -m MACHINE`, with the user's --set and with --stats. A null
 * `machine` is the user's. The caller adds any other options, the program and its arguments. */
lab_job *lab_jobs_nxrun(lab_jobs *self, const char *machine, int64_t nodes);

/* A job for a run, with the user's --set. The caller adds the program's arguments. */
lab_job *lab_jobs_add_run(lab_jobs *self, lab_run run);

/* Runs every job that has not run yet. Unless `label` is null, progress goes to standard error: a
 * bar on a terminal, and elsewhere a line every ten seconds. So do the runs' warnings. */
void lab_jobs_run(lab_jobs *self, const char *label);

/* Frees its jobs too. Tolerates null. */
void lab_jobs_destroy(lab_jobs *self);

#endif
