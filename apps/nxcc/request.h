/* What a command line of nxcc or nxf77 asks for. */
#ifndef NXCC_REQUEST_H
#define NXCC_REQUEST_H

#include <stdbool.h>

#include "apps/nxcc/words.h"

typedef struct {
    nxcc_words arguments; /* for GCC: the user's, with period options translated */
    const char *output;
    const char *impossible; /* an option that no node could run with, or null */
    bool host;
    bool m32;
    bool has_input;
    bool makes_no_program; /* -c, -E, -shared and the like */
    bool help;
    bool version;
    bool period_tools;
    bool shows_cflags;
    bool shows_libs;
} nxcc_request;

/* Whether the word after GCC's option `word` is its value. */
bool nxcc_takes_value(const char *word);

/* Never fails: what it does not know is GCC's to refuse. The caller frees `arguments`. */
nxcc_request nxcc_request_read(int argc, char **argv, bool fortran);

#endif
