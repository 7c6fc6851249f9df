#include "apps/nxlab/papers/jacobi/runs.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

/* As it is made, as it is distributed, and in the nodes' columns. */
enum {
    MATRIX_COPIES = 3
};

static bool is_same(const lab_jacobi_case *a, const lab_jacobi_case *b)
{
    return a->order == b->order && a->nodes == b->nodes && strcmp(a->switches, b->switches) == 0 &&
           strcmp(a->setting, b->setting) == 0;
}

static lab_job *create_job(lab_jacobi_runs *self, const lab_jacobi_case *what)
{
    lab_job *job = lab_jobs_nxrun(self->jobs, NULL, what->nodes);
    if (*what->setting != '\0') {
        lab_job_words(job, "--set %s", what->setting);
    }
    lab_job_words(job, "jacobi --random %" PRId64 " --seed %" PRId64 " --max-sweeps %d %s",
                  what->order, self->options->seed, LAB_JACOBI_MAX_SWEEPS, what->switches);
    job->weight = pow((double)what->order, 3);
    job->memory_bytes = MATRIX_COPIES * sizeof(double) * pow((double)what->order, 2);
    return job;
}

const lab_jacobi_run *lab_jacobi_runs_request(lab_jacobi_runs *self, lab_jacobi_case what)
{
    lab_jacobi_run **link = &self->first;
    while (*link != NULL && !is_same(&(*link)->what, &what)) {
        link = &(*link)->next;
    }
    if (*link == NULL) {
        *link = hc_allocate(1, sizeof **link);
        **link = (lab_jacobi_run){.what = what, .job = create_job(self, &what)};
    }
    return *link;
}

/* The program prints a line for each sweep: its number, its rotations and its seconds. */
static void read_sweeps(lab_jacobi_run *run)
{
    run->sweeps = 0;
    for (char *line = run->job->out; line != NULL; line = strchr(line + 1, '\n')) {
        char *rest;
        if (strtol(line, &rest, 10) == run->sweeps + 1 && run->sweeps < LAB_JACOBI_MAX_SWEEPS) {
            run->sweep_rotations[run->sweeps] = strtod(rest, &rest);
            run->sweep_seconds[run->sweeps++] = strtod(rest, NULL);
        }
    }
}

/* Node 0 is left out of the average, since it also makes the matrix. */
static double communication_seconds(const lab_jacobi_run *run)
{
    const json_t *nodes = json_object_get(run->job->stats, "nodes");
    size_t count = json_array_size(nodes);
    double computing = 0;
    for (size_t node = 1; node < count; node++) {
        const json_t *row = json_array_get(nodes, node);
        computing += json_number_value(json_object_get(row, "compute_seconds"));
    }
    return count > 1 ? fmax(0, run->seconds - computing / (double)(count - 1)) : 0;
}

void lab_jacobi_runs_make(lab_jacobi_runs *self, const char *label)
{
    lab_jobs_run(self->jobs, label);
    for (lab_jacobi_run *run = self->first; run != NULL; run = run->next) {
        lab_job_require(run->job);
        run->seconds = lab_job_value(run->job, "solver seconds");
        run->communication_seconds = communication_seconds(run);
        read_sweeps(run);
    }
}

lab_table *lab_jacobi_runs_table(const lab_jacobi_runs *self)
{
    lab_table *table = lab_table_create((lab_column[]){{"order", NULL, LAB_COUNT},
                                                       {"nodes", NULL, LAB_COUNT},
                                                       {"switches", NULL, LAB_TEXT},
                                                       {"setting", NULL, LAB_TEXT},
                                                       {"sweeps", NULL, LAB_COUNT},
                                                       {"seconds", NULL, LAB_SECONDS},
                                                       {"communication_seconds", NULL, LAB_SECONDS},
                                                       {0}});
    for (const lab_jacobi_run *run = self->first; run != NULL; run = run->next) {
        lab_table_number(table, (double)run->what.order);
        lab_table_number(table, (double)run->what.nodes);
        lab_table_text(table, "%s", run->what.switches);
        lab_table_text(table, "%s", run->what.setting);
        lab_table_number(table, run->sweeps);
        lab_table_number(table, run->seconds);
        lab_table_number(table, run->communication_seconds);
    }
    return table;
}

void lab_jacobi_runs_release(lab_jacobi_runs *self)
{
    while (self->first != NULL) {
        lab_jacobi_run *next = self->first->next;
        free(self->first);
        self->first = next;
    }
    lab_jobs_destroy(self->jobs);
}

double lab_jacobi_gain(const lab_jacobi_run *base, const lab_jacobi_run *better)
{
    return 100 * (1 - better->seconds / base->seconds);
}

double lab_jacobi_communication_gain(const lab_jacobi_run *base, const lab_jacobi_run *better)
{
    return 100 * (base->seconds - better->seconds) / base->communication_seconds;
}

double lab_jacobi_communication_share(const lab_jacobi_run *run)
{
    return 100 * run->communication_seconds / run->seconds;
}
