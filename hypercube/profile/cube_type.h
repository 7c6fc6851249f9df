/* The way that getcube names a size of cube. */
#ifndef HC_CUBE_TYPE_H
#define HC_CUBE_TYPE_H

#include <stdint.h>

#include "hypercube/support/error.h"

/* Reads a count, or `d` and a dimension. Letters and digits after it, as in "16m8" or "32rx",
 * chose memory and processors, and are passed over. With no size, leaves `*nodes` as it is. */
bool hc_cube_type_parse(const char *type, int32_t *nodes, hc_error *error);

#endif
