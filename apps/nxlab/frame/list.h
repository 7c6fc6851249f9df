/* Lists as they are typed in an option.
 *
 *     1,2,4    three numbers          1-8       every number from 1 to 8
 *     16K      16384; also M and G    64-512:64 in steps of 64
 *     8..16K   doubling               8..16K:4  multiplying by 4
 *
 * On failure `error` has the value and the remedy; the caller adds the place. */
#ifndef LAB_LIST_H
#define LAB_LIST_H

#include <stddef.h>
#include <stdint.h>

#include "hypercube/support/error.h"

enum {
    LAB_MAX_LIST = 1024,
    LAB_MAX_WORD = 256
};

/* In the order given, without repeats. It owns no memory. */
typedef struct {
    size_t count;
    int64_t values[LAB_MAX_LIST];
} lab_list;

/* 0 <= least <= most < 2^53. */
bool lab_list_parse(const char *text, int64_t least, int64_t most, lab_list *out, hc_error *error);
bool lab_integer_parse(const char *text, int64_t least, int64_t most, int64_t *out,
                       hc_error *error);

/* Fails if the list is full. */
bool lab_list_add(lab_list *self, int64_t value, hc_error *error);

void lab_list_sort(lab_list *self);

/* For lists of words: copies what is before the next comma, trimmed, and moves `*rest` past it.
 * `*rest` is null after the last word. Refuses an empty word and one that does not fit. */
bool lab_list_next_word(const char **rest, char word[LAB_MAX_WORD], hc_error *error);

#endif
