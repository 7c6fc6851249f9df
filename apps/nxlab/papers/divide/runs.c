/* The paper's rows, and how each is run. */
#include <math.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/papers/divide/study.h"

/* The matrix product is the work that the paper fixes best, so it prices the iPSC/2. The nCUBE/2
 * did not run it. The clique's graph and the partition count's base cases are not given. */
const divide_row lab_divide_rows[ROWS] = {
    {1, "quadrature", "", "ipsc2", true, false, 28.4, {29, 15.9, 9.7, 6.2, 4.2, NAN}},
    {1, "quadrature", "", "ncube2", true, true, 12.5, {13.1, 7.1, 3.9, 2.4, 1.8, NAN}},
    {2, "partitions", "", "ipsc2", false, false, 168.1, {169.3, 87, 47.3, 27.4, 16.6, NAN}},
    {2, "partitions", "", "ncube2", false, false, 116.4, {117.8, NAN, 31.3, 17.3, 10.4, 6.5}},
    {3, "clique", "", "ipsc2", false, false, 102.1, {103.1, 52.5, 27.3, 14.8, 8.1, NAN}},
    {3, "clique", "", "ncube2", false, false, 110.5, {113, 55.6, NAN, 15.5, NAN, 6.6}},
    {4, "matmul", "--grain 20", "ipsc2", true, true, 62.4, {66.5, 36.23, 19.9, 10.6, 6.7, NAN}}};

const char *const lab_divide_balancers[BALANCERS] = {"acwn", "neighbourhood", "random", "steal"};

const char *lab_divide_command(const divide_row *row, int balancer)
{
    return hc_format("%s %s %s%s", row->program, row->options,
                     balancer < 0 ? "--serial" : "--balancer ",
                     balancer < 0 ? "" : lab_divide_balancers[balancer]);
}

static lab_job *add_run(lab_jobs *jobs, const divide_row *row, int size, int balancer)
{
    lab_job *job = lab_jobs_add_run(jobs, (lab_run){.nodes = 1 << size, .machine = row->machine});
    lab_job_words(job, "%s", lab_divide_command(row, balancer));
    return job;
}

void lab_divide_add_serial(divide_result *self, lab_jobs *jobs, const divide_row *row)
{
    self->serial = add_run(jobs, row, 0, -1);
}

/* On one node no balancer runs, so one job serves for all. */
void lab_divide_add_size(divide_result *self, lab_jobs *jobs, const divide_row *row, int size)
{
    for (int i = 0; i < BALANCERS; i++) {
        self->parallel[size][i] =
            size == 0 && i > 0 ? self->parallel[0][0] : add_run(jobs, row, size, i);
    }
}

/* A number, and for the clique its members. */
static const char *answer_of(const lab_job *job)
{
    size_t count;
    double *members = lab_job_figures(job, "member", &count);
    const char *answer = hc_format("%.17g", lab_measured(job, "answer"));
    for (size_t i = 0; i < count; i++) {
        answer = hc_format("%s %.0f", answer, members[i]);
    }
    return answer;
}

/* The programs time themselves, from when their input is made until the answer is on node 0. */
void lab_divide_collect(divide_result *self)
{
    self->serial_seconds = lab_measured(self->serial, "seconds");
    const char *answer = answer_of(self->serial);
    for (int size = 0; size < SIZES; size++) {
        for (int i = 0; i < BALANCERS; i++) {
            const lab_job *job = self->parallel[size][i];
            self->seconds[size][i] = job ? lab_measured(job, "seconds") : NAN;
            if (job && strcmp(answer_of(job), answer) != 0) {
                lab_fail("%s on %d nodes did not give the serial answer, '%s'",
                         lab_divide_balancers[i], 1 << size, answer);
            }
        }
    }
}
