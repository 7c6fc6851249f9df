/* The lines of a text file, as any editor saves them.
 *
 * They end with LF, CR LF or CR. A byte-order mark is dropped, and the no-break spaces of text
 * that was pasted from a page become plain ones. */
#ifndef HC_LINES_H
#define HC_LINES_H

#include <stdio.h>

#include "hypercube/support/error.h"

/* Start with the first two set. */
typedef struct {
    FILE *stream;
    const char *name; /* for errors */
    long number;      /* of the latest line, from 1 */
    bool ended;       /* that line was the last; after a final line end it is empty */
} hc_lines;

/* Reads a line, without its end, into room for `most_bytes` and a zero byte. Refuses a longer one,
 * and a file that is not text. */
bool hc_lines_read(hc_lines *self, char *line, size_t most_bytes, hc_error *error);

/* Puts the file's name and the latest line's number before `cause`, and returns false. */
bool hc_lines_refuse(const hc_lines *self, const char *cause, hc_error *error);

#endif
