/* A run whose long messages take their time but carry nothing: see hc_board_setup.
 *
 * A block of the heap that such a message was sent from holds nothing of worth. So memcpy leaves it
 * alone too, and most of its pages never need to exist. */
#ifndef NX_HOLLOW_H
#define NX_HOLLOW_H

#include "hypercube/board/import.h"
#include "nx/core/node.h"

/* Whether the message that is being sent from `buffer` is to be hollow. */
bool nx_hollow_out(const void *buffer, int32_t bytes);

extern const hc_import nx_hollow_imports[];

#endif
