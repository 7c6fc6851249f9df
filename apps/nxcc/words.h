/* A growing list of strings that ends with a null, such as a command's arguments. */
#ifndef NXCC_WORDS_H
#define NXCC_WORDS_H

#include <stdbool.h>
#include <stddef.h>

/* Starts as {0}, and owns copies of its words. */
typedef struct {
    char **items;
    size_t count;
} nxcc_words;

void nxcc_words_add(nxcc_words *self, const char *word);

/* Adds each word of `text`, which spaces separate. */
void nxcc_words_add_each(nxcc_words *self, const char *text);

bool nxcc_words_has(const nxcc_words *self, const char *word);

void nxcc_words_free(nxcc_words *self);

#endif
