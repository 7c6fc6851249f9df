#include "kernels/gossip/phases.h"

#include <nx.h>
#include <stdlib.h>

#include "kernels/gossip/failure.h"
#include "kernels/wiring/wiring.h"

static long *ring_of(const gossip_round *round, const gossip_phase *phase, long digit)
{
    long size = phase->size;
    long *ring = gossip_present(calloc(2 * (size_t)size, sizeof *ring));
    long *order = ring + size;
    wiring machine = wiring_of_machine();
    bool winds = phase->method == GOSSIP_SNAKE && size == round->nodes && machine.columns;
    bool gray = phase->method != GOSSIP_RING && gossip_whole_cube(size);
    for (long i = 0; i < size; i++) {
        order[i] = winds ? wiring_ring_node(machine, (int)i) : gray ? i ^ i >> 1 : i;
    }
    long place = 0;
    while (order[place] != digit) {
        place++;
    }
    for (long i = 0; i < size; i++) {
        ring[i] = order[place + i < size ? place + i : place + i - size];
    }
    return ring;
}

gossip_group gossip_group_create(const gossip_round *round, const gossip_phase *phase)
{
    long digit = round->me / phase->stride % phase->size;
    return (gossip_group){phase, digit, round->me - digit * phase->stride,
                          phase->method >= GOSSIP_RING ? ring_of(round, phase, digit) : NULL};
}

void gossip_group_destroy(gossip_group *self)
{
    free(self->ring);
}

gossip_step gossip_group_step(const gossip_group *self, long step)
{
    long size = self->phase->size;
    long digit = self->digit;
    const long *ring = self->ring;
    if (ring) {
        return (gossip_step){ring[1], ring[size - 1], step > 1 ? ring[size + 1 - step] : digit,
                             ring[size - step]};
    }
    if (self->phase->method == GOSSIP_DIRECT && gossip_whole_cube(size)) {
        return (gossip_step){digit ^ step, digit ^ step, digit, digit ^ step};
    }
    long from = digit - step + (digit < step ? size : 0);
    return (gossip_step){digit + step - (digit + step < size ? 0 : size), from, digit, from};
}

long gossip_phase_count(const gossip_phase *phases)
{
    long count = 0;
    while (phases[count].size) {
        count++;
    }
    return count;
}

gossip_phase *gossip_phases_of(gossip_phase *phases, long nodes, long most)
{
    for (long size = 0; nodes > 1; nodes /= size) {
        size = most < nodes ? most : nodes;
        while (nodes % size) {
            size--;
        }
        while (size == 1 || nodes % size) {
            size++;
        }
        *phases++ = (gossip_phase){.size = size};
    }
    *phases = (gossip_phase){0};
    return phases;
}

static void check_phase(const gossip_phase *it, long number, long nodes_left)
{
    if (number > GOSSIP_MAX_PHASES) {
        gossip_fail("a schedule has at most %d phases, and ends with {0}", GOSSIP_MAX_PHASES);
    }
    if (it->size < 1 || nodes_left % it->size) {
        gossip_fail("phase %ld has groups of %ld; the sizes must multiply to %ld", number, it->size,
                    numnodes());
    }
    if ((unsigned)it->method > GOSSIP_SNAKE || it->segments < 0 ||
        it->segments > GOSSIP_MAX_SEGMENTS || it->notice < 0 || it->notice > GOSSIP_MAX_NOTICE) {
        gossip_fail("phase %ld needs a method, at most %d segments, and a notice of 0 to %d",
                    number, GOSSIP_MAX_SEGMENTS, GOSSIP_MAX_NOTICE);
    }
}

/* Each digit's weight must be the product of the sizes of the lighter ones. */
static void check_strides(const gossip_phase *phases, long nodes)
{
    for (long stride = 1; stride < nodes;) {
        const gossip_phase *it = phases;
        while (it->size && it->stride != stride) {
            it++;
        }
        if (!it->size) {
            gossip_fail("no phase has a stride of %ld; the sizes must multiply to %ld, and each "
                        "stride be 1, or another phase's size times its stride",
                        stride, nodes);
        }
        stride *= it->size;
    }
}

void gossip_schedule(const gossip_round *round, const gossip_phase *phases)
{
    gossip_phase settled[GOSSIP_MAX_PHASES + 1] = {0};
    long span = 1;
    for (long i = 0, count = 0; phases[i].size; span *= phases[i++].size) {
        check_phase(&phases[i], i + 1, round->nodes / span);
        if (phases[i].size > 1) {
            settled[count] = phases[i];
            settled[count++].stride =
                phases[i].stride && !round->plan->operation->name ? phases[i].stride : span;
        }
    }
    check_strides(settled, round->nodes);
    round->plan->run = gossip_follow;
    round->plan->operation->schedule(round, settled);
}

void gossip_set_schedule(gossip *self, const gossip_phase *phases)
{
    gossip_script_clear(&self->script);
    gossip_schedule(&self->round, phases);
    gossip_script_settle(&self->script);
    self->is_steady = true;
}

void gossip_schedule_radix(const gossip_round *round, long most)
{
    gossip_phase phases[GOSSIP_MAX_PHASES + 1];
    gossip_phases_of(phases, round->nodes, most);
    gossip_schedule(round, phases);
}

void gossip_schedule_grid(const gossip_round *round, gossip_method method)
{
    long rows;
    long columns;
    nx_app_rect(&rows, &columns);
    gossip_schedule(round,
                    (gossip_phase[]){{method, .size = columns}, {method, .size = rows}, {0}});
}

/* A node's rank has its digits in the order of the phases. Each node first gets the piece whose
 * number is its rank, and what a group holds then always lies together. */
static gossip_stage shuffle(const gossip_round *round, const gossip_phase *phases, long *rank)
{
    long taker = 0;
    *rank = 0;
    for (long span = 1; phases->size; span *= phases++->size) {
        *rank += round->me / phases->stride % phases->size * span;
        taker += round->me / span % phases->size * phases->stride;
    }
    gossip_stage stage = gossip_stage_create(round, &(gossip_phase){.forced = GOSSIP_NEVER}, 1, 0);
    *stage.swaps = (gossip_swap){.first = *rank, .count = 1};
    if (taker != round->me) {
        stage.swaps->out = gossip_half_of(round, taker, round->me, 1);
        stage.swaps->in = gossip_half_of(round, *rank, *rank, 1);
    }
    return stage;
}

static gossip_stage gather(const gossip_round *round, const gossip_phase *phase, long rank,
                           long span)
{
    long total = round->offsets[round->nodes];
    gossip_stage stage =
        gossip_stage_create(round, phase, phase->size - 1, total / (round->nodes / span));
    gossip_group group = gossip_group_create(round, phase);
    long first = rank - rank % (span * phase->size);
    for (long i = 0; i < stage.count; i++) {
        gossip_step step = gossip_group_step(&group, i + 1);
        stage.swaps[i] = (gossip_swap){
            gossip_half_of(round, gossip_member(&group, step.to), first + step.out * span, span),
            gossip_half_of(round, gossip_member(&group, step.from), first + step.in * span, span),
            first + step.in * span, span};
    }
    gossip_group_destroy(&group);
    return stage;
}

void gossip_phases_gather(const gossip_round *round, const gossip_phase *phases)
{
    gossip_stage stages[GOSSIP_MAX_PHASES + 1];
    long count = 0;
    long rank = round->me;
    bool in_order = true;
    for (long span = 1, i = 0; phases[i].size; span *= phases[i++].size) {
        in_order = in_order && phases[i].stride == span;
    }
    if (!in_order) {
        stages[count++] = shuffle(round, phases, &rank);
    }
    for (long span = 1; phases->size; span *= phases++->size) {
        stages[count++] = gather(round, phases, rank, span);
    }
    gossip_stages_write(round, stages, count,
                        in_order ? &(gossip_swap){.first = rank, .count = 1} : NULL);
}

void gossip_stages_backwards(const gossip_round *round, const gossip_phase *phases,
                             gossip_stage (*stage_of)(const gossip_round *, const gossip_phase *))
{
    gossip_stage stages[GOSSIP_MAX_PHASES];
    long count = gossip_phase_count(phases);
    for (long i = 0; i < count; i++) {
        stages[i] = stage_of(round, &phases[count - 1 - i]);
    }
    gossip_stages_write(round, stages, count, NULL);
}
