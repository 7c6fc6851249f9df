/* Text and numbers, written faster than printf would. Each returns where it stopped. */
#ifndef HC_PUT_H
#define HC_PUT_H

#include <stdint.h>
#include <string.h>

#include "hypercube/trace/format.h"

/* Under -std=c11, mempcpy would be a call. */
#define PUT(at, literal) ((char *)memcpy(at, literal, sizeof(literal) - 1) + sizeof(literal) - 1)

/* Four digits, with their leading zeros, in the order that they have in memory. */
static inline uint32_t digits_of(uint32_t below_10000)
{
    uint32_t hundreds = below_10000 / 100;
    uint32_t pairs = hundreds | (below_10000 - 100 * hundreds) << 16;
    uint32_t tens = (pairs * 103 >> 10) & 0x000F000F;
    return tens | (pairs - 10 * tens) << 8 | 0x30303030;
}

/* The last `count` of those. It may touch 4 bytes. */
static inline char *put_digits(char *at, uint32_t below_10000, int count)
{
    uint32_t digits = digits_of(below_10000) >> 8 * (4 - count);
    memcpy(at, &digits, sizeof digits);
    return at + count;
}

static inline char *put_small(char *at, uint32_t below_10000)
{
    return put_digits(at, below_10000,
                      1 + (below_10000 > 9) + (below_10000 > 99) + (below_10000 > 999));
}

static inline char *put_whole(char *at, int64_t not_negative)
{
    uint64_t value = (uint64_t)not_negative;
    if (value < 10000) {
        return put_small(at, (uint32_t)value);
    }
    uint64_t high = value / 10000;
    at = high < 10000 ? put_small(at, (uint32_t)high) : put_whole(at, (int64_t)high);
    return put_digits(at, (uint32_t)(value - 10000 * high), 4);
}

static inline char *put_microseconds(char *at, int64_t nanoseconds)
{
    uint64_t whole = (uint64_t)nanoseconds / 1000;
    uint32_t rest = (uint32_t)((uint64_t)nanoseconds - 1000 * whole);
    at = put_whole(at, (int64_t)whole);
    return rest ? put_digits(PUT(at, "."), rest, 3) : at;
}

static inline char *put_seconds(char *at, int64_t nanoseconds)
{
    uint32_t rest = (uint32_t)(nanoseconds % 1000000000);
    at = put_whole(at, nanoseconds / 1000000000);
    at = put_digits(PUT(at, "."), rest / 100000000, 1);
    return put_digits(put_digits(at, rest / 10000 % 10000, 4), rest % 10000, 4);
}

static inline char *put_label(char *at, const hc_label *label)
{
    for (size_t done = 0; done < label->bytes; done += HC_LABEL_STRIDE) {
        memcpy(at + done, label->text + done, HC_LABEL_STRIDE);
    }
    return at + label->bytes;
}

static inline char *put_node_name(char *at, int32_t address)
{
    return address == HC_HOST ? PUT(at, "host") : put_small(PUT(at, "node "), (uint32_t)address);
}

#endif
