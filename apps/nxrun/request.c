#include "apps/nxrun/request.h"

#include <errno.h>
#include <string.h>

#include "hypercube/support/result_file.h"

/* Null if the options go together. */
static const char *conflict_in(const nxrun_request *self)
{
    if (!self->run.load_count) {
        return "name a program, as in 'nxrun -n 8 ./ring'; --help says more";
    }
    if (self->run.launchers && !self->run.listen) {
        return "--launcher needs --listen, with this host's name or address";
    }
    if (self->run.listen && (self->run.isolate || self->explore)) {
        return "--listen cannot go with --isolate or --explore";
    }
    if (self->explore && (self->stats || self->trace || self->run.debugged != HC_NOBODY)) {
        return "--explore makes many runs; use --stats, --trace or --gdb when you replay one";
    }
    if (self->uncertainty && (self->explore || self->draw.number || self->run.listen ||
                              self->run.debugged != HC_NOBODY)) {
        return "--uncertainty makes many runs, and cannot go with --explore, --draw, --listen or "
               "--gdb";
    }
    if (self->run.setup.checking && (self->explore || self->uncertainty || self->run.listen ||
                                     self->run.debugged != HC_NOBODY)) {
        return "--check makes two runs, and cannot go with --explore, --uncertainty, --listen or "
               "--gdb";
    }
    if (self->has_intervals && (self->run.interval == 0 || !self->stats || self->trace)) {
        return "--stats-interval needs a time above zero and --stats, and does not go with --trace";
    }
    if (self->trace && self->stats && hc_result_file_shares_place(self->trace, self->stats)) {
        return "--trace and --stats name the same file";
    }
    return NULL;
}

static bool is_input(const nxrun_request *self, const char *path)
{
    bool collides = hc_result_file_collides(path, self->machine) ||
                    (self->faults && hc_result_file_collides(path, self->faults));
    for (size_t i = 0; i < self->run.load_count; i++) {
        collides |= hc_result_file_collides(path, self->run.loads[i].command);
    }
    return collides;
}

/* `path` is null if the option was not given. */
static bool check_result(const nxrun_request *self, const char *option, const char *path,
                         hc_error *error)
{
    if (path && !hc_result_file_possible(path)) {
        return hc_error_set(error, "%s %s: %s", option, path, strerror(errno));
    }
    return !path || !is_input(self, path) ||
           hc_error_set(error, "%s %s would replace one of the run's own inputs", option, path);
}

bool nxrun_request_complete(nxrun_request *self, hc_error *error)
{
    hc_engine_options *engine = &self->run.engine;
    const char *conflict = conflict_in(self);
    if (conflict) {
        return hc_error_set(error, "%s", conflict);
    }
    engine->shape = hc_shape_wished((hc_topology_kind)engine->machine.topology, engine->nodes,
                                    self->columns, engine->shape);
    if (self->uncertainty) {
        self->draw = (hc_draw){0, self->uncertainty, self->seeded ? engine->disturbance.seed : 1};
    }
    return hc_run_disturb(&self->run, self->seeded ? &engine->disturbance.seed : NULL, self->jitter,
                          self->faults, error) &&
           check_result(self, "--stats", self->stats, error) &&
           check_result(self, "--trace", self->trace, error);
}
