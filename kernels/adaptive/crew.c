#include "kernels/adaptive/crew.h"

#include <assert.h>
#include <math.h>
#include <nx.h>
#include <stdlib.h>
#include <string.h>

/* Stamps start from the clock, so a server that restarts never repeats its forerunner's. */
static const double STAMPS_PER_SECOND = 1e10;

/* An answer is overdue after this and twice the slowest unit. Asking early costs only a message. */
static const double LEAST_WAIT_SECONDS = 0.05;

bool adaptive_crew_init(adaptive_crew *self, const adaptive_application *application,
                        const adaptive_options *options)
{
    size_t nodes = (size_t)numnodes();
    *self = (adaptive_crew){
        .application = application,
        .naive = options->naive,
        .reliable = getenv("NXCUBE_LOSSY") == NULL,
        .last_stamp = (uint64_t)(dclock() * STAMPS_PER_SECOND) + 1,
        .versions = malloc((size_t)application->block_count * sizeof *self->versions),
        .members = calloc(nodes, sizeof *self->members),
        .idle = calloc(nodes, sizeof *self->idle),
    };
    if (self->versions == NULL || self->members == NULL || self->idle == NULL) {
        return false;
    }
    self->node_count = (int32_t)nodes;
    for (int32_t block = 0; block < application->block_count; block++) {
        self->versions[block] = self->last_stamp;
    }
    return true;
}

static void become_away(adaptive_crew *self, adaptive_member *member)
{
    if (member->presence == ADAPTIVE_IDLE) {
        int32_t last = self->idle[--self->idle_count];
        self->idle[member->idle_place] = last;
        self->members[last].idle_place = member->idle_place;
    } else if (member->presence == ADAPTIVE_BUSY) {
        msgwait(member->message_id);
        free(member->message);
        self->busy_count--;
    }
    *member = (adaptive_member){.presence = ADAPTIVE_AWAY, .versions = member->versions};
}

void adaptive_crew_destroy(adaptive_crew *self)
{
    for (int32_t node = 0; node < self->node_count; node++) {
        become_away(self, &self->members[node]);
        free(self->members[node].versions);
    }
    free(self->versions);
    free(self->members);
    free(self->idle);
}

static double time_of(uint64_t stamp)
{
    return (double)stamp / STAMPS_PER_SECOND;
}

/* The waits grow, so that a node which is away for a day is asked some 60 times. */
static void set_due(adaptive_crew *self, adaptive_member *member, double now)
{
    member->due_at =
        now + LEAST_WAIT_SECONDS + 2 * self->slowest_unit + (now - time_of(member->stamp)) / 4;
    self->due_at = member->due_at < self->due_at ? member->due_at : self->due_at;
}

/* A stamp tells the time, so that even an answer which is ignored shows how long one can take. */
static uint64_t new_stamp(adaptive_crew *self)
{
    uint64_t now = self->reliable ? 0 : (uint64_t)(dclock() * STAMPS_PER_SECOND);
    self->last_stamp = now > self->last_stamp ? now : self->last_stamp + 1;
    return self->last_stamp;
}

static void await_answer(adaptive_crew *self, adaptive_member *member)
{
    if (!self->reliable) {
        set_due(self, member, time_of(member->stamp));
    }
}

void adaptive_crew_time_result(adaptive_crew *self, uint64_t stamp)
{
    double seconds = self->reliable ? 0 : dclock() - time_of(stamp);
    self->slowest_unit = seconds > self->slowest_unit ? seconds : self->slowest_unit;
}

void adaptive_crew_time_call(adaptive_crew *self, uint64_t stamp)
{
    double seconds = self->reliable ? 0 : dclock() - time_of(stamp);
    if (self->quickest_call == 0 || seconds < self->quickest_call) {
        self->quickest_call = seconds;
    }
}

/* A large crew is gone through at most once in the least wait. */
double adaptive_crew_remind(adaptive_crew *self)
{
    double now = dclock();
    if (now < self->due_at) {
        return self->due_at - now;
    }
    self->due_at = INFINITY;
    for (int32_t worker = 1; worker < self->node_count; worker++) {
        adaptive_member *member = &self->members[worker];
        if (member->stamp && member->due_at <= now) {
            csend(member->presence == ADAPTIVE_BUSY ? ADAPTIVE_INQUIRY_TYPE : ADAPTIVE_CALL_TYPE,
                  &member->stamp, sizeof member->stamp, worker, 0);
            set_due(self, member, now);
        } else if (member->stamp && member->due_at < self->due_at) {
            self->due_at = member->due_at;
        }
    }
    self->due_at =
        self->due_at > now + LEAST_WAIT_SECONDS ? self->due_at : now + LEAST_WAIT_SECONDS;
    return self->due_at - now;
}

void adaptive_crew_call(adaptive_crew *self, int32_t worker)
{
    adaptive_member *member = &self->members[worker];
    become_away(self, member);
    free(member->versions);
    member->versions = NULL;
    member->stamp = new_stamp(self);
    await_answer(self, member);
    csend(ADAPTIVE_CALL_TYPE, &member->stamp, sizeof member->stamp, worker, 0);
}

void adaptive_crew_rest(adaptive_crew *self, int32_t worker)
{
    adaptive_member *member = &self->members[worker];
    become_away(self, member);
    member->presence = ADAPTIVE_IDLE;
    member->idle_place = self->idle_count;
    self->idle[self->idle_count++] = worker;
}

void adaptive_crew_touch(adaptive_crew *self, int32_t block)
{
    self->versions[block] = ++self->last_stamp;
}

bool adaptive_crew_holds(const adaptive_crew *self, int32_t worker, int32_t block)
{
    const uint64_t *versions = self->members[worker].versions;
    return !self->naive && versions != NULL && versions[block] == self->versions[block];
}

static size_t assignment_bytes(const adaptive_crew *self, const adaptive_unit *unit)
{
    size_t bytes = sizeof(adaptive_assignment) + (size_t)unit->block_count * sizeof(adaptive_part);
    for (int32_t i = 0; i < unit->block_count; i++) {
        if (!adaptive_crew_holds(self, unit->worker, unit->blocks[i])) {
            bytes += self->application->blocks[unit->blocks[i]].bytes;
        }
    }
    return bytes;
}

static void pack(adaptive_crew *self, const adaptive_unit *unit, adaptive_assignment *assignment)
{
    *assignment = (adaptive_assignment){.stamp = new_stamp(self),
                                        .steps = unit->steps,
                                        .steps_done = unit->steps_done,
                                        .number = unit->number,
                                        .table_size = self->application->block_count,
                                        .changed_count = unit->changed_count,
                                        .part_count = unit->block_count};
    memcpy(assignment->task, unit->task, sizeof unit->task);
    char *next = (char *)&assignment->parts[unit->block_count];
    for (int32_t i = 0; i < unit->block_count; i++) {
        int32_t place = unit->blocks[i];
        const adaptive_block *block = &self->application->blocks[place];
        bool enclosed = !adaptive_crew_holds(self, unit->worker, place);
        assignment->parts[i] =
            (adaptive_part){self->versions[place], place, (uint32_t)block->bytes, enclosed, 0};
        if (enclosed) {
            memcpy(next, block->data, block->bytes);
            next += block->bytes;
            self->members[unit->worker].versions[place] = self->versions[place];
        }
    }
}

size_t adaptive_crew_assign(adaptive_crew *self, adaptive_unit *unit)
{
    adaptive_member *member = &self->members[unit->worker];
    assert(member->presence == ADAPTIVE_IDLE);
    if (member->versions == NULL) {
        member->versions = calloc((size_t)self->application->block_count, sizeof(uint64_t));
    }
    size_t bytes = assignment_bytes(self, unit);
    adaptive_assignment *assignment = member->versions != NULL ? malloc(bytes) : NULL;
    if (assignment == NULL) {
        return 0;
    }
    pack(self, unit, assignment);

    become_away(self, member);
    member->presence = ADAPTIVE_BUSY;
    member->stamp = assignment->stamp;
    member->unit = unit;
    await_answer(self, member);
    member->message = assignment;
    member->message_id = isend(ADAPTIVE_ASSIGNMENT_TYPE, assignment, (long)bytes, unit->worker, 0);
    self->busy_count++;
    return bytes;
}

size_t adaptive_crew_collect(adaptive_crew *self, int32_t worker, const adaptive_result *result)
{
    adaptive_member *member = &self->members[worker];
    size_t bytes = 0;
    for (int32_t i = 0; i < member->unit->changed_count; i++) {
        int32_t place = member->unit->blocks[i];
        const adaptive_block *block = &self->application->blocks[place];
        memcpy(block->data, (const char *)(result + 1) + bytes, block->bytes);
        bytes += block->bytes;
        self->versions[place] = member->versions[place] = result->stamp;
    }
    return bytes;
}
