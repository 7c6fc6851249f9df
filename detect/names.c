/* Apart from the protocols, so that a program that is not on the cube can list them. */
#include <stddef.h>

#include "detect/detect.h"
#include "detect/detect_tokens.h"

const char *const detect_protocol_names[] = {
    [DETECT_PRACTICAL] = "practical",     [DETECT_THEORETICAL] = "theoretical",
    [DETECT_CENTRALIZED] = "centralized", [DETECT_FORWARDED] = "forwarded",
    [DETECT_SYNCHRONOUS] = "synchronous", [DETECT_PROTOCOLS] = NULL,
};

const char *const detect_rule_names[] = {
    [DETECT_WINDOW] = "window", [DETECT_PUBLISHED] = "published", NULL};
