/* Work stealing: seeds stay where they are made until an idle node asks for them.
 *
 * A victim answers only between entries, so a thief does not wait on one alone. It asks a few
 * nodes at random, one after another, and leaves a standing request, a lifeline, with each of its
 * neighbours. If all that fails it sleeps until a neighbour has seeds to spare.
 *
 * A thief waits for the whole of its loot. Were it to start the first seed at once, the rest would
 * lie unseen for as long as that entry runs, with its own neighbours hungry. */
#include <cube.h>

#include "kernels/chare/balancer.h"
#include "kernels/chare/seeds.h"

enum {
    RANDOM_TRIES = 2,
    MAX_LOOT = 64
};

/* Notes. Each random request is answered, after its loot if there is any. */
enum {
    REQUEST = 1,
    ANSWER,
    LIFELINE
};

static struct thief {
    int neighbours[CHARE_MAX_NEIGHBOURS];
    int neighbour_count;
    unsigned hungry;    /* a bit for each neighbour whose lifeline is here */
    unsigned lifelines; /* a bit for each neighbour that holds this node's */
    int tries_left;
    bool asking;
    bool gave_early; /* during this entry */
    int seed_note;   /* on the first seed of some loot, how many follow; on each of those, -1 */
    int awaited;     /* the sum of such notes */
} self;

static unsigned every_neighbour(void)
{
    return (1U << self.neighbour_count) - 1;
}

static unsigned bit_of(int node)
{
    for (int i = 0; i < self.neighbour_count; i++) {
        if (self.neighbours[i] == node) {
            return 1U << i;
        }
    }
    return 0;
}

/* At first all nodes but 0 are idle, and their neighbours need not be told. */
static void start(void)
{
    self = (struct thief){.gave_early = true};
    self.neighbour_count = chare_balancer_neighbours(self.neighbours);
    self.hungry = every_neighbour() & ~bit_of(0);
    self.lifelines = mynode() == 0 ? 0 : every_neighbour();
}

/* Any seed that crosses a lifeline uses it up. */
static void give_one(int node)
{
    self.hungry &= ~bit_of(node);
    chare_balancer_send(chare_seeds_take_shallowest(), node);
}

/* Half of the shallowest level, but never the last seed: that could pass to and fro for ever. */
static void give(int node)
{
    int loot = chare_seeds_count() > 1 ? (chare_seeds_count_shallowest() + 1) / 2 : 0;
    loot = loot < MAX_LOOT ? loot : MAX_LOOT;
    for (int i = 0; i < loot; i++) {
        self.seed_note = i == 0 ? loot - 1 : -1;
        give_one(node);
    }
    self.seed_note = 0;
}

static int stamp(int node)
{
    (void)node;
    return self.seed_note;
}

static bool expects(void)
{
    return self.awaited > 0;
}

/* The highest dimension first, so that work spreads from node 0 down a binomial tree. */
static int hungry_neighbour(void)
{
    int i = self.neighbour_count - 1;
    while (!(self.hungry >> i & 1)) {
        i--;
    }
    return self.neighbours[i];
}

/* An entry may create a chare and then compute for long, so one seed leaves without waiting. */
static void place(chare_envelope *seed)
{
    chare_seeds_add(seed);
    if (seed->hops == 0 && self.hungry && !self.gave_early) {
        self.gave_early = true;
        give_one(hungry_neighbour());
    }
}

static void hear(const chare_envelope *envelope)
{
    if (envelope->kind == CHARE_SEED) {
        self.lifelines &= ~bit_of(envelope->source);
        self.tries_left = RANDOM_TRIES;
        self.awaited += envelope->note;
    } else if (envelope->note == REQUEST) {
        give(envelope->source);
        chare_balancer_tell(envelope->source, ANSWER);
    } else if (envelope->note == ANSWER) {
        self.asking = false;
    } else if (envelope->note == LIFELINE) {
        self.hungry |= bit_of(envelope->source);
    }
}

static void look_for_work(void)
{
    if (!self.asking && self.tries_left > 0) {
        int victim = chare_balancer_random_node();
        self.tries_left--;
        self.asking = true;
        chare_balancer_tell(victim == mynode() ? self.neighbours[0] : victim, REQUEST);
    }
    for (int i = 0; i < self.neighbour_count; i++) {
        if (!(self.lifelines >> i & 1)) {
            chare_balancer_tell(self.neighbours[i], LIFELINE);
        }
    }
    self.lifelines = every_neighbour();
}

static void turn(bool idle)
{
    self.gave_early = false;
    if (idle) {
        look_for_work();
    }
    while (self.hungry && chare_seeds_count() > 1) {
        give(hungry_neighbour());
    }
}

const chare_balancer chare_balancer_steal = {.name = "steal",
                                             .start = start,
                                             .place = place,
                                             .expects = expects,
                                             .turn = turn,
                                             .stamp = stamp,
                                             .hear = hear};
