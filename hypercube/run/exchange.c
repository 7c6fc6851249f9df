#include <stdlib.h>

#include "hypercube/run/boards.h"
#include "hypercube/support/hints.h"
#include "hypercube/support/real_time.h"
#include "nx/runtime/board.h"

enum {
    MOMENT_MILLISECONDS = 500,
    GRACE_MICROSECONDS = 20,
    STEPS_BETWEEN_LOOKS =
        1024 /* of our own board, at others that owe no answer but may have died */
};

static void mark_due(hc_layout *self, board *target)
{
    if (!target->due && target->connected) {
        target->next_due = self->first_due;
        self->first_due = target;
    }
    target->due = true;
}

static void dismiss(hc_layout *self, board *target)
{
    if (!target->dismissed) {
        hc_batch_add(&target->replies, &(hc_record){.kind = HC_GOODBYE}, NULL);
        mark_due(self, target);
    }
    target->dismissed = true;
}

void hc_layout_vacate(hc_layout *self, int32_t address)
{
    if (--self->of[address]->alive == 0 && self->of[address]->alone) {
        dismiss(self, self->of[address]);
    }
}

/* A completion need only come before the node's next resumption, so it waits for one. */
void hc_layout_reply(hc_layout *self, const hc_record *reply, const void *payload)
{
    board *target = self->of[reply->node];
    hc_batch_add(&target->replies, reply, payload);
    if (target == &self->own && !self->several_share && self->config->may_spread) {
        hc_spread_note(&self->spread, reply);
    }
    if (reply->kind != HC_COMPLETE) {
        mark_due(self, target);
    }
}

/* A board that has gone is noticed elsewhere. */
static void send_due(hc_layout *self)
{
    for (; self->first_due; self->first_due = self->first_due->next_due) {
        board *target = self->first_due;
        target->due = false;
        self->wire->send(self->wire, target->number, &target->replies, target->dismissed);
        self->unanswered += !target->dismissed;
        if (target->dismissed) {
            hc_batch_free(&target->replies);
        }
    }
}

HC_APART static bool lose(const board *lost, const char *how, hc_error *error)
{
    if (lost->first_address == HC_HOST) {
        return hc_error_set(error, "the host's process %s", how);
    }
    return hc_error_set(error, "the process of node %d%s %s", lost->first_address,
                        lost->alone ? "" : " and others", how);
}

static bool greet(hc_layout *self, board *source, const hc_record *hello, hc_error *error)
{
    if (hello->value != HC_PROTOCOL) {
        return lose(source, "belongs to another release; install again", error);
    }
    source->connected = true;
    source->due = false;
    mark_due(self, source);
    return true;
}

HC_FLAT static bool submit(hc_layout *self, board *source, hc_frame frame, hc_engine *engine,
                           hc_error *error)
{
    const hc_record *request = NULL;
    while ((request = hc_frame_read(&frame))) {
        if (request->kind == HC_HELLO && !source->connected && source != &self->own) {
            return greet(self, source, request, error);
        }
        if (self->is_over) {
            self->unstopped -= request->kind == HC_STOP;
        } else if (self->of[request->node] != source ||
                   !hc_engine_submit(engine, request, hc_payload_of(request))) {
            break;
        }
    }
    return (!request && !frame.left) ||
           lose(source, "sent nonsense, perhaps after a wild pointer; try --isolate", error);
}

static bool step_own(hc_layout *self, hc_engine *engine, hc_error *error)
{
    self->own.due = false;
    hc_spread_begin(&self->spread);
    if (!submit(self, &self->own, nx_board_step(hc_batch_take(&self->own.replies)), engine,
                error)) {
        return false;
    }
    if (self->config->may_spread && !self->several_share && !self->is_over) {
        hc_layout_consider_spreading(self, engine);
    }
    return true;
}

static bool reap_children(hc_layout *self, hc_error *error)
{
    uint32_t number = 0;
    hc_error how;
    while (hc_children_reap(self->children, &number, &how)) {
        if (!self->others[number]->dismissed) {
            return lose(self->others[number], how.text, error);
        }
    }
    return true;
}

/* Null for a stranger. */
static board *board_of(hc_layout *self, uint32_t number)
{
    if (number < HC_FIRST_REMOTE || !self->remote) {
        return number < self->other_count ? self->others[number] : NULL;
    }
    int32_t slot = hc_remote_slot(self->remote, number);
    board *joined = slot < 0 ? NULL : self->others[self->first_slot + (uint32_t)slot];
    if (joined) {
        joined->number = number;
    }
    return joined;
}

static bool hear_others(hc_layout *self, hc_engine *engine, long milliseconds, hc_error *error)
{
    /* With several boards there may be no core to spare. */
    hc_wire *wire = self->wire;
    bool lingers =
        wire->linger && milliseconds && !self->several_share && self->config->boards == 1;
    if (!(lingers && wire->linger(wire)) &&
        !wire->wait(wire, hc_children_descriptor(), milliseconds)) {
        return (!milliseconds && self->own_steps % STEPS_BETWEEN_LOOKS) ||
               reap_children(self, error);
    }
    do {
        uint32_t number = 0;
        hc_frame frame = wire->receive(wire, &number);
        board *source = board_of(self, number);
        self->unanswered--;
        if (source && !submit(self, source, frame, engine, error)) {
            return false;
        }
    } while (wire->wait(wire, -1, 0));
    return true;
}

/* Boards that were resumed together are given a moment to answer together. Otherwise ours would
 * go on alone, and they would then take turns at their long stretches. */
static bool keep_in_step(hc_layout *self, hc_engine *engine, hc_error *error)
{
    bool is_sound = true;
    for (int64_t end = hc_real_microseconds() + GRACE_MICROSECONDS;
         is_sound && self->unanswered > 0 && hc_real_microseconds() < end;) {
        is_sound = hear_others(self, engine, 0, error);
    }
    return is_sound;
}

bool hc_layout_exchange(hc_layout *self, hc_engine *engine, hc_error *error)
{
    if (self->failed) {
        *error = self->failure;
        return false;
    }
    bool has_company = self->first_due && self->several_share;
    send_due(self);
    if (self->remote && !hc_remote_check(self->remote, error)) {
        return false;
    }
    if (!self->own.due) {
        return hear_others(self, engine, MOMENT_MILLISECONDS, error);
    }
    /* A look takes system calls, and a host in a process of its own mostly waits. */
    bool looks = self->wire && (++self->own_steps % STEPS_BETWEEN_LOOKS == 0 || self->unanswered);
    return step_own(self, engine, error) && (!looks || hear_others(self, engine, 0, error)) &&
           (!has_company || keep_in_step(self, engine, error));
}

static bool await_stops(hc_layout *self, hc_engine *engine, int64_t deadline)
{
    hc_error ignored;
    while (self->unstopped > 0 && hc_real_microseconds() < deadline &&
           hc_layout_exchange(self, engine, &ignored)) {
    }
    return self->unstopped <= 0;
}

void hc_layout_flush_files(hc_layout *self, hc_engine *engine, bool in_haste)
{
    int64_t deadline =
        in_haste ? hc_real_microseconds() + INT64_C(1000) * MOMENT_MILLISECONDS / 2 : INT64_MAX;
    const board *previous = NULL;
    self->is_over = true;
    for (int32_t address = 0; address <= HC_HOST; address++) {
        const hc_account *account = hc_engine_account(engine, address);
        board *target = self->of[address];
        if (!account->started || account->ending != HC_UNFINISHED ||
            !(target->connected || target == &self->own)) {
            continue;
        }
        if (target != previous && !await_stops(self, engine, deadline)) {
            return;
        }
        /* No node is to go any further. */
        target->replies.size = target != previous && in_haste ? 0 : target->replies.size;
        hc_layout_reply(self, &(hc_record){.kind = HC_STOP, .flags = HC_AND_FLUSH, .node = address},
                        NULL);
        self->unstopped++;
        previous = target;
    }
    await_stops(self, engine, deadline);
}

void hc_layout_destroy(hc_layout *self, bool idle)
{
    for (uint32_t number = 0; number < self->other_count; number++) {
        if (idle && self->others[number]->connected) {
            dismiss(self, self->others[number]);
        } else {
            hc_children_kill(self->children, number);
        }
    }
    send_due(self);
    for (uint32_t number = 0; self->backplane && number < self->other_count; number++) {
        if (hc_backplane_is_blocked(self->backplane, number)) {
            hc_children_kill(self->children, number);
        }
    }
    hc_remote_destroy(self->remote);
    hc_children_destroy(self->children);
    for (uint32_t number = 0; number < self->other_count; number++) {
        hc_batch_free(&self->others[number]->replies);
        free(self->others[number]);
    }
    if (self->wire) {
        self->wire->destroy(self->wire);
    }
    hc_batch_free(&self->own.replies);
    free(self->others);
    free(self);
}
