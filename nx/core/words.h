/* A program's integers, which are int or long. */
#ifndef NX_WORDS_H
#define NX_WORDS_H

#include <stdint.h>
#include <string.h>

/* A `long` had 32 bits, and an unprototyped caller leaves the upper half undefined. */
static inline int32_t nx_word(long value)
{
    return (int32_t)(uint32_t)value;
}

/* Element `index` of a program's array of int or of long, which are `bytes` wide. */
static inline int32_t nx_element(const void *array, size_t bytes, size_t index)
{
    int32_t low_word = 0;
    memcpy(&low_word, (const char *)array + index * bytes, sizeof low_word);
    return low_word;
}

static inline void nx_set_element(void *array, size_t bytes, size_t index, long value)
{
    memcpy((char *)array + index * bytes, &value, bytes);
}

#endif
