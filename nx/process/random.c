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

NX_LIBC(long, random, (void))
{
    int32_t value = 0;
    random_r(generator(), &value);
    return value;
}

NX_LIBC(int, rand, (void))
{
    return (int)nx_libc_random();
}

NX_LIBC(void, srandom, (unsigned seed))
{
    srandom_r(seed, generator());
}

static char *exchange_state(char *state, int status)
{
    char *previous = nx_my_process()->random_state;
    nx_my_process()->random_state = status == 0 ? state : previous;
    return status == 0 ? previous : NULL;
}

NX_LIBC(char *, initstate, (unsigned seed, char *state, size_t bytes))
{
    return exchange_state(state, initstate_r(seed, state, bytes, generator()));
}

NX_LIBC(char *, setstate, (char *state))
{
    return exchange_state(state, setstate_r(state, generator()));
}

#define DEFINE_DRAWS(type, own, given)                                                             \
    NX_LIBC(type, given, (unsigned short *words))                                                  \
    {                                                                                              \
        type value = 0;                                                                            \
        given##_r(words, &nx_my_process()->rand48, &value);                                        \
        return value;                                                                              \
    }                                                                                              \
    NX_LIBC(type, own, (void))                                                                     \
    {                                                                                              \
        return nx_libc_##given(nx_my_process()->rand48.__x);                                       \
    }
DEFINE_DRAWS(double, drand48, erand48)
DEFINE_DRAWS(long, lrand48, nrand48)
DEFINE_DRAWS(long, mrand48, jrand48)

NX_LIBC(void, srand48, (long seed))
{
    srand48_r(seed, &nx_my_process()->rand48);
}

NX_LIBC(unsigned short *, seed48, (unsigned short *words))
{
    seed48_r(words, &nx_my_process()->rand48);
    return nx_my_process()->rand48.__old_x;
}

NX_LIBC(void, lcong48, (unsigned short *parameters))
{
    lcong48_r(parameters, &nx_my_process()->rand48);
}
