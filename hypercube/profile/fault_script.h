/* The text form of a fault script, which docs/faults.md describes. */
#ifndef HC_FAULT_SCRIPT_H
#define HC_FAULT_SCRIPT_H

#include <stdbool.h>
#include <stdio.h>

#include "hypercube/model/faults.h"
#include "hypercube/support/error.h"

/* Reads a script for a cube of `nodes` nodes. The caller frees `out` with hc_faults_free.
 * On failure `out` is empty, and `error` gives the file, the line and the cause. */
bool hc_faults_read(hc_faults *out, const char *path, int32_t nodes, hc_error *error);

/* The same from an open stream, which errors call `name`. */
bool hc_faults_read_stream(hc_faults *out, FILE *stream, const char *name, int32_t nodes,
                           hc_error *error);

/* Leaves `self` empty. */
void hc_faults_free(hc_faults *self);

#endif
