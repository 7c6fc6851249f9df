/* The translator: from a .dc file that the C preprocessor has been over, to preprocessed C. */
#ifndef NXDC_TRANSLATE_H
#define NXDC_TRANSLATE_H

#include <stdbool.h>
#include <stdio.h>

enum {
    NXDC_MAX_BYTES = 16 << 20 /* of the text, with all that it includes */
};

/* Warnings and the first error go to `diagnostics`. After an error it returns false, and has
 * written nothing to `output`. */
bool nxdc_translate(const char *text, FILE *output, FILE *diagnostics);

#endif
