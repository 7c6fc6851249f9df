#include "nx/core/plans.h"

#include <math.h>

/* A step in which every node sends to one at the same distance. */
typedef struct {
    int32_t hops;
    int32_t crowd;  /* the messages on its busiest channel */
    int32_t stride; /* between the nodes that send those */
} step;

static step step_of(int32_t distance)
{
    int32_t columns = hc_running->mesh_columns;
    int32_t across = (int32_t)hc_earlier(distance % columns, columns - distance % columns);
    int32_t down = distance / columns;
    return (step){across + down, (int32_t)hc_later(across, down), across < down ? columns : 1};
}

static step step_between_ranks(const nx_group *group, int32_t bit)
{
    return step_of(bit * group->count / group->ranks * group->stride);
}

/* `crowd_bytes` cross the busiest channel. */
static double time_of(step it, double bytes, double crowd_bytes)
{
    const hc_machine *machine = &hc_setup.machine;
    bool is_long = bytes > (double)machine->short_limit_bytes;
    double startup = (double)(is_long ? machine->alpha_long + machine->hop_long * (it.hops - 1)
                                      : machine->alpha_short + machine->hop_short * (it.hops - 1));
    double beta = (double)hc_machine_beta(machine);
    bool shares = machine->switching == HC_WORMHOLE && machine->link_beta;
    double alone = bytes * beta * (machine->switching == HC_STORE_AND_FORWARD ? it.hops : 1);
    double crowded = crowd_bytes * (shares ? (double)machine->link_beta : beta);
    return startup + fmax(alone, machine->channel_contention ? crowded : 0);
}

/* A halving is paid for twice, since a doubling undoes it. Where the pieces have run out, only some
 * nodes have anything to send, and those gather in the same columns. */
static double time_with_halvings(const step *steps, int32_t step_count, int32_t halvings,
                                 int32_t count, int32_t element_bytes)
{
    const hc_time *prices = hc_setup.machine.operation_time;
    double fold =
        (double)(2 * prices[HC_OP_LOAD] + prices[HC_OP_STORE] + prices[HC_OP_DOUBLE_ADD]) /
        sizeof(double) / hc_setup.machine.speed;
    double total = 0;
    double usual = count;
    for (int32_t i = 0; i < step_count; i++) {
        usual /= i < halvings ? 2 : 1;
        double bytes = ceil(usual) * element_bytes;
        double crowd_bytes =
            steps[i].crowd * fmax(usual, fmin(1, usual * steps[i].stride)) * element_bytes;
        total += (i < halvings ? 2 : 1) * time_of(steps[i], bytes, crowd_bytes) + bytes * fold;
    }
    return total;
}

int32_t nx_plan_halvings(const nx_group *all, int32_t count, int32_t element_bytes)
{
    if (!hc_running->mesh_columns) {
        return 0;
    }
    step steps[HC_MAX_DIMENSION];
    int32_t step_count = 0;
    for (; 1 << step_count < all->ranks; step_count++) {
        steps[step_count] = step_between_ranks(all, 1 << step_count);
    }
    int32_t best = 0;
    double least = INFINITY;
    for (int32_t halvings = 0; halvings <= step_count; halvings++) {
        double time = time_with_halvings(steps, step_count, halvings, count, element_bytes);
        best = time < least ? halvings : best;
        least = fmin(time, least);
    }
    return best;
}

double nx_plan_doubling(const nx_group *group, double bytes)
{
    step near = step_of(group->stride);
    double total =
        group->pairs ? time_of(near, bytes / group->count, 0) + time_of(near, bytes, 0) : 0;
    for (int32_t bit = 1; bit < group->ranks; bit *= 2) {
        step it = step_between_ranks(group, bit);
        double part = bytes * bit / group->ranks;
        total += time_of(it, part, it.crowd * part);
    }
    return total;
}

double nx_plan_ring(const nx_group *group, double bytes)
{
    return (group->count - 1) * time_of(step_of(group->stride), bytes / group->count, 0);
}
