/* esize_t, which held a file's size where a long had 32 bits. */
#ifndef NX_SIZES_H
#define NX_SIZES_H

#include <nx.h>

#include "nx/core/call.h"

/* -1 is a value too, so this stands for a refusal. */
#define NX_NO_SIZE INT64_MIN

static inline int64_t nx_value_of(esize_t size)
{
    return (int64_t)((uint64_t)(uint32_t)size.shigh << 32 | (uint32_t)size.slow);
}

static inline esize_t nx_size_of(int64_t value)
{
    return (esize_t){(int32_t)(uint32_t)value, (int32_t)(uint32_t)((uint64_t)value >> 32)};
}

/* As NX_DEFINE, for an int64_t expression that is NX_NO_SIZE after nx_refuse. */
#define NX_DEFINE_WIDE_AS(symbol, result, convert, name, parameters, expression, on_refusal)       \
    result symbol parameters                                                                       \
    {                                                                                              \
        NX_ENTER(name);                                                                            \
        int64_t value = (expression);                                                              \
        return convert(value == NX_NO_SIZE ? (on_refusal) : value);                                \
    }
#define NX_DEFINE_WIDE(result, convert, name, parameters, expression)                              \
    NX_DEFINE_WIDE_AS(_##name, result, convert, name, parameters, expression, -1)                  \
    NX_DEFINE_WIDE_AS(name, result, convert, name, parameters, expression, nx_checked(-1))
#define NX_DEFINE_SIZE(name, parameters, expression)                                               \
    NX_DEFINE_WIDE(esize_t, nx_size_of, name, parameters, expression)

#endif
