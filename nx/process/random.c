/* The C library's generators, each node's giving the numbers that a process of its own would. */
#include "nx/process/process.h"

static struct random_data *generator(void)
{
    nx_process *process = nx_my_process();
    if (!process->random_state) {
        process->random_state = (char *)process->random_table;
        initstate_r(1, process->random_state, sizeof process->random_table, &process->random);
    }
    return &process->random;
}

static long node_random(void)
{
    int32_t value = 0;
    random_r(generator(), &value);
    return value;
}

static int node_rand(void)
{
    return (int)node_random();
}

static void node_srandom(unsigned seed)
{
    srandom_r(seed, generator());
}

static char *exchange_state(char *state, int status)
{
    char *previous = nx_my_process()->random_state;
    nx_my_process()->random_state = status == 0 ? state : previous;
    return status == 0 ? previous : NULL;
}

static char *node_initstate(unsigned seed, char *state, size_t bytes)
{
    return exchange_state(state, initstate_r(seed, state, bytes, generator()));
}

static char *node_setstate(char *state)
{
    return exchange_state(state, setstate_r(state, generator()));
}

#define DEFINE_DRAWS(type, own, given)                                                             \
    static type node_##given(unsigned short *words)                                                \
    {                                                                                              \
        type value = 0;                                                                            \
        given##_r(words, &nx_my_process()->rand48, &value);                                        \
        return value;                                                                              \
    }                                                                                              \
    static type node_##own(void)                                                                   \
    {                                                                                              \
        return node_##given(nx_my_process()->rand48.__x);                                          \
    }
DEFINE_DRAWS(double, drand48, erand48)
DEFINE_DRAWS(long, lrand48, nrand48)
DEFINE_DRAWS(long, mrand48, jrand48)

static void node_srand48(long seed)
{
    srand48_r(seed, &nx_my_process()->rand48);
}

static unsigned short *node_seed48(unsigned short *words)
{
    seed48_r(words, &nx_my_process()->rand48);
    return nx_my_process()->rand48.__old_x;
}

static void node_lcong48(unsigned short *parameters)
{
    lcong48_r(parameters, &nx_my_process()->rand48);
}

const hc_import nx_random_imports[] = {
    NX_REPLACE(rand, node_rand),           NX_REPLACE(srand, node_srandom),
    NX_REPLACE(random, node_random),       NX_REPLACE(srandom, node_srandom),
    NX_REPLACE(initstate, node_initstate), NX_REPLACE(setstate, node_setstate),
    NX_REPLACE(drand48, node_drand48),     NX_REPLACE(erand48, node_erand48),
    NX_REPLACE(lrand48, node_lrand48),     NX_REPLACE(nrand48, node_nrand48),
    NX_REPLACE(mrand48, node_mrand48),     NX_REPLACE(jrand48, node_jrand48),
    NX_REPLACE(srand48, node_srand48),     NX_REPLACE(seed48, node_seed48),
    NX_REPLACE(lcong48, node_lcong48),     {0},
};
