/* The page of nxlab detect, from either kind of table. */
#ifndef LAB_DETECT_SHOW_H
#define LAB_DETECT_SHOW_H

#include "apps/nxlab/frame/page.h"

/* The answer, and the table. `names` has one for each row, which tells it from the others. */
void lab_detect_show(lab_page *page, const lab_table *table, char *const *names);

/* Adds a protocol's cell, which leads to what lab_detect_show says of that protocol. */
void lab_detect_add_protocol(lab_table *table, const char *protocol);

#endif
