/* Pieces are joined by doubling, in few steps, or round a ring, in which no two share a channel.
 * A cube doubles. A mesh may instead join each row and then each column, in either way. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/model/shape.h"
#include "hypercube/support/memory.h"
#include "nx/core/call.h"
#include "nx/core/collective.h"
#include "nx/core/plans.h"

/* A member starts with the pieces of as many nodes as the group's stride. */
typedef struct {
    nx_meeting meeting;
    const void *lengths;
    size_t width;
    char *y;
} job;

/* The bytes of nodes `first` up to `end`. */
static int32_t span(const void *lengths, size_t width, int32_t first, int32_t end)
{
    int32_t bytes = 0;
    for (int32_t node = first; node < end; node++) {
        bytes += nx_element(lengths, width, (size_t)node);
    }
    return bytes;
}

/* The bytes of members `first` up to `end`. */
static int32_t bytes_of(const job *self, int32_t first, int32_t end)
{
    const nx_group *group = &self->meeting.group;
    int32_t origin = group->first - group->first % group->stride;
    return span(self->lengths, self->width, origin + first * group->stride,
                origin + end * group->stride);
}

/* `run` is where the group's pieces go, and `held` the part of it that this node has so far. */
static bool join_by_doubling(const job *self, char *run, char *held)
{
    const nx_meeting *meeting = &self->meeting;
    const nx_group *group = &meeting->group;
    int32_t held_bytes = bytes_of(self, group->me, group->me + 1);
    int32_t twin = group->me ^ 1;
    if (nx_is_paired(group) && group->me % 2) {
        return nx_pass(meeting, twin, twin,
                       (nx_trade){held, held_bytes, run, bytes_of(self, 0, group->count)});
    }
    if (nx_is_paired(group)) {
        int32_t bytes = bytes_of(self, twin, twin + 1);
        if (!nx_pass(meeting, twin, twin, (nx_trade){NULL, NX_NOTHING, held + held_bytes, bytes})) {
            return false;
        }
        held_bytes += bytes;
    }
    for (int32_t bit = 1; bit < group->ranks; bit *= 2) {
        int32_t first = (group->rank ^ bit) & -bit;
        int32_t bytes =
            bytes_of(self, nx_member_of(group, first), nx_member_of(group, first + bit));
        char *theirs = group->rank & bit ? held - bytes : held + held_bytes;
        if (!nx_exchange(meeting, nx_member_of(group, group->rank ^ bit),
                         (nx_trade){held, held_bytes, theirs, bytes})) {
            return false;
        }
        held = group->rank & bit ? theirs : held;
        held_bytes += bytes;
    }
    return !nx_is_paired(group) ||
           nx_pass(meeting, twin, twin, (nx_trade){run, held_bytes, NULL, NX_NOTHING});
}

/* Where there is no wrap, the last member sends back over the channels that the others leave idle.
 */
static bool join_round_a_ring(const job *self, char *run, char *held)
{
    const nx_group *group = &self->meeting.group;
    int32_t count = group->count;
    int32_t held_bytes = bytes_of(self, group->me, group->me + 1);
    for (int32_t step = 1; step < count; step++) {
        int32_t piece = (group->me + count - step) % count;
        int32_t bytes = bytes_of(self, piece, piece + 1);
        char *theirs = piece == count - 1 ? run + bytes_of(self, 0, piece) : held - bytes;
        if (!nx_pass(&self->meeting, (group->me + 1) % count, (group->me + count - 1) % count,
                     (nx_trade){held, held_bytes, theirs, bytes})) {
            return false;
        }
        held = theirs;
        held_bytes = bytes;
    }
    return true;
}

static bool join_group(job *self, nx_group group, bool round_a_ring)
{
    self->meeting.group = group;
    char *run =
        self->y + span(self->lengths, self->width, 0, group.first - group.first % group.stride);
    return (round_a_ring ? join_round_a_ring : join_by_doubling)(self, run,
                                                                 run + bytes_of(self, 0, group.me));
}

static bool collect(job *self, double bytes)
{
    nx_group all = nx_group_of(0, 1, hc_running->cube_nodes);
    if (!hc_running->mesh_columns) {
        return join_group(self, all, false);
    }
    hc_shape shape = hc_shape_filled(all.count, hc_running->mesh_columns);
    nx_group row = nx_group_of(all.me - all.me % shape.columns, 1, shape.columns);
    nx_group column = nx_group_of(all.me % shape.columns, shape.columns, shape.rows);
    double row_doubling = nx_plan_doubling(&row, bytes / shape.rows);
    double row_ring = nx_plan_ring(&row, bytes / shape.rows);
    double column_doubling = nx_plan_doubling(&column, bytes);
    double column_ring = nx_plan_ring(&column, bytes);
    if (nx_plan_doubling(&all, bytes) <
        fmin(row_doubling, row_ring) + fmin(column_doubling, column_ring)) {
        return join_group(self, all, false);
    }
    return join_group(self, row, row_ring < row_doubling) &&
           join_group(self, column, column_ring < column_doubling);
}

static int32_t join(int32_t type, const void *x, const void *lengths, size_t width, void *y)
{
    if (!nx_is_on_node()) {
        return -1;
    }
    if (!lengths) {
        return nx_refuse(EFAULT, "the list of lengths is a null pointer");
    }
    int64_t total = 0;
    for (int32_t node = 0; node < hc_running->cube_nodes; node++) {
        int32_t length = nx_element(lengths, width, (size_t)node);
        if (length < 0) {
            return nx_refuse(EINVAL, "the length %d for node %d is negative", length, node);
        }
        total += length;
    }
    if (total > HC_MAX_MESSAGE_BYTES) {
        return nx_refuse(EMSGSIZE, "%lld bytes in all are more than the limit of %d MB",
                         (long long)total, HC_MAX_MESSAGE_BYTES >> 20);
    }
    int32_t bytes = nx_element(lengths, width, (size_t)hc_running->address);
    if ((bytes && !x) || (total && !y)) {
        return nx_refuse(EFAULT, "the buffer is a null pointer");
    }
    char *mine = (char *)y + span(lengths, width, 0, hc_running->address);
    if (bytes && mine != x) {
        memmove(mine, x, (size_t)bytes);
        nx_spend(bytes * hc_setup.machine.copy_per_byte);
    }
    job self = {{.type = type, .whole_bytes = NX_NOTHING}, lengths, width, y};
    return collect(&self, (double)total) ? 0 : -1;
}

int32_t nx_collect(const void *x, const void *lengths, size_t width, void *y)
{
    return join(NX_COLLECT_TYPE, x, lengths, width, y);
}

int32_t *nx_collect_lengths(int32_t length)
{
    size_t nodes = (size_t)hc_running->cube_nodes;
    int32_t *lengths = hc_allocate(2 * nodes, sizeof *lengths);
    for (size_t node = 0; node < nodes; node++) {
        lengths[nodes + node] = sizeof length;
    }
    if (join(NX_LENGTHS_TYPE, &length, lengths + nodes, sizeof *lengths, lengths) < 0) {
        free(lengths);
        return NULL;
    }
    return lengths;
}
