#include "apps/nxlab/gossip/bound.h"

#include <stdlib.h>

#include "hypercube/support/memory.h"

int lab_gossip_dimension(int64_t nodes)
{
    int dimension = 0;
    while ((int64_t)1 << dimension < nodes) {
        dimension++;
    }
    return dimension;
}

/* The earliest that news from one node can be at all, when a node can send every `gap` and a
 * message takes `latency`. Each node that has it sends as often as it can. A send makes two later
 * ones possible: the sender's next and the receiver's first. Both come in order of time, so the
 * list of sends is a merge of two shifted copies of itself. */
static hc_time spreading_time(int64_t nodes, hc_time gap, hc_time latency)
{
    hc_time *sends = hc_allocate((size_t)nodes, sizeof *sends);
    size_t senders = 0;
    size_t receivers = 0;
    for (int64_t i = 1; i < nodes - 1; i++) {
        bool again = sends[senders] + gap <= sends[receivers] + latency;
        sends[i] = again ? sends[senders++] + gap : sends[receivers++] + latency;
        sends[i] = hc_earlier(sends[i], HC_TIME_LIMIT);
    }
    hc_time last = sends[nodes - 2] + latency;
    free(sends);
    return last;
}

static void raise_to(lab_gossip_bound *self, double seconds, const char *cause)
{
    if (seconds > self->seconds) {
        *self = (lab_gossip_bound){seconds, cause};
    }
}

lab_gossip_bound lab_gossip_bound_of(const hc_machine *machine, bool all_ports,
                                     lab_gossip_load load)
{
    lab_gossip_bound bound = {load.total_bytes * load.work_per_byte, "work"};
    if (load.nodes == 1 || load.total_bytes == 0) {
        return bound;
    }
    hc_time alpha = hc_earlier(machine->alpha_short, machine->alpha_long);
    hc_time gap = hc_machine_startup(machine, true).send;
    raise_to(&bound, hc_seconds(spreading_time(load.nodes, gap, alpha)), "start-ups");

    double ports = !all_ports                    ? 1
                   : machine->channel_contention ? lab_gossip_dimension(load.nodes)
                                                 : 0;
    if (ports > 0) {
        double flow = (load.total_bytes - load.least_bytes) * hc_seconds(machine->beta) / ports;
        raise_to(&bound, hc_seconds(alpha) + flow, "bytes");
    }
    return bound;
}
