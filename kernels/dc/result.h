/* A node's result as one message: the header, the _OUT structure, then each array whose length
 * comes from the input. The structure points at the arrays. */
#ifndef DC_RESULT_H
#define DC_RESULT_H

#include "kernels/dc/instance.h"

/* Rounds up, so that anything may follow. */
size_t dc_aligned(size_t bytes);

/* A length out of range ends the program. */
size_t dc_array_bytes(const dc_node *node, const void *in, int index);

/* A zeroed result for this input. */
dc_header *dc_result_new(const dc_node *node, const void *in);

/* Turns the pointers into offsets before the message is sent, and back when it has arrived. */
void dc_result_pack(const dc_node *node, dc_header *result);
void dc_result_unpack(const dc_node *node, dc_header *result);

#endif
