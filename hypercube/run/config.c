#include "hypercube/run/config.h"

#include <argz.h>

#include "hypercube/profile/fault_script.h"
#include "hypercube/support/memory.h"

/* How much faster or slower a seed may make a node. */
#define SEEDED_SPEED_SPREAD 0.05

hc_run_config hc_run_defaults(void)
{
    return (hc_run_config){.engine = {.nodes = 8,
                                      .time_limit = HC_TIME_LIMIT,
                                      .pending_limit_bytes = (int64_t)2 << 30},
                           .setup.stack_bytes = 16 << 20,
                           .boards = 1,
                           .debugged = HC_NOBODY,
                           .in = stdin,
                           .out = stdout,
                           .err = stderr};
}

bool hc_run_load_machine(hc_run_config *self, const char *machine, char *const *settings,
                         hc_error *error)
{
    self->profile = hc_profile_load(machine, error);
    if (!self->profile) {
        return false;
    }
    for (hc_error cause; settings && *settings; settings++) {
        if (!hc_profile_set(self->profile, *settings, &cause)) {
            return hc_error_set(error, "--set %s", cause.text);
        }
    }
    self->engine.machine = *hc_profile_machine(self->profile);
    return hc_profile_check(self->profile, error);
}

void hc_run_use_draw(hc_run_config *self, hc_draw draw)
{
    hc_draw_apply(draw, self->profile);
    self->engine.machine = *hc_profile_machine(self->profile);
}

bool hc_run_disturb(hc_run_config *self, const uint64_t *seed, hc_time jitter, const char *faults,
                    hc_error *error)
{
    self->engine.disturbance.jitter = hc_later(0, jitter);
    if (seed) {
        hc_run_use_seed(self, *seed, jitter);
    }
    hc_faults *script = &self->engine.disturbance.faults;
    return !faults || hc_faults_read(script, faults, self->engine.nodes, error);
}

void hc_run_use_seed(hc_run_config *self, uint64_t seed, hc_time jitter)
{
    self->engine.disturbance.seed = seed;
    self->engine.disturbance.speed_spread = SEEDED_SPEED_SPREAD;
    self->engine.disturbance.jitter = jitter < 0 ? self->engine.machine.alpha_short : jitter;
}

void hc_run_add_load(hc_run_config *self, int32_t address, bool placed, const char *program)
{
    self->loads = hc_grow(self->loads, self->load_count, sizeof *self->loads);
    self->loads[self->load_count++] = (hc_load){.address = address, .placed = placed};
    hc_run_add_argument(self, program);
}

void hc_run_add_argument(hc_run_config *self, const char *word)
{
    hc_load *load = &self->loads[self->load_count - 1];
    argz_add(&load->command, &load->command_bytes, word);
}
