/* The global operations. */
#include <math.h>
#include <stdlib.h>

#include "hypercube/support/memory.h"
#include "hypercube/support/random.h"
#include "nx/calls/arguments.h"
#include "nx/calls/narrow.h"
#include "nx/checker/checker.h"
#include "nx/core/call.h"
#include "nx/core/charge.h"
#include "nx/core/collective.h"

typedef enum {
    SUM,
    PRODUCT,
    HIGH,
    LOW,
    AND,
    OR,
    XOR,
    LOGICAL_AND,
    LOGICAL_OR,
    LOGICAL_XOR,
    USERS_OWN,
    OPERATOR_COUNT
} operator_name;

typedef enum {
    INTEGERS,
    SINGLES,
    DOUBLES
} element_kind;

typedef struct {
    operator_name name;
    element_kind kind;
    size_t width;
} reduction;

/* IEEE 754's maximum and minimum, for which the order of the nodes cannot matter: a NaN wins, and
 * -0 is less than +0. */
static double extreme(bool highest, double a, double b)
{
    if (isunordered(a, b)) {
        return isnan(a) ? a : b;
    }
    bool b_is_higher = a == b ? signbit(a) != 0 : b > a;
    return b_is_higher == highest ? b : a;
}

static double fold_real(operator_name name, double a, double b)
{
    switch (name) {
    case SUM:
        return a + b;
    case PRODUCT:
        return a * b;
    default:
        return extreme(name == HIGH, a, b);
    }
}

/* Sums and products wrap, as the processor's did. */
static int64_t fold_integer(operator_name name, int64_t a, int64_t b)
{
    switch (name) {
    case SUM:
        return (int64_t)((uint64_t)a + (uint64_t)b);
    case PRODUCT:
        return (int64_t)((uint64_t)a * (uint64_t)b);
    case HIGH:
        return b > a ? b : a;
    case LOW:
        return b < a ? b : a;
    case AND:
        return a & b;
    case OR:
        return a | b;
    case XOR:
        return a ^ b;
    case LOGICAL_AND:
        return a && b;
    case LOGICAL_OR:
        return a || b;
    default:
        return !a != !b;
    }
}

static void charge_fold(const reduction *self, size_t count)
{
    static const hc_operation arithmetic[][2] = {
        [INTEGERS] = {HC_OP_INTEGER, HC_OP_INTEGER_MULTIPLY},
        [SINGLES] = {HC_OP_SINGLE_ADD, HC_OP_SINGLE_MULTIPLY},
        [DOUBLES] = {HC_OP_DOUBLE_ADD, HC_OP_DOUBLE_MULTIPLY}};
    const hc_time *prices = nx_machine()->operation_time;
    hc_time each = 2 * prices[HC_OP_LOAD] + prices[HC_OP_STORE] +
                   prices[arithmetic[self->kind][self->name == PRODUCT]];
    nx_charge_work((double)count * (double)each);
}

/* A double holds a sum or product of floats closely enough to round to the same float. */
static void fold_each(const reduction *self, void *lower, const void *higher, size_t count)
{
#define FOLD_EACH(type, fold)                                                                      \
    for (size_t i = 0; i < count; i++) {                                                           \
        ((type *)lower)[i] =                                                                       \
            (type)fold(self->name, ((type *)lower)[i], ((const type *)higher)[i]);                 \
    }
    if (self->kind == DOUBLES) {
        FOLD_EACH(double, fold_real)
    } else if (self->kind == SINGLES) {
        FOLD_EACH(float, fold_real)
    } else if (self->width == sizeof(int32_t)) {
        FOLD_EACH(int32_t, fold_integer)
    } else {
        FOLD_EACH(int64_t, fold_integer)
    }
}

static void fold_elements(void *lower, void *higher, int32_t bytes, const void *context)
{
    const reduction *self = context;
    size_t count = (size_t)bytes / self->width;
    fold_each(self, lower, higher, count);
    charge_fold(self, count);
}

/* The program's work array is not used, so one that is too small or is `x` does no harm. */
static int32_t reduce(reduction how, void *x, long n, const void *work)
{
    (void)work;
    if (!nx_check_buffer(x, n, how.width)) {
        return -1;
    }
    int32_t bytes = nx_word(n) * (int32_t)how.width;
    if (nx_is_checked()) {
        nx_checker_buffer(x, bytes, NX_WRITES);
        nx_checker_global(bytes, how.width);
    }
    void *scratch = hc_reallocate(NULL, (size_t)bytes, 1);
    int32_t operation = (int32_t)(how.kind * OPERATOR_COUNT + how.name);
    int32_t result = nx_reduce(&(nx_reduction){operation, (int32_t)how.width, fold_elements, &how},
                               x, scratch, bytes);
    free(scratch);
    /* A lone node folds nothing, and its truth values too must come out as 0 or 1. */
    if (result == 0 && hc_running->cube_nodes == 1 && how.name >= LOGICAL_AND) {
        how.name = LOGICAL_OR;
        fold_each(&how, x, x, (size_t)nx_word(n));
    }
    return result;
}

static void fold_by_user(void *lower, void *higher, int32_t bytes, const void *context)
{
    (void)bytes;
    const char *call = hc_running->call;
    NX_CALL_BACK(*(const nx_fold *)context, (uintptr_t)lower, (uintptr_t)higher);
    hc_running->call = call;
}

static int32_t reduce_by_user(void *x, long xlen, void *work, nx_fold f)
{
    if (!nx_check_buffer(x, xlen, 1) || !nx_check_buffer(work, xlen, 1) ||
        !nx_check_pointer(f != NULL, "the function")) {
        return -1;
    }
    uintptr_t gap = x < work ? (uintptr_t)work - (uintptr_t)x : (uintptr_t)x - (uintptr_t)work;
    if (gap < (uintptr_t)nx_word(xlen)) {
        return nx_refuse(EINVAL, "the work array overlaps the data; each needs %d bytes of its own",
                         nx_word(xlen));
    }
    if (nx_is_checked()) {
        uintptr_t place = (uintptr_t)f - (uintptr_t)hc_running->copy.base;
        nx_checker_buffer(x, nx_word(xlen), NX_WRITES);
        nx_checker_buffer(work, nx_word(xlen), NX_WRITES);
        nx_checker_global(nx_word(xlen), place < hc_running->copy.code_bytes ? place : 0);
    }
    return nx_reduce(&(nx_reduction){USERS_OWN, nx_word(xlen), fold_by_user, &f}, x, work,
                     nx_word(xlen));
}

static int32_t concatenate(const void *x, long xlen, void *y, long ylen, void *total, size_t width)
{
    if (nx_is_checked()) {
        nx_checker_buffer(x, nx_word(xlen), NX_READS);
        nx_checker_buffer(y, nx_word(ylen), NX_MAY_WRITE);
        nx_checker_global(0, 0);
    }
    int32_t *lengths = nx_check_buffer(x, xlen, 1) ? nx_collect_lengths(nx_word(xlen)) : NULL;
    if (!lengths) {
        return -1;
    }
    long long bytes = 0;
    for (int32_t node = 0; node < hc_running->cube_nodes; node++) {
        bytes += lengths[node];
    }
    int32_t result = bytes > nx_word(ylen)
                         ? nx_refuse(EMSGSIZE, "the nodes give %lld bytes, and the buffer holds %d",
                                     bytes, nx_word(ylen))
                         : nx_collect(x, lengths, sizeof *lengths, y);
    free(lengths);
    if (result == 0 && total) {
        nx_set_element(total, width, 0, (long)bytes);
    }
    return result;
}

static void check_lengths(const void *x, const void *xlens, size_t width, const void *y)
{
    int64_t total = 0;
    uint64_t hash = 0;
    for (int32_t node = 0; node < hc_running->cube_nodes; node++) {
        int32_t length = nx_element(xlens, width, (size_t)node);
        total += length;
        hash = hc_random_mix(hash, (uint32_t)length);
    }
    int32_t bytes = (int32_t)hc_earlier(hc_later(total, 0), INT32_MAX);
    nx_checker_buffer(x, nx_element(xlens, width, (size_t)hc_running->address), NX_READS);
    nx_checker_buffer(y, bytes, NX_WRITES);
    nx_checker_global(bytes, hash);
}

static int32_t concatenate_known(const void *x, const void *xlens, size_t width, void *y)
{
    if (nx_is_checked() && xlens && hc_running->address != HC_HOST) {
        check_lengths(x, xlens, width, y);
    }
    return nx_collect(x, xlens, width, y);
}

static int32_t synchronise(void)
{
    if (nx_is_checked()) {
        nx_checker_global(0, 0);
    }
    return nx_barrier();
}

/* clang-format off */
#define DEFINE_REDUCTION(DEFINE, call, name, kind, type)                                           \
    DEFINE(call, (type *x, long n, type *work),                                                    \
           reduce((reduction){name, kind, sizeof *x}, x, n, work))

#define DEFINE_ARITHMETIC(DEFINE, prefix, kind, type)                                              \
    DEFINE_REDUCTION(DEFINE, prefix##sum, SUM, kind, type)                                         \
    DEFINE_REDUCTION(DEFINE, prefix##prod, PRODUCT, kind, type)                                    \
    DEFINE_REDUCTION(DEFINE, prefix##high, HIGH, kind, type)                                       \
    DEFINE_REDUCTION(DEFINE, prefix##low, LOW, kind, type)

#define DEFINE_WITH_ARRAYS(DEFINE, integer)                                                        \
    DEFINE_ARITHMETIC(DEFINE, gi, INTEGERS, integer)                                               \
    DEFINE_REDUCTION(DEFINE, giand, AND, INTEGERS, integer)                                        \
    DEFINE_REDUCTION(DEFINE, gior, OR, INTEGERS, integer)                                          \
    DEFINE_REDUCTION(DEFINE, gixor, XOR, INTEGERS, integer)                                        \
    DEFINE_REDUCTION(DEFINE, gland, LOGICAL_AND, INTEGERS, integer)                                \
    DEFINE_REDUCTION(DEFINE, glor, LOGICAL_OR, INTEGERS, integer)                                  \
    DEFINE_REDUCTION(DEFINE, glxor, LOGICAL_XOR, INTEGERS, integer)                                \
    DEFINE(gcol, (const void *x, long xlen, void *y, long ylen, integer *total),                   \
           concatenate(x, xlen, y, ylen, total, sizeof *total))                                    \
    DEFINE(gcolx, (const void *x, const integer *xlens, void *y),                                  \
           concatenate_known(x, xlens, sizeof *xlens, y))

DEFINE_ARITHMETIC(NX_DEFINE_VOID, gd, DOUBLES, double)
DEFINE_ARITHMETIC(NX_DEFINE_VOID, gs, SINGLES, float)
DEFINE_WITH_ARRAYS(NX_DEFINE_VOID, long)
DEFINE_WITH_ARRAYS(NX_DEFINE_NARROW_VOID, int32_t)
NX_DEFINE_VOID(gopf, (void *x, long xlen, void *work, nx_fold f), reduce_by_user(x, xlen, work, f))
NX_DEFINE_VOID(gsync, (void), synchronise())
/* clang-format on */
