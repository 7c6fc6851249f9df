#include "apps/nxcc/words.h"

#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"

static void add_part(nxcc_words *self, const char *text, size_t length)
{
    self->items = hc_reallocate(self->items, self->count + 2, sizeof *self->items);
    self->items[self->count++] = hc_format("%.*s", (int)length, text);
    self->items[self->count] = NULL;
}

void nxcc_words_add(nxcc_words *self, const char *word)
{
    add_part(self, word, strlen(word));
}

void nxcc_words_add_each(nxcc_words *self, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, " ");
        add_part(self, text, length);
        text += length + strspn(text + length, " ");
    }
}

bool nxcc_words_has(const nxcc_words *self, const char *word)
{
    for (size_t i = 0; i < self->count; i++) {
        if (strcmp(self->items[i], word) == 0) {
            return true;
        }
    }
    return false;
}

void nxcc_words_free(nxcc_words *self)
{
    for (size_t i = 0; i < self->count; i++) {
        free(self->items[i]);
    }
    free(self->items);
    *self = (nxcc_words){0};
}
