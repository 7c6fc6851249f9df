#include "apps/nxlab/report/words.h"

#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

const char *lab_activity_name(lab_activity activity)
{
    static const char *const NAMES[] = {[LAB_COMPUTING] = "computing",
                                        [LAB_HANDLING] = "in a handler",
                                        [LAB_SENDING] = "sending",
                                        [LAB_RECEIVING] = "receiving",
                                        [LAB_IN_SYSTEM] = "in the system",
                                        [LAB_POLLING] = "polling",
                                        [LAB_WAITING] = "waiting",
                                        [LAB_IDLE] = "no program",
                                        [LAB_IN_CIRCUIT] = "crossing the cube",
                                        [LAB_IN_FLIGHT] = "handshake and latency",
                                        [LAB_BLOCKED] = "channel taken"};
    return NAMES[activity];
}

char *lab_node_name(int32_t address)
{
    return address == HC_HOST ? hc_format("the host") : hc_format("node %d", address);
}

char *lab_channel_name(int32_t channel)
{
    int32_t router = channel / LAB_CHANNELS_EACH;
    int32_t which = channel % LAB_CHANNELS_EACH;
    char *node = lab_node_name(router);
    char *name = which < HC_PORT_OUT
                     ? hc_format("the channel from %s to node %d", node, router ^ 1 << which)
                     : hc_format("the port %s %s", which == HC_PORT_IN ? "into" : "out of", node);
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
