#include "kernels/adaptive/ledger.h"

#include <stdlib.h>
#include <string.h>

size_t adaptive_unit_bytes(int32_t block_count)
{
    return sizeof(adaptive_unit) + (size_t)block_count * sizeof(int32_t);
}

adaptive_unit *adaptive_ledger_add(adaptive_ledger *self, int32_t block_count)
{
    if (self->count == self->capacity) {
        int32_t capacity = 2 * self->capacity + 16;
        adaptive_unit **units = realloc(self->units, (size_t)capacity * sizeof *units);
        if (units == NULL) {
            return NULL;
        }
        self->units = units;
        self->capacity = capacity;
    }
    adaptive_unit *unit = calloc(1, adaptive_unit_bytes(block_count));
    if (unit != NULL) {
        self->units[self->count++] = unit;
    }
    return unit;
}

void adaptive_ledger_remove(adaptive_ledger *self, adaptive_unit *unit)
{
    int32_t place = --self->count;
    while (self->units[place] != unit) {
        place--;
    }
    memmove(&self->units[place], &self->units[place + 1],
            (size_t)(self->count - place) * sizeof *self->units);
    free(unit);
}

adaptive_unit *adaptive_ledger_waiting(const adaptive_ledger *self)
{
    for (int32_t i = 0; i < self->count; i++) {
        if (self->units[i]->worker == 0) {
            return self->units[i];
        }
    }
    return NULL;
}

void adaptive_ledger_destroy(adaptive_ledger *self)
{
    for (int32_t i = 0; i < self->count; i++) {
        free(self->units[i]);
    }
    free(self->units);
    *self = (adaptive_ledger){0};
}
