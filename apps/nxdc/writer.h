/* Writes C in which every token, moved or not, seems to the compiler to be where the user put it.
 */
#ifndef NXDC_WRITER_H
#define NXDC_WRITER_H

#include "apps/nxdc/source.h"

/* Starts as {stream}. Errors are left in the stream. */
typedef struct {
    FILE *stream;
    const nxdc_file *file; /* where the compiler thinks it is; null after generated text */
    int line;
    int column;
} nxdc_writer;

/* Brings the compiler to the token's line and column. */
void nxdc_write_position(nxdc_writer *self, const nxdc_token *token);

/* The tokens or their replacements, with the #pragma lines among them. */
void nxdc_write_tokens(nxdc_writer *self, const nxdc_token *first, const nxdc_token *end);

/* Generated text, which is blamed on the line of `at`; or, if that is null, of what went before. */
__attribute__((format(printf, 3, 4))) void nxdc_write(nxdc_writer *self, const nxdc_token *at,
                                                      const char *format, ...);

#endif
