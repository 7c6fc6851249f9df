/* The decentralized protocols. Claims flow from the leaves of the tree towards whichever node
 * converges last, which is thereby elected to announce the end.
 *
 * The last two nodes may send each other their claims, and both be elected. That does no harm:
 * each has its own wait, and the later order to stop finds its round already over. */
#include <stddef.h>

#include "detect/detector.h"

/* Something behind `source` has lost convergence, or this node has if `source` is null. A claim
 * sent towards `source` did not speak for that side, and may stand. */
static void withdraw(detect *self, const detect_link *source)
{
    self->round.waiting = false;
    if (self->round.claimed_to && self->round.claimed_to != source) {
        detect_send(self, self->round.claimed_to, DETECT_CANCEL, 0);
        self->round.claimed_to = NULL;
    }
}

static void claim(detect *self, const detect_survey *survey)
{
    bool leaf = self->link_count == 1;
    double reach = leaf ? 0 : survey->reach_seconds + self->longest_iteration_seconds;
    self->round.claimed_to = &self->links[survey->last_missing];
    detect_send(self, self->round.claimed_to, DETECT_CLAIM, reach);
}

bool detect_election_step(detect *self)
{
    if (!self->round.converged) {
        withdraw(self, NULL);
    }
    detect_message message;
    for (const detect_link *link; (link = detect_receive(self, &message));) {
        if (detect_record(self, link - self->links, &message)) {
            withdraw(self, link);
        }
    }
    bool stop = self->round.stopped_by;
    if (!stop && self->round.converged) {
        detect_survey survey = detect_take_survey(self);
        if (survey.missing == 1 && !self->round.claimed_to) {
            claim(self, &survey);
        }
        stop = survey.missing == 0 && detect_has_waited(self, survey.reach_seconds);
    }
    if (stop) {
        detect_spread_stop(self);
    }
    return stop;
}
