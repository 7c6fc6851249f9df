/* The units that the application has described and that are not yet finished. Sends no message. */
#ifndef ADAPTIVE_LEDGER_H
#define ADAPTIVE_LEDGER_H

#include "kernels/adaptive/adaptive.h"

/* Start with all zero. Each unit belongs to the ledger. */
typedef struct {
    adaptive_unit **units; /* oldest first; one whose worker is 0 is waiting */
    int32_t count;
    int32_t capacity;
    int32_t last_number;
    uint64_t operations; /* that the application's blocks embody */
} adaptive_ledger;

size_t adaptive_unit_bytes(int32_t block_count);

/* Appends a unit of zeros with room for `block_count` blocks. Null means no memory. */
adaptive_unit *adaptive_ledger_add(adaptive_ledger *self, int32_t block_count);

void adaptive_ledger_remove(adaptive_ledger *self, adaptive_unit *unit);

/* The oldest unit that no worker has, or null. */
adaptive_unit *adaptive_ledger_waiting(const adaptive_ledger *self);

void adaptive_ledger_destroy(adaptive_ledger *self);

#endif
