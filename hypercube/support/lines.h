/* The lines of a text file, as any editor saves them.
 *
 * They end with LF, CR LF or CR. Byte-order marks, and the no-break spaces of text that was pasted
 * from a page, become plain spaces. Node programs are charged for the last two calls, so a change
 * to those moves virtual times. */
#ifndef HC_LINES_H
#define HC_LINES_H

#include <stdio.h>

#include "hypercube/support/error.h"

/* Start with the first two set. */
typedef struct {
    FILE *stream;
    const char *name; /* for errors */
    int number;       /* of the latest line, from 1 */
    bool ended;       /* that line was the last; after a final line end it is empty */
} hc_lines;

/* Reads a line, without its end, into room for `most_bytes` and a zero byte. Refuses a longer one,
 * and a file that is not text. */
bool hc_lines_read(hc_lines *self, char *line, size_t most_bytes, hc_error *error);

/* Puts the file's name and the latest line's number before `cause`, and returns false. */
bool hc_lines_refuse(const hc_lines *self, const char *cause, hc_error *error);

typedef enum {
    HC_LINE_SOUND,
    HC_LINE_NOT_TEXT,
    HC_LINE_TOO_LONG
} hc_line_verdict;

/* The two steps of hc_lines_read, for a format that counts lines and words refusals for itself.
 * The first gives a line's first character, which is '\n' if it is empty, or EOF. The second reads
 * the rest, less anything from `comment` on, however long. A `comment` of 0 is none. */
int hc_lines_getc(FILE *stream);
hc_line_verdict hc_lines_finish(const hc_lines *self, int first, char *line, size_t most_bytes,
                                int comment);

#endif
