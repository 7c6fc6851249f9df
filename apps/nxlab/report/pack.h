/* Everything that the page draws, as whole numbers in base 64. page/data.js reads it. */
#ifndef LAB_PACK_H
#define LAB_PACK_H

#include <stdio.h>

#include "apps/nxlab/report/tally.h"

void lab_pack(const lab_tally *tally, FILE *stream);

#endif
