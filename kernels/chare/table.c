#include "kernels/chare/table.h"

#include <cube.h>

#include "kernels/chare/envelope.h"

static struct slot {
    chare_record *record;
    int next_free;
} * slots;
static int slot_count;
static int first_free; /* slot_count when none is */
static unsigned last_serial;

static void add_slots(void)
{
    int wanted = slot_count ? 2 * slot_count : 16;
    slots = chare_grow(slots, (size_t)slot_count * sizeof *slots, (size_t)wanted * sizeof *slots);
    for (; slot_count < wanted; slot_count++) {
        slots[slot_count].next_free = slot_count + 1;
    }
}

chare_record *chare_table_add(int type, int depth, size_t data_bytes)
{
    if (first_free == slot_count) {
        add_slots();
    }
    chare_record *record = chare_grow(NULL, 0, sizeof *record + data_bytes);
    record->id = (chare_id){(int)mynode(), first_free, ++last_serial};
    record->type = type;
    record->depth = depth;
    record->data_bytes = data_bytes;
    slots[first_free].record = record;
    first_free = slots[first_free].next_free;
    return record;
}

chare_record *chare_table_find(int slot, unsigned serial)
{
    chare_record *record = slot >= 0 && slot < slot_count ? slots[slot].record : NULL;
    return record && record->id.serial == serial ? record : NULL;
}

void chare_table_remove(chare_record *record)
{
    slots[record->id.slot] = (struct slot){.next_free = first_free};
    first_free = record->id.slot;
    chare_release(record, sizeof *record + record->data_bytes);
}

void chare_table_clear(long *counts)
{
    for (int i = 0; i < slot_count; i++) {
        if (slots[i].record) {
            counts[slots[i].record->type]++;
            chare_table_remove(slots[i].record);
        }
    }
    chare_release(slots, (size_t)slot_count * sizeof *slots);
    slots = NULL;
    slot_count = 0;
    first_free = 0;
}
