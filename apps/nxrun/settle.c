#include "apps/nxrun/settle.h"

#include <argz.h>
#include <errno.h>
#include <string.h>

#include "apps/nxrun/console.h"
#include "apps/nxrun/intervals.h"
#include "hypercube/profile/fault_script.h"
#include "hypercube/support/result_file.h"

bool nxrun_settle_machine(const nxrun_line *line, hc_error *error)
{
    nxrun_options *self = line->options;
    self->profile = hc_profile_load(line->machine, error);
    if (!self->profile) {
        return false;
    }
    for (const char *each = NULL;
         (each = argz_next(line->assignments, line->assignment_bytes, each));) {
        hc_error cause;
        if (!hc_profile_set(self->profile, each, &cause)) {
            return hc_error_set(error, "--set %s", cause.text);
        }
    }
    self->engine.machine = self->setup.machine = *hc_profile_machine(self->profile);
    return hc_profile_check(self->profile, error);
}

/* Null if the options go together. */
static const char *conflict_in(const nxrun_line *line)
{
    const nxrun_options *self = line->options;
    if (!self->load_count) {
        return "name a program, as in 'nxrun -n 8 ./ring'; --help says more";
    }
    if (self->launchers && !self->listen) {
        return "--launcher needs --listen, with this host's name or address";
    }
    if (self->listen && (self->isolate || self->explore)) {
        return "--listen cannot go with --isolate or --explore";
    }
    if (self->explore && (self->stats || self->trace || self->debugged != HC_NOBODY)) {
        return "--explore makes many runs; use --stats, --trace or --gdb when you replay one";
    }
    if (self->has_intervals && (line->stats_interval == 0 || !self->stats || self->trace)) {
        return "--stats-interval needs a time above zero and --stats, and does not go with --trace";
    }
    if (self->trace && self->stats && hc_result_file_shares_place(self->trace, self->stats)) {
        return "--trace and --stats name the same file";
    }
    return NULL;
}

static bool load_disturbance(const nxrun_line *line, hc_error *error)
{
    hc_engine_options *engine = &line->options->engine;
    if (line->seeded) {
        engine->disturbance.speed_spread = NXRUN_SEEDED_SPEED_SPREAD;
    }
    if (line->seeded && !line->options->has_jitter) {
        engine->disturbance.jitter = engine->machine.alpha_short;
    }
    return !line->faults ||
           hc_faults_read(&engine->disturbance.faults, line->faults, engine->nodes, error);
}

static bool is_input(const nxrun_line *line, const char *path)
{
    bool collides = hc_result_file_collides(path, line->machine) ||
                    (line->faults && hc_result_file_collides(path, line->faults));
    for (size_t i = 0; i < line->options->load_count; i++) {
        collides |= hc_result_file_collides(path, line->options->loads[i].command);
    }
    return collides;
}

/* `path` is null if the option was not given. */
static bool check_result(const nxrun_line *line, const char *option, const char *path,
                         hc_error *error)
{
    if (path && !hc_result_file_possible(path)) {
        return hc_error_set(error, "%s %s: %s", option, path, strerror(errno));
    }
    return !path || !is_input(line, path) ||
           hc_error_set(error, "%s %s would replace one of the run's own inputs", option, path);
}

bool nxrun_settle_run(const nxrun_line *line, hc_error *error)
{
    nxrun_options *self = line->options;
    const char *conflict = conflict_in(line);
    if (conflict) {
        return hc_error_set(error, "%s", conflict);
    }
    self->setup.time_limit = self->engine.time_limit;
    self->setup.input_bytes = nxrun_console_input_bytes();
    if (self->has_intervals) {
        self->engine.observer = nxrun_intervals_observer(line->stats_interval);
    }
    return load_disturbance(line, error) && check_result(line, "--stats", self->stats, error) &&
           check_result(line, "--trace", self->trace, error);
}
