/* Sums up the table of nxlab validate. It reads that table, so it can say nothing else. */
#ifndef LAB_VALIDATE_SUMMARY_H
#define LAB_VALIDATE_SUMMARY_H

#include "apps/nxlab/frame/table.h"

/* To a table that has intervals: whether each holds the published figure, its width, and its ends
 * in seconds if it is of a time. */
void lab_summary_add_columns(lab_table *table);

/* A paragraph, for the caller to free. */
char *lab_summary(const lab_table *table);

#endif
