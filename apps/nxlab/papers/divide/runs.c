#include "apps/nxlab/papers/divide/runs.h"

#include <math.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/jobs.h"

const char *const lab_divide_balancers[LAB_DIVIDE_BALANCERS] = {"neighbourhood", "random", "steal"};

typedef struct {
    lab_job *serial;
    lab_job *parallel[LAB_DIVIDE_SIZES][LAB_DIVIDE_BALANCERS];
} row_jobs;

static lab_job *add_job(lab_jobs *jobs, int row, int dimension, const char *balancer)
{
    lab_job *job = lab_jobs_nxrun(jobs, lab_divide_paper[row].machine, 1 << dimension);
    lab_job_words(job, "%s %s", lab_divide_paper[row].program, lab_divide_paper[row].options);
    lab_job_words(job, "%s%s", balancer ? "--balancer " : "--serial", balancer ? balancer : "");
    job->brief_stats = true;
    return job;
}

/* The programs time themselves, from when their input is made until the answer is on node 0. */
static double seconds_of(const lab_job *job)
{
    lab_job_require(job);
    return lab_job_value(job, "time");
}

/* On one node no balancer runs, so one job serves for all. */
static row_jobs add_row(lab_jobs *jobs, lab_divide_plan plan, int row)
{
    row_jobs added = {.serial = add_job(jobs, row, 0, NULL)};
    for (int size = 0; size < LAB_DIVIDE_SIZES; size++) {
        bool wanted = (plan.sizes >> size & 1) &&
                      !(plan.published_only && isnan(lab_divide_paper[row].seconds[size]));
        for (int i = 0; wanted && i < plan.balancer_count; i++) {
            added.parallel[size][i] = size == 0 && i > 0
                                          ? added.parallel[0][0]
                                          : add_job(jobs, row, size, lab_divide_balancers[i]);
        }
    }
    return added;
}

static void collect(const row_jobs *done, lab_divide_result *result)
{
    result->serial_seconds = seconds_of(done->serial);
    const char *answer = done->serial->out;
    int length = (int)strcspn(answer, "\n");
    for (int size = 0; size < LAB_DIVIDE_SIZES; size++) {
        for (int i = 0; i < LAB_DIVIDE_BALANCERS; i++) {
            const lab_job *job = done->parallel[size][i];
            result->seconds[size][i] = job ? seconds_of(job) : NAN;
            if (job && strncmp(job->out, answer, (size_t)length + 1) != 0) {
                lab_fail("%s on %d nodes did not give the serial answer, '%.*s'",
                         lab_divide_balancers[i], 1 << size, length, answer);
            }
        }
    }
}

void lab_divide_run(const lab_options *options, lab_divide_plan plan,
                    lab_divide_result results[LAB_DIVIDE_ROWS])
{
    lab_jobs *jobs = lab_jobs_create(options);
    row_jobs rows[LAB_DIVIDE_ROWS] = {0};
    for (int row = 0; row < LAB_DIVIDE_ROWS; row++) {
        if (plan.rows >> row & 1) {
            rows[row] = add_row(jobs, plan, row);
        }
    }
    lab_jobs_run(jobs, "Divide and conquer");
    for (int row = 0; row < LAB_DIVIDE_ROWS; row++) {
        if (rows[row].serial) {
            collect(&rows[row], &results[row]);
        }
    }
    lab_jobs_destroy(jobs);
}
