/* The parts of nxlab validate's page that are made from its table. */
#ifndef LAB_VALIDATE_SHOW_H
#define LAB_VALIDATE_SHOW_H

#include "apps/nxlab/frame/page.h"

/* A dot for each prediction, over its error. Each leads to its row. */
void lab_validation_show_errors(lab_page *page, const lab_table *table);

/* The table, which gains a column that leads to each row's source. */
void lab_validation_show_table(lab_page *page, lab_table *table);

/* Each source, with its rows and how ours were found: `methods` has one for each row. */
void lab_validation_show_sources(lab_page *page, const lab_table *table, char *const *methods);

#endif
