#include "hypercube/wire/batch.h"

#include <stdlib.h>
#include <string.h>

#include "hypercube/support/hints.h"
#include "hypercube/support/memory.h"

_Static_assert(sizeof(hc_record) == 64, "records are alike on every board");

static size_t entry_bytes(const hc_record *record)
{
    return sizeof *record + ((size_t)record->payload_bytes + 7) / 8 * 8;
}

void hc_batch_free(hc_batch *self)
{
    free(self->bytes);
    *self = (hc_batch){0};
}

HC_APART static void grow(hc_batch *self, size_t size)
{
    self->capacity = size + size / 2 + 4096;
    self->bytes = hc_reallocate(self->bytes, self->capacity, 1);
}

void hc_batch_add(hc_batch *self, const hc_record *record, const void *payload)
{
    size_t size = self->size + entry_bytes(record);
    if (size > self->capacity) {
        grow(self, size);
    }
    char *entry = self->bytes + self->size;
    hc_record_copy((hc_record *)(void *)entry, record);
    if (record->payload_bytes) {
        memset(self->bytes + size - 8, 0, 8);
        memcpy(entry + sizeof *record, payload, record->payload_bytes);
    }
    self->size = size;
}

char *hc_batch_extend(hc_batch *self, size_t count)
{
    if (self->size + count > self->capacity) {
        grow(self, self->size + count);
    }
    self->size += count;
    return self->bytes + self->size - count;
}

const hc_record *hc_frame_read(hc_frame *self)
{
    const hc_record *record = (const void *)self->next;
    if (self->left < sizeof *record || record->kind >= HC_KIND_COUNT || record->node < 0 ||
        record->node > HC_HOST || record->payload_bytes > HC_MAX_MESSAGE_BYTES ||
        entry_bytes(record) > self->left) {
        return NULL;
    }
    self->next += entry_bytes(record);
    self->left -= entry_bytes(record);
    return record;
}
