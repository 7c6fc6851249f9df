/* Reads JSON a value at a time, for files far too large to hold as a tree.
 * yajl does the same in twice the time, and reading is most of what a report costs.
 *
 * After the first error every call returns false, 0 or "", so callers need check only at the end.
 */
#ifndef HC_SCANNER_H
#define HC_SCANNER_H

#include <stdint.h>
#include <stdio.h>

#include "hypercube/support/error.h"

enum {
    HC_SCANNER_MOST_STRING_BYTES = 1 << 20
};

typedef struct hc_scanner hc_scanner;

/* `name` is for errors, which go to `error` with their line. More than `most_bytes` is one. */
hc_scanner *hc_scanner_create(FILE *stream, const char *name, int64_t most_bytes, hc_error *error);
void hc_scanner_destroy(hc_scanner *self);

__attribute__((format(printf, 2, 3))) void hc_scanner_fail(hc_scanner *self, const char *format,
                                                           ...);
bool hc_scanner_failed(const hc_scanner *self);

/* The first character of the next value, or EOF. */
int hc_scanner_peek(hc_scanner *self);

/* These step through an object or an array, whose opening they expect when `index` is 0. The first
 * returns a member's key, which lasts until the next string is read, or null at the end. */
const char *hc_scanner_member(hc_scanner *self, size_t index);
bool hc_scanner_element(hc_scanner *self, size_t index);

/* It lasts until the next string is read. */
const char *hc_scanner_string(hc_scanner *self);

/* A number from 0 to `most`, after it is multiplied by `scale` and rounded. */
int64_t hc_scanner_number(hc_scanner *self, int64_t scale, int64_t most);

void hc_scanner_skip(hc_scanner *self);

#endif
