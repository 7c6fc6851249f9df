/* Arithmetic on esize_t. */
#include "nx/calls/sizes.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "nx/calls/arguments.h"

static int64_t refuse_overflow(int bits)
{
    nx_refuse(EOVERFLOW, "the result does not fit %d bits", bits);
    return NX_NO_SIZE;
}

static int64_t calculate(esize_t size, char operation, int64_t other)
{
    int64_t one = nx_value_of(size);
    int64_t result = 0;
    bool overflowed = operation == '+'   ? __builtin_add_overflow(one, other, &result)
                      : operation == '-' ? __builtin_sub_overflow(one, other, &result)
                                         : __builtin_mul_overflow(one, other, &result);
    return overflowed || result == NX_NO_SIZE ? refuse_overflow(64) : result;
}

static int64_t divide(esize_t size, int32_t divisor, bool for_remainder)
{
    if (divisor == 0) {
        nx_refuse(EINVAL, "the divisor is 0");
        return NX_NO_SIZE;
    }
    int64_t value = nx_value_of(size);
    if (value == NX_NO_SIZE) {
        return refuse_overflow(64);
    }
    int64_t result = for_remainder ? value % divisor : value / divisor;
    return result < INT32_MIN || result > INT32_MAX ? refuse_overflow(32) : result;
}

static int64_t compare(esize_t one, esize_t other)
{
    return (nx_value_of(one) > nx_value_of(other)) - (nx_value_of(one) < nx_value_of(other));
}

static int32_t spell(esize_t size, char *text)
{
    return nx_check_pointer(text, "the string") ? sprintf(text, "%" PRId64, nx_value_of(size)) : -1;
}

static int64_t read_size(const char *text)
{
    if (!nx_check_pointer(text, "the string")) {
        return NX_NO_SIZE;
    }
    char *end = NULL;
    int earlier = errno;
    errno = 0;
    int64_t value = strtoll(text, &end, 10);
    if (end == text || *end) {
        nx_refuse(EINVAL, "'%s' is not a whole number", text);
        return NX_NO_SIZE;
    }
    if (errno || value == NX_NO_SIZE) {
        return refuse_overflow(64);
    }
    errno = earlier;
    return value;
}

/* clang-format off */
NX_DEFINE_SIZE(eadd, (esize_t e1, esize_t e2), calculate(e1, '+', nx_value_of(e2)))
NX_DEFINE_SIZE(esub, (esize_t e1, esize_t e2), calculate(e1, '-', nx_value_of(e2)))
NX_DEFINE_SIZE(emul, (esize_t e, long n), calculate(e, '*', nx_word(n)))
NX_DEFINE_SIZE(stoe, (const char *text), read_size(text))
NX_DEFINE_WIDE(long, (long), ediv, (esize_t e, long n), divide(e, nx_word(n), false))
NX_DEFINE_WIDE(long, (long), emod, (esize_t e, long n), divide(e, nx_word(n), true))
NX_DEFINE_WIDE(long, (long), ecmp, (esize_t e1, esize_t e2), compare(e1, e2))
NX_DEFINE_VOID(etos, (esize_t e, char *text), spell(e, text))
/* clang-format on */
