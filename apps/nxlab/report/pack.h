/* Everything that the page draws, as whole numbers in base 64. page/data.js reads it. */
#ifndef LAB_PACK_H
#define LAB_PACK_H

#include <stdio.h>

#include "apps/nxlab/report/tally.h"

void lab_pack(const lab_tally *tally, FILE *stream);

/* The page lists the texts of the marks for which this holds. Any other has that of the last. */
bool lab_pack_has_new_text(const hc_timeline *trace, size_t mark);

#endif
