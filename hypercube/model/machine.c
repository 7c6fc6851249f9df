#include "hypercube/model/machine.h"

#include <stddef.h>

const char *const hc_topology_names[] = {"hypercube", "mesh", "torus", "ring", NULL};
const char *const hc_switching_names[] = {"circuit", "wormhole", "store_and_forward", NULL};

double hc_machine_speed(const hc_machine *self, int32_t address)
{
    if (address == HC_HOST) {
        return self->speed * self->host_speed;
    }
    if (self->node_speed_count == 0) {
        return self->speed;
    }
    return self->speed * self->node_speeds[address % self->node_speed_count];
}

/* The data of a long message travels as a short one does. What a long one costs beyond that is
 * its request and its grant, in equal parts. */
hc_startup hc_machine_startup(const hc_machine *self, bool three_trips)
{
    hc_time alpha = self->alpha_short;
    hc_startup startup = {.hop = self->hop_short};
    if (three_trips) {
        alpha = hc_earlier(alpha, self->alpha_long);
        startup.hop = hc_earlier(startup.hop, self->hop_long);
        startup.handshake = (self->alpha_long - alpha) / 2;
        startup.handshake_hop = (self->hop_long - startup.hop) / 2;
    }
    startup.send = (hc_time)((double)alpha * self->send_share);
    startup.receive = (hc_time)((double)alpha * self->receive_share);
    startup.wire = hc_later(0, alpha - startup.send - startup.receive);
    return startup;
}
