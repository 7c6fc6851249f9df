#include "hypercube/trace/fate.h"

#include <stddef.h>

const char *const hc_loss_names[] = {[HC_LOSS_SCRIPTED] = "fault script",
                                     [HC_LOSS_UNPOSTED] = "force type",
                                     [HC_LOSS_DOWN] = "node down",
                                     [HC_LOSS_CLEARED] = "killcube",
                                     [HC_LOSS_FLUSHED] = "flushed",
                                     [HC_LOSS_WITHDRAWN] = "receive withdrawn",
                                     NULL};

const char *const hc_ending_names[] = {[HC_EXITED] = "exited",
                                       [HC_REFUSED] = "refused",
                                       [HC_CRASHED] = "crashed",
                                       [HC_ABORTED] = "aborted",
                                       [HC_KILLED] = "killed",
                                       [HC_UNFINISHED] = "unfinished",
                                       NULL};

const char *const hc_event_names[] = {"reclaim", "available", "crash", NULL};
