#include "kernels/chare/seeds.h"

static chare_queue *levels;
static size_t level_count;
static int count;

/* No seed lies outside these depths. They close in when a seed is looked for. */
static int32_t shallow;
static int32_t deep;

void chare_seeds_add(chare_envelope *seed)
{
    if ((size_t)seed->depth >= level_count) {
        size_t wanted = 2 * (size_t)seed->depth + 1;
        levels = chare_grow(levels, level_count * sizeof *levels, wanted * sizeof *levels);
        level_count = wanted;
    }
    if (count == 0 || seed->depth < shallow) {
        shallow = seed->depth;
    }
    if (count == 0 || seed->depth > deep) {
        deep = seed->depth;
    }
    chare_queue_push(&levels[seed->depth], seed);
    count++;
}

int chare_seeds_count(void)
{
    return count;
}

chare_envelope *chare_seeds_take_deepest(void)
{
    if (count == 0) {
        return NULL;
    }
    while (levels[deep].count == 0) {
        deep--;
    }
    count--;
    return chare_queue_pop(&levels[deep]);
}

int chare_seeds_count_shallowest(void)
{
    if (count == 0) {
        return 0;
    }
    while (levels[shallow].count == 0) {
        shallow++;
    }
    return levels[shallow].count;
}

chare_envelope *chare_seeds_take_shallowest(void)
{
    if (chare_seeds_count_shallowest() == 0) {
        return NULL;
    }
    count--;
    return chare_queue_pop(&levels[shallow]);
}

void chare_seeds_clear(void)
{
    while (count > 0) {
        chare_envelope_free(chare_seeds_take_deepest());
    }
    chare_release(levels, level_count * sizeof *levels);
    levels = NULL;
    level_count = 0;
}
