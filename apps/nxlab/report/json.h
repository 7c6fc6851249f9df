/* Reads JSON a value at a time, for files far too large to hold as a tree.
 *
 * After the first error every call returns false, 0 or "", so callers need check only at the end.
 */
#ifndef LAB_JSON_H
#define LAB_JSON_H

#include <stdint.h>
#include <stdio.h>

#include "hypercube/support/error.h"

enum {
    LAB_JSON_MOST_STRING_BYTES = 1 << 20
};

typedef struct lab_json lab_json;

/* `name` is for errors, which go to `error` with their line. More than `most_bytes` is one. */
lab_json *lab_json_create(FILE *stream, const char *name, int64_t most_bytes, hc_error *error);
void lab_json_destroy(lab_json *self);

__attribute__((format(printf, 2, 3))) void lab_json_fail(lab_json *self, const char *format, ...);
bool lab_json_failed(const lab_json *self);

/* The first character of the next value, or EOF. */
int lab_json_peek(lab_json *self);

/* These step through an object or an array, whose opening they expect when `index` is 0. The first
 * returns a member's key, which lasts until the next string is read, or null at the end. */
const char *lab_json_member(lab_json *self, size_t index);
bool lab_json_element(lab_json *self, size_t index);

/* It lasts until the next string is read. */
const char *lab_json_string(lab_json *self);

/* A number from 0 to `most`, after it is multiplied by `scale` and rounded. */
int64_t lab_json_number(lab_json *self, int64_t scale, int64_t most);

void lab_json_skip(lab_json *self);

#endif
