#include <cube.h>
#include <stddef.h>

#include "detect/detector.h"

void detect_relay(detect *self, const detect_link *link, detect_message message)
{
    message.reach_seconds += link->seconds + self->options.delay_seconds;
    csend(self->options.message_type, &message, sizeof message, link->node, 0);
    self->links[link - self->links].sent++;
    self->messages++;
}

void detect_send(detect *self, const detect_link *link, detect_kind kind, double reach_seconds)
{
    detect_message message = {.kind = (int32_t)kind,
                              .round = self->round.number,
                              .origin = mynode(),
                              .serial = ++self->serial,
                              .reach_seconds = reach_seconds};
    detect_relay(self, link, message);
}

const detect_link *detect_receive(detect *self, detect_message *message)
{
    while (iprobe(self->options.message_type)) {
        crecv(self->options.message_type, message, sizeof *message);
        self->received++;
        if (message->round < self->round.number) {
            continue;
        }
        const detect_link *link = detect_tree_link(self, infonode());
        /* A message of the next round has overtaken its sender's order to stop. */
        if (message->kind == DETECT_STOP || message->round > self->round.number) {
            self->round.stopped_by = link;
        }
        if (message->kind != DETECT_STOP) {
            message->reach_seconds += link->seconds;
            return link;
        }
    }
    return NULL;
}

static bool stands(const detect *self, const detect_message *message)
{
    return message->kind == DETECT_CLAIM && message->round == self->round.number;
}

bool detect_record(detect *self, long index, const detect_message *message)
{
    detect_message *latest = &self->latest[index];
    if (message->serial < latest->serial) {
        return false;
    }
    bool ended = stands(self, latest);
    *latest = *message;
    return ended;
}

detect_survey detect_take_survey(const detect *self)
{
    detect_survey survey = {0};
    for (long i = 0; i < self->latest_count && survey.missing < 2; i++) {
        if (!stands(self, &self->latest[i])) {
            survey.missing++;
            survey.last_missing = i;
        } else if (self->latest[i].reach_seconds > survey.reach_seconds) {
            survey.reach_seconds = self->latest[i].reach_seconds;
        }
    }
    return survey;
}

bool detect_has_waited(detect *self, double reach_seconds)
{
    double wait = self->options.wait_seconds < 0 ? reach_seconds : self->options.wait_seconds;
    if (!self->round.waiting) {
        self->round.waiting = true;
        self->round.deadline = dclock() + wait;
    }
    /* The step's time was read before its poll, so all that came by the deadline has been seen. */
    return wait == 0 || self->round.step_time >= self->round.deadline;
}

void detect_spread_stop(detect *self)
{
    for (const detect_link *link = self->links; link < self->links + self->link_count; link++) {
        if (link != self->round.stopped_by) {
            detect_send(self, link, DETECT_STOP, 0);
        }
    }
}

/* The counts have a type of their own, since one may reach a node that is still iterating. */
void detect_drain(detect *self)
{
    long count_type = self->options.message_type + 1;
    for (detect_link *link = self->links; link < self->links + self->link_count; link++) {
        csend(count_type, &link->sent, sizeof link->sent, link->node, 0);
    }
    int64_t due = 0;
    for (long i = 0; i < self->link_count; i++) {
        int64_t sent = 0;
        crecv(count_type, &sent, sizeof sent);
        due += sent;
    }
    for (detect_message message; self->received < due; self->received++) {
        crecv(self->options.message_type, &message, sizeof message);
    }
}
