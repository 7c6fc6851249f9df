#include "apps/nxlab/frame/jobs.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "apps/nxlab/frame/child.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/provenance.h"
#include "apps/nxlab/frame/twins.h"
#include "apps/nxlab/frame/warnings.h"
#include "hypercube/support/memory.h"

enum {
    BAR_WIDTH = 24,
    QUIET_SECONDS = 10
};

struct lab_jobs {
    const lab_options *options;
    hc_draw draw;
    lab_twins twins;
    lab_job **all;
    size_t count;
    size_t started; /* all[0] to all[started - 1] */
};

typedef struct {
    const char *label;
    size_t done;
    size_t count;
    double weight_done;
    double weight;
    time_t last_line;
} progress;

lab_jobs *lab_jobs_create(const lab_options *options)
{
    lab_jobs *self = hc_allocate(1, sizeof *self);
    self->options = options;
    self->draw = options->draw;
    return self;
}

void lab_jobs_use_draw(lab_jobs *self, int32_t number)
{
    self->draw.number = number;
}

static lab_job *add(lab_jobs *self, lab_run run)
{
    self->all = hc_grow(self->all, self->count, sizeof *self->all);
    return self->all[self->count++] = lab_job_create(run);
}

lab_job *lab_jobs_add(lab_jobs *self, const char *program)
{
    return add(self, (lab_run){.program = program});
}

lab_job *lab_jobs_add_run(lab_jobs *self, lab_run run)
{
    run.machine = run.machine ? run.machine : self->options->machine;
    run.shape = run.shape.rows ? run.shape : self->options->shape;
    run.draw = self->draw;
    lab_provenance_add_machine(run.machine);
    lab_job *job = add(self, run);
    for (size_t i = 0; i < self->options->setting_count; i++) {
        lab_job_set(job, "%s", self->options->settings[i]);
    }
    return job;
}

static void show_progress(progress *self)
{
    if (!self->label) {
        return;
    }
    if (isatty(STDERR_FILENO)) {
        int filled = self->weight > 0 ? (int)(BAR_WIDTH * self->weight_done / self->weight) : 0;
        fputs("\r\033[K", stderr);
        if (self->done < self->count) {
            fprintf(stderr, "%s [%-*.*s] %zu of %zu runs", self->label, BAR_WIDTH, filled,
                    "########################", self->done, self->count);
        }
    } else if (time(NULL) - self->last_line >= QUIET_SECONDS) {
        fprintf(stderr, "%s: %zu of %zu runs\n", self->label, self->done, self->count);
        self->last_line = time(NULL);
    }
}

static int heaviest_first(const void *a, const void *b)
{
    double left = (*(lab_job *const *)a)->weight;
    double right = (*(lab_job *const *)b)->weight;
    return (left < right) - (left > right);
}

static bool has_memory_for(const lab_job *job, const lab_child *children, size_t slots)
{
    double in_use = 0;
    for (size_t i = 0; i < slots; i++) {
        in_use += children[i].job ? children[i].job->memory_bytes : 0;
    }
    double host_bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return in_use == 0 || in_use + job->memory_bytes <= host_bytes / 2;
}

static void fill_slots(lab_jobs *self, lab_child *children, struct pollfd *pipes, size_t slots)
{
    for (size_t i = 0; i < slots && self->started < self->count; i++) {
        if (!children[i].job && has_memory_for(self->all[self->started], children, slots)) {
            lab_child_start(&children[i], self->all[self->started++], pipes + i * LAB_CHILD_PIPES);
            lab_exit_watch(i, children[i].pid);
        }
    }
}

static void collect(lab_child *children, struct pollfd *pipes, size_t slots, progress *so_far)
{
    while (poll(pipes, slots * LAB_CHILD_PIPES, -1) < 0) {
        if (errno != EINTR) {
            lab_fail("cannot wait for the runs: %s", strerror(errno));
        }
    }
    for (size_t i = 0; i < slots; i++) {
        const lab_job *job = children[i].job;
        if (job && lab_child_read(&children[i])) {
            lab_exit_watch(i, 0);
            so_far->done++;
            so_far->weight_done += job->weight;
            show_progress(so_far);
        }
    }
}

static void run_the_rest(lab_jobs *self, const char *label)
{
    progress so_far = {
        .label = label, .count = self->count - self->started, .last_line = time(NULL)};
    if (so_far.count == 0) {
        return;
    }
    for (size_t i = self->started; i < self->count; i++) {
        so_far.weight += self->all[i]->weight;
    }
    size_t slots = so_far.count < self->options->jobs ? so_far.count : self->options->jobs;
    lab_child *children = hc_allocate(slots, sizeof *children);
    struct pollfd *pipes = hc_allocate(slots * LAB_CHILD_PIPES, sizeof *pipes);
    /* A slot may stay empty for want of memory, and descriptor 0 would be standard input. */
    for (size_t i = 0; i < slots * LAB_CHILD_PIPES; i++) {
        pipes[i].fd = -1;
    }
    lab_flush();
    show_progress(&so_far);
    while (so_far.done < so_far.count) {
        fill_slots(self, children, pipes, slots);
        collect(children, pipes, slots, &so_far);
    }
    lab_warnings_say(self->all + self->count - so_far.count, so_far.count);
    free(children);
    free(pipes);
}

static void copy_outcome(lab_job *job)
{
    const lab_job *twin = job->twin;
    job->status = twin->status;
    job->out = twin->out;
    job->err = twin->err;
    job->result = twin->result;
}

/* Twins go to the front, and count as started. */
void lab_jobs_run(lab_jobs *self, const char *label)
{
    size_t first = self->started;
    size_t twins = 0;
    for (size_t i = first; i < self->count; i++) {
        lab_job *job = self->all[i];
        job->twin = lab_twins_find(&self->twins, job);
        job->weight = job->twin ? INFINITY : job->weight;
        twins += job->twin != NULL;
    }
    if (first < self->count) {
        qsort(self->all + first, self->count - first, sizeof *self->all, heaviest_first);
    }
    self->started += twins;
    run_the_rest(self, label);
    for (size_t i = first; i < first + twins; i++) {
        copy_outcome(self->all[i]);
    }
}

void lab_jobs_destroy(lab_jobs *self)
{
    if (!self) {
        return;
    }
    for (size_t i = 0; i < self->count; i++) {
        lab_job_destroy(self->all[i]);
    }
    lab_twins_release(&self->twins);
    free(self->all);
    free(self);
}
