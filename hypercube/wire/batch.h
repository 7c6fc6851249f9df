/* A run of records that crosses the wire as one frame.
 *
 * Each record is followed by its payload, padded to a multiple of 8 bytes. */
#ifndef HC_BATCH_H
#define HC_BATCH_H

#include <stddef.h>

#include "hypercube/engine/record.h"

/* All zero is empty. */
typedef struct {
    char *bytes;
    size_t size;
    size_t capacity;
} hc_batch;

void hc_batch_free(hc_batch *self);

/* If reading `payload` faults, the batch is as it was. */
void hc_batch_add(hc_batch *self, const hc_record *record, const void *payload);

/* Makes the batch longer by `count` bytes, and returns the first of them. */
char *hc_batch_extend(hc_batch *self, size_t count);

/* What is left to read of a frame, which is aligned for a record. */
typedef struct {
    const char *next;
    size_t left;
} hc_frame;

/* Empties the batch. The frame is valid until something is added. */
static inline hc_frame hc_batch_take(hc_batch *self)
{
    hc_frame frame = {self->bytes, self->size};
    self->size = 0;
    return frame;
}

/* Takes the next record, which stays in the frame. Null at the end, and at a record that is
 * malformed or cut short: then `left` is not 0. */
const hc_record *hc_frame_read(hc_frame *self);

/* Of a record in a frame. */
static inline const char *hc_payload_of(const hc_record *record)
{
    return (const char *)(record + 1);
}

#endif
