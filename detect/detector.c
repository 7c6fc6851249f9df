#include <cube.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "detect/detector.h"

enum {
    LAST_ORDINARY_TYPE = 999999999
};

static bool synchronous_step(detect *self)
{
    double busy = self->round.converged ? 0 : 1;
    double work = 0;
    gdhigh(&busy, 1, &work);
    self->messages += nodedim();
    return busy == 0;
}

typedef struct {
    bool (*step)(detect *self);
    bool cancels; /* and so needs a wait; otherwise the wait is zero */
    bool latches; /* a node that has converged stays so, whatever its residual does */
    bool master;
    bool star;
} protocol;

static const protocol protocols[DETECT_PROTOCOLS] = {
    [DETECT_PRACTICAL] = {detect_election_step, .cancels = true},
    [DETECT_THEORETICAL] = {detect_election_step, .latches = true},
    [DETECT_CENTRALIZED] = {detect_master_step, .cancels = true, .master = true, .star = true},
    [DETECT_FORWARDED] = {detect_master_step, .cancels = true, .master = true},
    [DETECT_SYNCHRONOUS] = {synchronous_step},
};

detect_options detect_defaults(void)
{
    return (detect_options){.protocol = DETECT_PRACTICAL,
                            .quiet_iterations = 3,
                            .wait_seconds = DETECT_AUTOMATIC,
                            .message_type = DETECT_TYPE};
}

static bool valid(const detect_options *options)
{
    return (unsigned)options->protocol < DETECT_PROTOCOLS && options->quiet_iterations >= 1 &&
           isfinite(options->wait_seconds) && isfinite(options->delay_seconds) &&
           options->delay_seconds >= 0 && options->message_type >= 0 &&
           options->message_type < LAST_ORDINARY_TYPE;
}

static void begin_next_round(detect *self)
{
    int32_t number = self->round.number + 1;
    memset(&self->round, 0, sizeof self->round);
    self->round.number = number;
    self->round.step_time = -1;
}

/* Returns 0 or an errno value. */
static int set_up(detect *self, const detect_options *options)
{
    if (!valid(options)) {
        return EINVAL;
    }
    const protocol *chosen = &protocols[options->protocol];
    self->options = *options;
    if (!chosen->cancels) {
        self->options.wait_seconds = 0;
    }
    int failure = detect_tree_build(self, chosen->star);
    if (failure) {
        return failure;
    }
    self->latest_count = chosen->master && !self->parent ? numnodes() - 1 : self->link_count;
    self->latest = calloc((size_t)self->latest_count + 1, sizeof *self->latest);
    begin_next_round(self);
    return self->latest ? 0 : ENOMEM;
}

static void release(detect *self)
{
    if (self) {
        free(self->links);
        free(self->latest);
        free(self);
    }
}

detect *detect_create(const detect_options *options)
{
    detect *self = calloc(1, sizeof *self);
    double failure = self ? set_up(self, options) : ENOMEM;
    double work = 0;
    /* Also a barrier: no message of this detector can reach an earlier one of the same type. */
    gdhigh(&failure, 1, &work);
    if (!self || failure != 0) {
        release(self);
        errno = (int)failure;
        return NULL;
    }
    if (self->options.wait_seconds < 0) {
        detect_tree_measure(self);
        gsync();
    }
    return self;
}

static void time_iteration(detect *self)
{
    double now = dclock();
    double last = self->round.step_time;
    if (last >= 0 && now - last > self->longest_iteration_seconds) {
        self->longest_iteration_seconds = now - last;
    }
    self->round.step_time = now;
}

bool detect_step(detect *self, bool quiet)
{
    const protocol *chosen = &protocols[self->options.protocol];
    time_iteration(self);
    if (!quiet) {
        self->round.quiet_iterations = 0;
        self->round.converged = self->round.converged && chosen->latches;
    } else if (!self->round.converged) {
        self->round.converged = ++self->round.quiet_iterations == self->options.quiet_iterations;
    }
    bool stop = chosen->step(self);
    if (stop) {
        begin_next_round(self);
    }
    return stop;
}

long detect_messages(const detect *self)
{
    return self->messages;
}

void detect_destroy(detect *self)
{
    if (self) {
        detect_drain(self);
    }
    release(self);
}
