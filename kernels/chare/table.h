/* The chares that live on this node. Slots are used again; serial numbers tell tenants apart. */
#ifndef CHARE_TABLE_H
#define CHARE_TABLE_H

#include "kernels/chare/chare_data.h"

typedef struct {
    chare_id id;
    int type;
    int depth;
    size_t data_bytes;
    _Alignas(max_align_t) char data[];
} chare_record;

/* The table owns the record, whose data is zeroed. */
chare_record *chare_table_add(int type, int depth, size_t data_bytes);

/* Null if that chare has ended. */
chare_record *chare_table_find(int slot, unsigned serial);

void chare_table_remove(chare_record *record);

/* Removes them all, adding one to `counts[type]` for each. */
void chare_table_clear(long *counts);

#endif
