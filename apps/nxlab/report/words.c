#include "apps/nxlab/report/words.h"

#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

const char *lab_activity_name(const hc_timeline *trace, hc_activity activity)
{
    static const char *const CROSSING[] = {[HC_HYPERCUBE] = "crossing the cube",
                                           [HC_MESH] = "crossing the mesh",
                                           [HC_TORUS] = "crossing the torus",
                                           [HC_RING] = "crossing the ring"};
    static const char *const NAMES[] = {[HC_IS_COMPUTING] = "computing",
                                        [HC_IS_HANDLING] = "in a handler",
                                        [HC_IS_SENDING] = "sending",
                                        [HC_IS_RECEIVING] = "receiving",
                                        [HC_IS_IN_SYSTEM] = "in the system",
                                        [HC_IS_POLLING] = "polling",
                                        [HC_IS_WAITING] = "waiting",
                                        [HC_IS_IDLE] = "no program",
                                        [HC_IS_IN_FLIGHT] = "handshake and latency",
                                        [HC_IS_BLOCKED] = "channel taken"};
    if (activity == HC_IS_BLOCKED && trace->shares_links) {
        return "channel shared or taken";
    }
    return activity == HC_IS_IN_CIRCUIT ? CROSSING[trace->topology.kind] : NAMES[activity];
}

char *lab_machine_name(const hc_timeline *trace)
{
    static const char *const SWITCHED[] = {[HC_CIRCUIT] = "circuit-switched",
                                           [HC_WORMHOLE] = "wormhole",
                                           [HC_STORE_AND_FORWARD] = "store-and-forward"};
    const hc_topology *topology = &trace->topology;
    char *name = lab_count_text(trace->nodes, "node");
    lab_append(&name, " of %s", trace->machine);
    if (topology->kind != HC_HYPERCUBE || trace->switching != HC_CIRCUIT) {
        lab_append(&name, ", a %s %s", SWITCHED[trace->switching],
                   hc_topology_names[topology->kind]);
    }
    if (topology->kind == HC_MESH || topology->kind == HC_TORUS) {
        lab_append(&name, " of %d by %d", topology->shape.rows, topology->shape.columns);
    }
    return name;
}

char *lab_node_name(int32_t address)
{
    return address == HC_HOST ? hc_format("the host") : hc_format("node %d", address);
}

const char *lab_call_name(const hc_timeline *trace, size_t call)
{
    return call == HC_NO_CALL       ? "no call"
           : call == HC_PROGRAM_END ? "the program's end"
                                    : trace->calls[call];
}

char *lab_channel_name(const hc_timeline *trace, int32_t channel)
{
    hc_step step = hc_channel_step(channel);
    char *node = lab_node_name(step.router);
    char *name =
        step.channel < HC_PORT_OUT
            ? hc_format("the channel from %s to node %d", node,
                        hc_neighbour(&trace->topology, step.router, step.channel))
            : hc_format("the port %s %s", step.channel == HC_PORT_IN ? "into" : "out of", node);
    free(node);
    return name;
}

char *lab_count_text(double count, const char *noun)
{
    char *digits = hc_format("%.0f", count);
    char *text = NULL;
    for (const char *each = digits; *each; each++) {
        lab_append(&text, "%s%c", each > digits && strlen(each) % 3 == 0 ? "," : "", *each);
    }
    if (*noun) {
        lab_append(&text, " %s%s", noun, strcmp(digits, "1") == 0 ? "" : "s");
    }
    free(digits);
    return text;
}

const char *lab_fate_name(hc_message_fate fate)
{
    static const char *const NAMES[] = {
        [HC_FATE_RECEIVED] = "got received",
        [HC_FATE_ARRIVED] = "arrived",
        [HC_FATE_UNDELIVERED] = "never arrived",
        [HC_FATE_UNRECEIVED] = "arrived, but never got received",
        [HC_FATE_UNATTENDED] = "reached a node with no program, and never got received",
        [HC_FATE_DROPPED] = "got dropped",
        [HC_FATE_LOST + HC_LOSS_SCRIPTED] = "got dropped by the fault script",
        [HC_FATE_LOST + HC_LOSS_UNPOSTED] = "got dropped: a force type, with no receive posted",
        [HC_FATE_LOST + HC_LOSS_DOWN] = "got lost at a node that crashed",
        [HC_FATE_LOST + HC_LOSS_CLEARED] = "got cleared by killcube",
        [HC_FATE_LOST + HC_LOSS_FLUSHED] = "got flushed unread",
        [HC_FATE_LOST + HC_LOSS_WITHDRAWN] =
            "got lost: the receive was cancelled, or its program ended"};
    return NAMES[fate];
}

char *lab_time_text(double nanoseconds)
{
    return lab_seconds_text(nanoseconds / 1e9);
}

char *lab_pair_name(int32_t from, int32_t to)
{
    char *text = lab_node_name(from);
    char *receiver = lab_node_name(to);
    lab_append(&text, " to %s", receiver);
    free(receiver);
    return text;
}

char *lab_users_text(const lab_channel_use *use)
{
    char *text = hc_format("%s", "");
    for (int32_t i = 0; i < use->user_count && i < LAB_NAMED_USERS; i++) {
        char *pair = lab_pair_name(use->users[i].from, use->users[i].to);
        lab_append(&text, "%s%s", i ? ", " : "", pair);
        if (use->user_count > 1 && use->busy > 0) {
            double percent = 100 * use->users[i].busy / use->busy;
            lab_append(&text, percent < 1 ? " (under 1%%)" : " (%.0f%%)", percent);
        }
        free(pair);
    }
    if (use->user_count > LAB_NAMED_USERS) {
        lab_append(&text, " and %d more", use->user_count - LAB_NAMED_USERS);
    }
    return text;
}
