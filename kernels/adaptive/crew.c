#include "kernels/adaptive/crew.h"

#include <assert.h>
#include <nx.h>
#include <stdlib.h>
#include <string.h>

/* Stamps start from the clock, so a server that restarts never repeats its forerunner's. */
static const double STAMPS_PER_SECOND = 1e10;

bool adaptive_crew_init(adaptive_crew *self, const adaptive_application *application, bool naive)
{
    size_t nodes = (size_t)numnodes();
    *self = (adaptive_crew){
        .application = application,
        .naive = naive,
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

void adaptive_crew_call(adaptive_crew *self, int32_t worker)
{
    adaptive_member *member = &self->members[worker];
    become_away(self, member);
    free(member->versions);
    member->versions = NULL;
    member->stamp = ++self->last_stamp;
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
    *assignment = (adaptive_assignment){.stamp = ++self->last_stamp,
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
