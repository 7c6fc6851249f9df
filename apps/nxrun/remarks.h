/* Things to say about nodes. Those that are alike are said once, of all their nodes. */
#ifndef NXRUN_REMARKS_H
#define NXRUN_REMARKS_H

#include <stddef.h>
#include <stdint.h>

/* All zero is empty. */
typedef struct {
    struct nxrun_remark *all;
    size_t count;
    size_t left_out; /* remarks past the most that anyone would read */
} nxrun_remarks;

/* Takes over `text`, which continues "node 3 ...". */
void nxrun_remarks_add(nxrun_remarks *self, int32_t address, char *text);

/* Both print to standard error, and empty the list. The first begins each line with `prefix`. */
void nxrun_remarks_say(nxrun_remarks *self, const char *prefix);
void nxrun_remarks_tabulate(nxrun_remarks *self);

#endif
