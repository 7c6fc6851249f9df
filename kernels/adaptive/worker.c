/* A worker: does the units that it is sent, and gives way when its node is reclaimed. */
#include <nx.h>
#include <stdlib.h>
#include <string.h>

#include "kernels/adaptive/protocol.h"

/* A worker that hears an event before its first call polls for this long, and then blocks. It never
 * gives up: it cannot tell a server that has ended from one that is reading its input or is down
 * for a while. Seeing that no worker is left behind is the job of adaptive_dismiss. */
static const double FIRST_CALL_SECONDS = 60;

/* The block lies behind room for a result, so a unit that changes one block is sent from there. */
typedef struct {
    uint64_t version;
    adaptive_result *room;
} copy;

typedef struct {
    adaptive_step step;
    bool log;
    bool reclaimed;
    bool awaits_first_call; /* has heard an event, but never a call */
    bool ever_called;
    uint64_t unanswered_call; /* or 0 */
    copy *copies;             /* by place in the server's table, so never larger than that */
    int32_t table_size;
} worker;

static void drop_copies(worker *self)
{
    for (int32_t i = 0; i < self->table_size; i++) {
        free(self->copies[i].room);
    }
    free(self->copies);
    self->copies = NULL;
    self->table_size = 0;
}

static void note_event(worker *self, const adaptive_event *event)
{
    self->reclaimed = event->kind == NX_EVENT_RECLAIMED;
    self->awaits_first_call = !self->ever_called;
}

static bool is_reclaimed(worker *self)
{
    while (iprobe(NX_EVENT_TYPE)) {
        adaptive_event event;
        crecv(NX_EVENT_TYPE, &event, sizeof event);
        note_event(self, &event);
    }
    return self->reclaimed;
}

static bool store_enclosed_blocks(worker *self, const adaptive_assignment *assignment)
{
    if (self->copies == NULL) {
        self->copies = calloc((size_t)assignment->table_size, sizeof *self->copies);
        if (self->copies == NULL) {
            return false;
        }
        self->table_size = assignment->table_size;
    }
    const char *next = (const char *)&assignment->parts[assignment->part_count];
    for (int32_t i = 0; i < assignment->part_count; i++) {
        const adaptive_part *part = &assignment->parts[i];
        if (!part->enclosed) {
            continue;
        }
        copy *kept = &self->copies[part->block];
        free(kept->room);
        *kept = (copy){part->version, malloc(sizeof *kept->room + part->bytes)};
        if (kept->room == NULL) {
            return false;
        }
        memcpy(kept->room + 1, next, part->bytes);
        next += part->bytes;
    }
    return true;
}

/* False if a copy is gone, because this node left or restarted after the server last heard. */
static bool find_blocks(const worker *self, const adaptive_assignment *assignment, void **blocks)
{
    for (int32_t i = 0; i < assignment->part_count; i++) {
        const copy *kept = &self->copies[assignment->parts[i].block];
        if (kept->room == NULL || kept->version != assignment->parts[i].version) {
            return false;
        }
        blocks[i] = kept->room + 1;
    }
    return true;
}

static void do_steps(worker *self, const adaptive_assignment *assignment, void *const *blocks,
                     adaptive_result *result)
{
    for (int32_t i = 0; i < assignment->changed_count; i++) {
        self->copies[assignment->parts[i].block].version = assignment->stamp;
    }
    double start = dclock();
    for (; result->steps_done < assignment->steps && !is_reclaimed(self); result->steps_done++) {
        uint64_t operations = self->step(assignment->task, result->steps_done, blocks);
        result->operations += operations;
        if (self->log) {
            adaptive_log_step(assignment->number, result->steps_done, operations);
        }
    }
    result->busy_seconds = dclock() - start;
}

static void send_result(const adaptive_result *result, size_t block_bytes)
{
    csend(ADAPTIVE_RESULT_TYPE, result, (long)(sizeof *result + block_bytes), ADAPTIVE_SERVER, 0);
}

static bool send_changed_blocks(const adaptive_assignment *assignment, void *const *blocks,
                                const adaptive_result *result)
{
    const adaptive_part *parts = assignment->parts;
    if (assignment->changed_count == 1) {
        adaptive_result *room = (adaptive_result *)blocks[0] - 1;
        *room = *result;
        send_result(room, parts[0].bytes);
        return true;
    }
    size_t bytes = 0;
    for (int32_t i = 0; i < assignment->changed_count; i++) {
        bytes += parts[i].bytes;
    }
    adaptive_result *message = malloc(sizeof *message + bytes);
    if (message == NULL) {
        return false;
    }
    *message = *result;
    char *next = (char *)(message + 1);
    for (int32_t i = 0; i < assignment->changed_count; i++) {
        memcpy(next, blocks[i], parts[i].bytes);
        next += parts[i].bytes;
    }
    send_result(message, bytes);
    free(message);
    return true;
}

/* Always answers, if only to hand the unit back as it came. False means no memory. */
static bool take_assignment(worker *self, const adaptive_assignment *assignment)
{
    const adaptive_result untouched = {.stamp = assignment->stamp,
                                       .steps_done = assignment->steps_done};
    adaptive_result result = untouched;
    void **blocks = calloc((size_t)assignment->part_count + 1, sizeof *blocks);
    bool has_memory = blocks != NULL && store_enclosed_blocks(self, assignment);
    if (has_memory && find_blocks(self, assignment, blocks)) {
        do_steps(self, assignment, blocks, &result);
    }
    bool advanced = result.steps_done > untouched.steps_done;
    if (advanced) {
        has_memory = send_changed_blocks(assignment, blocks, &result);
    }
    if (!advanced || !has_memory) {
        send_result(&untouched, 0);
    }
    free(blocks);
    return has_memory;
}

static void note_call(worker *self, uint64_t stamp)
{
    if (stamp > self->unanswered_call) {
        self->unanswered_call = stamp;
    }
    self->ever_called = true;
    self->awaits_first_call = false;
}

static void leave_or_answer(worker *self)
{
    if (self->reclaimed) {
        drop_copies(self);
    } else if (self->unanswered_call != 0) {
        csend(ADAPTIVE_READY_TYPE, &self->unanswered_call, sizeof self->unanswered_call,
              ADAPTIVE_SERVER, 0);
        self->unanswered_call = 0;
    }
}

bool adaptive_work(adaptive_step step, const adaptive_options *options)
{
    worker self = {.step = step, .log = options->log};
    adaptive_message message = {0};
    bool has_memory = true;
    while (has_memory && message.type != ADAPTIVE_DISMISSAL_TYPE) {
        leave_or_answer(&self);
        if (self.awaits_first_call) {
            adaptive_await(FIRST_CALL_SECONDS);
        }
        if (!adaptive_receive(&message)) {
            has_memory = false;
        } else if (message.type == NX_EVENT_TYPE) {
            note_event(&self, message.data);
        } else if (message.type == ADAPTIVE_CALL_TYPE) {
            note_call(&self, *(const uint64_t *)message.data);
        } else if (message.type == ADAPTIVE_ASSIGNMENT_TYPE) {
            has_memory = take_assignment(&self, message.data);
        } else if (message.type == ADAPTIVE_INQUIRY_TYPE) {
            csend(ADAPTIVE_INQUIRY_TYPE, message.data, message.bytes, ADAPTIVE_SERVER, 0);
        } else if (message.type == ADAPTIVE_DISMISSAL_TYPE && message.bytes) {
            csend(ADAPTIVE_RECEIPT_TYPE, NULL, 0, ADAPTIVE_SERVER, 0);
        }
        free(message.data);
    }
    drop_copies(&self);
    return has_memory;
}
