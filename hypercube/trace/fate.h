/* How messages and programs end, and the words that a trace has for that. */
#ifndef HC_FATE_H
#define HC_FATE_H

#include "hypercube/engine/message.h"

/* The page of nxlab's report has the first five in the same order, in data.js. */
typedef enum {
    HC_FATE_RECEIVED,
    HC_FATE_ARRIVED, /* which is all that a trace of version 1 says */
    HC_FATE_UNDELIVERED,
    HC_FATE_UNRECEIVED,
    HC_FATE_UNATTENDED, /* unreceived, at a node that had no program */
    HC_FATE_DROPPED,    /* for a cause that a trace of version 1 does not give */
    HC_FATE_LOST,       /* and those after it: add the hc_loss */
    HC_FATES = HC_FATE_LOST + HC_LOSSES
} hc_message_fate;

/* Each list ends with null. They go by hc_loss, by hc_ending and by hc_node_event_kind less 1. */
extern const char *const hc_loss_names[];
extern const char *const hc_ending_names[];
extern const char *const hc_event_names[];

#endif
