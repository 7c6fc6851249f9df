/* The protocols with a master. Each node reports its own changes to node 0, which keeps them all.
 * The centralized protocol is the forwarded one on a star, where nothing needs passing on. */
#include <stddef.h>

#include "detect/detector.h"

static bool report_and_relay(detect *self)
{
    bool claimed = self->round.claimed_to;
    if (claimed != self->round.converged) {
        detect_send(self, self->parent, claimed ? DETECT_CANCEL : DETECT_CLAIM, 0);
        self->round.claimed_to = claimed ? NULL : self->parent;
    }
    detect_message message;
    while (detect_receive(self, &message)) {
        message.reach_seconds += self->longest_iteration_seconds;
        detect_relay(self, self->parent, message);
    }
    return self->round.stopped_by;
}

static bool decide(detect *self)
{
    detect_message message;
    while (detect_receive(self, &message)) {
        if (detect_record(self, (long)message.origin - 1, &message)) {
            self->round.waiting = false;
        }
    }
    if (!self->round.converged) {
        self->round.waiting = false;
        return false;
    }
    detect_survey survey = detect_take_survey(self);
    return survey.missing == 0 && detect_has_waited(self, survey.reach_seconds);
}

bool detect_master_step(detect *self)
{
    bool stop = self->parent ? report_and_relay(self) : decide(self);
    if (stop) {
        detect_spread_stop(self);
    }
    return stop;
}
