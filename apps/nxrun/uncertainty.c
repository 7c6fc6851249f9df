#include "apps/nxrun/uncertainty.h"

#include <errno.h>
#include <error.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "apps/nxrun/doubts.h"
#include "apps/nxrun/reruns.h"
#include "hypercube/run/stop.h"
#include "hypercube/support/memory.h"

/* A draw that takes this many times as long as the nominal run is taken to poll for ever. */
#define MOST_SLOWING 100

typedef struct {
    const nxrun_request *request;
    nxrun_runner *run;
    const volatile sig_atomic_t *stop;
    nxrun_reruns reruns;

    /* By the draw's number. */
    hc_time *ends; /* shared with the children */
    pid_t *children;
    hc_status *statuses;
} study;

static void become_draw(const study *self, nxrun_request *request, int32_t number)
{
    hc_run_config *config = &request->run;
    request->draw.number = number;
    request->stats = request->trace = NULL;
    hc_run_use_draw(config, request->draw);
    if (request->seeded) {
        hc_run_use_seed(config, config->engine.disturbance.seed, request->jitter);
    }
    double limit = MOST_SLOWING * ((double)self->ends[0] + HC_SECOND);
    if (limit < (double)config->engine.time_limit) {
        config->engine.time_limit = (hc_time)limit;
    }
}

static bool start(study *self, int32_t number)
{
    nxrun_request request = *self->request;
    self->children[number] = nxrun_reruns_fork(&self->reruns, number, &request.run);
    if (self->children[number] != 0) {
        return self->children[number] > 0;
    }
    request.stats = request.stats ? hc_format("%s/stats", self->reruns.folder) : NULL;
    if (number > 0) {
        become_draw(self, &request, number);
    }
    hc_status status = self->run(&request, self->stop, &self->ends[number]);
    hc_stop_obey();
    _exit((int)status);
}

/* Waits for any run to end. A signal that asks for a stop is passed on, in either direction. */
static void finish_one(study *self)
{
    int32_t count = self->request->draw.count;
    int ending = 0;
    pid_t child = 0;
    int32_t number = count + 1;
    while (number > count) {
        for (int32_t i = 0; i <= count && *self->stop; i++) {
            if (self->children[i] > 0) {
                kill(self->children[i], *self->stop);
            }
        }
        child = wait(&ending);
        for (number = 0; number <= count && (child < 0 || self->children[number] != child);) {
            number++;
        }
    }
    self->children[number] = 0;
    self->statuses[number] = nxrun_reruns_finish(&self->reruns, number, ending, *self->stop);
}

static int32_t runs_at_once(const hc_run_config *config)
{
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return count > config->boards ? count / config->boards : 1;
}

/* A draw that gives the machine of an earlier one is not run. False if any could not start. */
static bool run_draws(study *self, double *seconds)
{
    hc_draw draw = self->request->draw;
    int32_t *alike = hc_allocate((size_t)draw.count + 1, sizeof *alike);
    int32_t running = 0;
    bool started = true;
    for (draw.number = 1; draw.number <= draw.count && started && !*self->stop; draw.number++) {
        alike[draw.number] = hc_draw_first_alike(draw, self->request->run.profile);
        if (alike[draw.number] == draw.number) {
            started = start(self, draw.number);
            running += started;
        }
        if (running == runs_at_once(&self->request->run)) {
            finish_one(self);
            running--;
        }
    }
    for (; running > 0; running--) {
        finish_one(self);
    }
    for (int32_t i = 1; i <= draw.count; i++) {
        self->statuses[i] = self->statuses[alike[i]];
        seconds[i - 1] =
            self->statuses[i] == HC_STATUS_SUCCESS ? hc_seconds(self->ends[alike[i]]) : NAN;
    }
    free(alike);
    return started && nxrun_reruns_are_sound(&self->reruns);
}

static bool prepare(study *self)
{
    size_t runs = (size_t)self->request->draw.count + 1;
    self->children = hc_allocate(runs, sizeof *self->children);
    self->statuses = hc_allocate(runs, sizeof *self->statuses);
    self->ends = mmap(NULL, runs * sizeof *self->ends, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return self->ends != MAP_FAILED && nxrun_reruns_open(&self->reruns, "--uncertainty");
}

hc_status nxrun_uncertainty(const nxrun_request *request, nxrun_runner *run,
                            const volatile sig_atomic_t *stop)
{
    static study self;
    self = (study){request, run, .stop = stop};
    if (!prepare(&self)) {
        return HC_STATUS_FAILURE;
    }
    if (!start(&self, 0)) {
        error(0, errno, "--uncertainty cannot begin");
        nxrun_reruns_close(&self.reruns);
        return HC_STATUS_FAILURE;
    }
    finish_one(&self);
    hc_status status = self.statuses[0];
    double *seconds = hc_allocate((size_t)request->draw.count, sizeof *seconds);
    bool drawn = status == HC_STATUS_SUCCESS && run_draws(&self, seconds);
    if (drawn && !*stop) {
        nxrun_doubts_say(request, seconds, self.statuses + 1);
    } else if (status == HC_STATUS_SUCCESS && !*stop) {
        error(0, 0,
              "the draws could not be made; is there room in TMPDIR for the program's files?");
        status = HC_STATUS_FAILURE;
    }
    char *stats = hc_format("%s/stats", self.reruns.folder);
    if (request->stats && !*stop && access(stats, F_OK) == 0 &&
        !nxrun_doubts_write_stats(request, drawn ? seconds : NULL, stats)) {
        error(0, errno, "cannot write %s", request->stats);
        status = HC_STATUS_FAILURE;
    }
    nxrun_reruns_close(&self.reruns);
    free(stats);
    free(seconds);
    return status;
}
