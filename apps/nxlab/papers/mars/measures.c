/* The quantities that the paper's claims and figures speak of. */
#include <math.h>

#include "apps/nxlab/papers/mars/study.h"

/* Of the workers, which are all the nodes but 0. */
static double joint_speed(const mars_machine *self, const lab_job *run)
{
    double speed = 0;
    for (int32_t node = 1; node < (int32_t)run->result.node_count; node++) {
        speed += hc_machine_speed(hc_profile_machine(self->profile), node);
    }
    return speed;
}

static double perfect_seconds(const mars_machine *self, const lab_job *run)
{
    return lab_measured(self->alone, "seconds") *
           hc_machine_speed(hc_profile_machine(self->profile), 0) / joint_speed(self, run);
}

double lab_mars_efficiency(const mars_machine *self, const lab_job *run)
{
    return 100 * perfect_seconds(self, run) / lab_measured(run, "seconds");
}

double lab_mars_port_bound(const mars_machine *self, const lab_job *run)
{
    const hc_machine *machine = hc_profile_machine(self->profile);
    if (machine->all_ports || machine->beta == 0) {
        return NAN;
    }
    double bytes = fmax(lab_measured(run, "sent"), lab_measured(run, "received"));
    return fmin(100, 100 * perfect_seconds(self, run) / (bytes * hc_seconds(machine->beta)));
}

static double node_time(const mars_machine *self, const lab_job *run)
{
    return lab_measured(run, "seconds") * joint_speed(self, run);
}

double lab_mars_time_lost(const mars_machine *self, int scenario)
{
    double start = lab_measured(self->disturbed[scenario], "started");
    double end = start + lab_measured(self->disturbed[scenario], "seconds");
    double lost =
        lab_absences_cost(&self->absences[scenario], hc_profile_machine(self->profile), start, end);
    return 100 * lost / node_time(self, self->best);
}

double lab_mars_cost_of_adapting(const mars_machine *self, int scenario)
{
    double ratio = node_time(self, self->disturbed[scenario]) / node_time(self, self->best);
    return 100 * (ratio - 1) - lab_mars_time_lost(self, scenario);
}
