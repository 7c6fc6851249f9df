#include "apps/nxlab/gossip/bound.h"

#include <math.h>
#include <stdlib.h>

#include "hypercube/support/memory.h"

enum {
    FIRST_SAMPLES = 64,
    MAX_SAMPLES = 1 << 14
};

/* Times are in seconds. */
typedef struct {
    const hc_machine *machine;
    const hc_topology *topology;
    lab_gossip_load load;
    bool all_ports;
    double alpha;
    double beta;         /* of a port */
    double channel_beta; /* or 0 if channels are not shared */
} problem;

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

static int channels_of(const problem *self, int32_t node)
{
    int count = 0;
    for (int32_t channel = HC_EAST; channel <= HC_NORTH; channel++) {
        count += hc_neighbour(self->topology, node, channel) >= 0;
    }
    return self->topology->kind == HC_HYPERCUBE ? lab_gossip_dimension(self->load.nodes) : count;
}

/* The time for a byte into the node that has the most channels, or the fewest. */
static double intake(const problem *self, bool most)
{
    double found = most ? INFINITY : 0;
    for (int32_t node = 0; self->all_ports && node < self->load.nodes; node++) {
        found = (most ? fmin : fmax)(found, self->channel_beta / channels_of(self, node));
    }
    return self->all_ports ? found : self->beta;
}

/* Until something from node 0 can be at the farthest node. A relay may be quicker than a hop. */
static double crossing_time(const problem *self)
{
    const hc_machine *machine = self->machine;
    double hop = fmin(self->alpha, hc_seconds(hc_earlier(machine->hop_short, machine->hop_long)));
    double longest = 0;
    for (int32_t node = 1; node < self->load.nodes; node++) {
        double seconds = self->alpha - hop;
        for (hc_step step = hc_route_first(0);
             (step = hc_route_next(self->topology, step, node)).channel != HC_PORT_IN;) {
            int32_t dimension = hc_dimension_of(self->topology, step.channel);
            seconds += hop + hc_seconds(machine->dimension_latency[dimension]);
        }
        longest = fmax(longest, seconds);
    }
    return longest;
}

/* The node that is last to hear anything of some bytes has still to take them all in. */
static double by_news(const problem *self)
{
    const lab_gossip_load *load = &self->load;
    bool is_whole = load->operation == LAB_BROADCAST || load->operation == LAB_ALLREDUCE;
    hc_time alpha = hc_earlier(self->machine->alpha_short, self->machine->alpha_long);
    hc_time gap = hc_machine_startup(self->machine, true).send;
    double beta = intake(self, true);
    double spreading = hc_seconds(spreading_time(load->nodes, gap, alpha));
    double seconds = spreading + beta * (is_whole ? load->total_bytes : load->largest_bytes);
    double from_first = is_whole ? load->total_bytes : load->least_bytes;
    return from_first > 0 ? fmax(seconds, crossing_time(self) + beta * from_first) : seconds;
}

static double by_intake(const problem *self)
{
    const lab_gossip_load *load = &self->load;
    double total = load->total_bytes;
    if (load->operation == LAB_BROADCAST) {
        return self->alpha + total * intake(self, false);
    }
    if (load->operation == LAB_ALLREDUCE) {
        return self->alpha + 2 * (total - total / (double)load->nodes) * intake(self, true);
    }
    return self->alpha + fmax((total - load->least_bytes) * intake(self, true),
                              (total - load->largest_bytes) * intake(self, false));
}

/* The most bytes that any node can have by `seconds`: as its port allows, and as its processor
 * does too. */
typedef struct {
    double seconds;
    double landed;
    double held;
} sample;

/* The same between the samples, and after them. `*at` only moves on. */
static sample sample_at(const problem *self, const sample *samples, size_t count, size_t *at,
                        double seconds)
{
    while (*at + 1 < count && samples[*at + 1].seconds <= seconds) {
        ++*at;
    }
    double landed = samples[*at].landed + fmax(0, seconds - samples[*at].seconds) / self->beta;
    sample next = *at + 1 < count ? samples[*at + 1] : (sample){0, INFINITY, INFINITY};
    return (sample){seconds, fmin(landed, next.landed), fmin(landed, next.held)};
}

/* A gossip through one port cannot keep it busy at first, since there is little to send. The best
 * last message is all that another node held at some time u, which is K(u). It is in hand at
 * t = u + alpha + beta K(u). What came before it was off the port by then less its bytes and the
 * wire's share of a start-up, and off the processor by then less the receiver's share. */
static double by_growth(const problem *self)
{
    hc_startup startup = hc_machine_startup(self->machine, true);
    double wire = self->machine->switching == HC_CIRCUIT ? hc_seconds(startup.wire) : 0;
    double own = self->load.largest_bytes;
    double total = self->load.total_bytes;
    sample *samples = hc_allocate(MAX_SAMPLES, sizeof *samples);
    size_t count = 0;
    for (; count < 2 * (size_t)FIRST_SAMPLES; count++) {
        double share = (double)(count % FIRST_SAMPLES) / FIRST_SAMPLES;
        double more = count < FIRST_SAMPLES ? 0 : own * share;
        double seconds =
            count < FIRST_SAMPLES ? self->alpha * share : self->alpha + self->beta * more;
        samples[count] = (sample){seconds, own + more, own + more};
    }
    double least = 0;
    size_t at[2] = {0};
    for (const sample *u = samples; count < MAX_SAMPLES && samples[count - 1].held < total; u++) {
        const sample *last = &samples[count - 1];
        least = fmax(least, last->seconds + fmax(0, total - last->landed) * self->beta);
        double t = u->seconds + self->alpha + self->beta * u->held;
        sample by_port = sample_at(self, samples, count, at, u->seconds + self->alpha - wire);
        sample by_processor =
            sample_at(self, samples, count, at + 1, t - hc_seconds(startup.receive));
        samples[count++] = (sample){t, u->held + by_port.landed,
                                    u->held + fmin(by_port.landed, by_processor.held)};
    }
    free(samples);
    return least;
}

/* Whether a router is in the first half of the columns, or of the rows; in a cube, even. */
static bool is_in_first_half(const problem *self, bool by_rows, int32_t router)
{
    int32_t columns = self->topology->shape.columns;
    int32_t nodes = (int32_t)self->load.nodes;
    return !columns  ? router % 2 == 0
           : by_rows ? router / columns < (nodes + columns - 1) / columns / 2
                     : router % columns < (nodes < columns ? nodes : columns) / 2;
}

/* In a complete exchange, each block from one half to the other crosses one of few channels. */
static double by_cut(const problem *self, bool by_rows)
{
    const hc_topology *topology = self->topology;
    bool is_cube = topology->kind == HC_HYPERCUBE;
    int32_t routers = is_cube ? 1 << lab_gossip_dimension(self->load.nodes) : topology->routers;
    double nodes = 0;
    double channels = 0;
    for (int32_t router = 0; router < routers; router++) {
        bool inside = is_in_first_half(self, by_rows, router);
        nodes += inside && router < self->load.nodes;
        for (int32_t channel = 0; inside && channel <= (is_cube ? 0 : HC_NORTH); channel++) {
            int32_t other = hc_neighbour(topology, router, channel);
            channels += other >= 0 && !is_in_first_half(self, by_rows, other);
        }
    }
    double bytes = nodes * ((double)self->load.nodes - nodes) * self->load.least_bytes;
    return channels > 0 ? self->alpha + bytes * self->channel_beta / channels : 0;
}

double lab_gossip_bound(const hc_machine *machine, const hc_topology *topology, bool all_ports,
                        lab_gossip_load load)
{
    double seconds = load.total_bytes * load.work_per_byte;
    if (load.nodes == 1 || !(load.total_bytes > 0)) {
        return seconds;
    }
    bool shares_links = machine->switching == HC_WORMHOLE && machine->link_beta;
    hc_time channel_beta = shares_links ? machine->link_beta : hc_machine_beta(machine);
    problem self = {.machine = machine,
                    .topology = topology,
                    .load = load,
                    .all_ports = all_ports,
                    .alpha = hc_seconds(hc_earlier(machine->alpha_short, machine->alpha_long)),
                    .beta = hc_seconds(machine->beta),
                    .channel_beta = machine->channel_contention ? hc_seconds(channel_beta) : 0};
    seconds = fmax(seconds, fmax(by_news(&self), by_intake(&self)));
    if (load.operation == LAB_GOSSIP && !all_ports && self.beta > 0 && self.alpha > 0) {
        seconds = fmax(seconds, by_growth(&self));
    }
    if (load.operation == LAB_ALLTOALL) {
        seconds = fmax(seconds, fmax(by_cut(&self, false), by_cut(&self, true)));
    }
    return seconds;
}
