/* The calls that a node answers by itself: who it is, what it last received, and the time. */
#include "hypercube/model/shape.h"
#include "nx/calls/arguments.h"
#include "nx/calls/narrow.h"
#include "nx/core/call.h"

/* These cannot fail, and need no meter check. */
#define DEFINE_QUERY(result, name, parameters, expression)                                         \
    result name parameters                                                                         \
    {                                                                                              \
        return (result)(expression);                                                               \
    }                                                                                              \
    long _##name parameters                                                                        \
    {                                                                                              \
        return (expression);                                                                       \
    }

#define DEFINE_BYTE_ORDER(name)                                                                    \
    void name(void *values, long count)                                                            \
    {                                                                                              \
        (void)values;                                                                              \
        (void)count;                                                                               \
    }

static int32_t dimension(void)
{
    int32_t bits = 0;
    while (1 << bits < hc_running->cube_nodes) {
        bits++;
    }
    return bits;
}

static int32_t gray_code(long j)
{
    return (int32_t)((uint32_t)j ^ (uint32_t)j >> 1);
}

static int32_t gray_inverse(long j)
{
    uint32_t bits = (uint32_t)j;
    for (int shift = 1; shift < 32; shift *= 2) {
        bits ^= bits >> shift;
    }
    return (int32_t)bits;
}

static int32_t read_ticks(void *words, size_t word_bytes)
{
    if (!nx_check_pointer(words, "the place for the time")) {
        return -1;
    }
    uint64_t ticks = (uint64_t)(nx_read_clock() / (100 * HC_NANOSECOND));
    nx_set_element(words, word_bytes, 0, (long)(ticks & UINT32_MAX));
    nx_set_element(words, word_bytes, 1, (long)(ticks >> 32));
    return 0;
}

static int32_t shape(void *rows, void *columns, size_t width)
{
    if (!nx_check_pointer(rows && columns, "a place for the shape")) {
        return -1;
    }
    hc_shape filled = hc_shape_filled(hc_running->cube_nodes, hc_running->mesh_columns);
    nx_set_element(rows, width, 0, filled.rows);
    nx_set_element(columns, width, 0, filled.columns);
    return 0;
}

static int32_t take_pid(long pid)
{
    if (nx_word(pid) < 0) {
        return nx_refuse(EINVAL, "the pid %d is negative", nx_word(pid));
    }
    nx_self()->pid = nx_word(pid);
    nx_self()->miss_count = 0;
    return 0;
}

static int32_t spend(hc_time cost)
{
    nx_spend_on(HC_SPAN_POLL, cost);
    return 0;
}

double dclock(void)
{
    return hc_seconds(nx_read_clock());
}

double _dclock(void)
{
    return dclock();
}

/* clang-format off */
DEFINE_QUERY(long, mynode, (void), nx_number_of(hc_running->address))
DEFINE_QUERY(long, numnodes, (void), hc_running->cube_nodes)
DEFINE_QUERY(long, myhost, (void), hc_running->cube_nodes)
DEFINE_QUERY(long, nodedim, (void), dimension())
DEFINE_QUERY(long, mypid, (void), nx_self()->pid)
DEFINE_QUERY(long, myptype, (void), nx_self()->pid)
DEFINE_QUERY(long, gray, (long j), gray_code(j))
DEFINE_QUERY(long, ginv, (long j), gray_inverse(j))
DEFINE_QUERY(long, infotype, (void), nx_self()->info.type)
DEFINE_QUERY(long, infocount, (void), nx_self()->info.count)
DEFINE_QUERY(long, infonode, (void), nx_number_of(nx_self()->info.node))
DEFINE_QUERY(long, infopid, (void), nx_self()->info.pid)
DEFINE_QUERY(long, infoptype, (void), nx_self()->info.pid)
DEFINE_QUERY(unsigned long, mclock, (void), (long)(nx_read_clock() / HC_MILLISECOND))

NX_DEFINE_VOID(hwclock, (unsigned long *ticks), read_ticks(ticks, sizeof *ticks))
NX_DEFINE_NARROW_VOID(hwclock, (uint32_t *ticks), read_ticks(ticks, sizeof *ticks))
NX_DEFINE_VOID(mypart, (long *rows, long *cols), shape(rows, cols, sizeof *rows))
NX_DEFINE_NARROW_VOID(mypart, (int32_t *rows, int32_t *cols), shape(rows, cols, sizeof *rows))
NX_DEFINE(nx_app_rect, (long *rows, long *cols), shape(rows, cols, sizeof *rows))
NX_DEFINE_NARROW(nx_app_rect, (int32_t *rows, int32_t *cols), shape(rows, cols, sizeof *rows))
NX_DEFINE_VOID(setpid, (long pid), take_pid(pid))
NX_DEFINE_VOID(setptype, (long ptype), take_pid(ptype))
NX_DEFINE_VOID(flick, (void), spend(hc_setup.machine.poll_time))
NX_DEFINE_VOID(led, (long state), ((void)state, spend(hc_setup.machine.clock_time)))

DEFINE_BYTE_ORDER(HTOCL) DEFINE_BYTE_ORDER(CTOHL)
DEFINE_BYTE_ORDER(HTOCS) DEFINE_BYTE_ORDER(CTOHS)
DEFINE_BYTE_ORDER(HTOCF) DEFINE_BYTE_ORDER(CTOHF)
DEFINE_BYTE_ORDER(HTOCD) DEFINE_BYTE_ORDER(CTOHD)
DEFINE_BYTE_ORDER(HTOCC) DEFINE_BYTE_ORDER(CTOHC)
    /* clang-format on */
