/* The preprocessor's output as tokens. Written out again it is the same text, with each token's
 * spelling as it has since been changed, so every line stays where it was. */
#ifndef NXCC_C_TOKENS_H
#define NXCC_C_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *space; /* the blanks, comments and line markers before it */
    const char *text;
    const char *file; /* with `line`, the place that GCC's messages name */
    int line;
    int braces;     /* how many are open around it */
    bool is_system; /* it comes from a system header */
} c_token;

/* A list has an empty token with no file at each end, and this gives the one after the first.
 * A directive is tokens too, and the first token after it has a new `line`. */
c_token *c_tokens_read(const char *text);

char *c_tokens_write(const c_token *first);

/* Whether it is spelt as one of `spellings`, which spaces separate. */
bool c_is(const c_token *token, const char *spellings);

/* A name or a keyword. */
bool c_is_word(const c_token *token);

/* The bracket that pairs with this one, in either direction, or an end of the list. */
c_token *c_partner(c_token *bracket);

void c_prepend(c_token *token, const char *text);
void c_append(c_token *token, const char *text);

#endif
