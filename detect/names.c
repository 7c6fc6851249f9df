/* Apart from the protocols, so that a program that is not on the cube can list them. */
#include <stddef.h>

#include "detect/detect.h"

const char *const detect_protocol_names[] = {
    [DETECT_PRACTICAL] = "practical",     [DETECT_THEORETICAL] = "theoretical",
    [DETECT_CENTRALIZED] = "centralized", [DETECT_FORWARDED] = "forwarded",
    [DETECT_SYNCHRONOUS] = "synchronous", [DETECT_PROTOCOLS] = NULL,
};
