#include "hypercube/profile/cube_type.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/model/machine.h"

bool hc_cube_type_parse(const char *type, int32_t *nodes, hc_error *error)
{
    const char *text = type + strspn(type, " ");
    if (!*text || strncasecmp(text, "rx", 2) == 0) {
        return true;
    }
    bool is_dimension = tolower((unsigned char)*text) == 'd';
    char *end = NULL;
    long size = strtol(text + is_dimension, &end, 10);
    bool has_size = isdigit((unsigned char)text[is_dimension]);
    while (isalnum((unsigned char)*end) || *end == ' ') {
        end++;
    }
    if (!has_size || *end) {
        return hc_error_set(error, "'%s' is not a cube type such as 8, d3 or 16m8", type);
    }
    if (is_dimension ? size > HC_MAX_DIMENSION : size < 1 || size > HC_MAX_NODES) {
        return hc_error_set(error, "cube type '%s' is outside 1 to %d nodes", type, HC_MAX_NODES);
    }
    *nodes = is_dimension ? 1 << size : (int32_t)size;
    return true;
}
