/* Things to say about nodes. Those that are alike are said once, of all their nodes. */
#ifndef HC_GROUPS_H
#define HC_GROUPS_H

#include <stddef.h>
#include <stdint.h>

#include "hypercube/describe/line.h"

/* All zero is empty. */
typedef struct {
    struct hc_group *all;
    size_t count;
    size_t left_out; /* remarks past the most that anyone would read */
} hc_groups;

/* Takes over `text`, which continues "node 3 ...". */
void hc_groups_add(hc_groups *self, int32_t address, char *text);

/* Says each, and empties the list. Details are lined up as a table. */
void hc_groups_say(hc_groups *self, const hc_reader *reader, hc_line_kind kind);

#endif
