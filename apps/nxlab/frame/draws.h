/* What --uncertainty adds to a command's results.
 *
 * A command does its work once for the nominal machine, which is draw 0, and once for each draw,
 * with that draw's options. It makes the same table for each, so that whatever it compares is
 * compared within a draw, and this module then sums them up. Figures need only be drawn for each:
 * see lab_page_rehearse. */
#ifndef LAB_DRAWS_H
#define LAB_DRAWS_H

#include "apps/nxlab/frame/page.h"
#include "hypercube/profile/spread.h"

/* The word for a verdict or a winner that is not the same in all draws. */
#define LAB_UNDECIDED "undecided"

/* Gives tables[0] the columns COLUMN_low and COLUMN_high, if there are draws. People see them as
 * one, beside the column, under `heading` unless that is "". */
void lab_draws_add_interval(const lab_options *options, lab_table *const *tables,
                            const char *column, const char *heading);

/* The same for the column moved_by. Returns a paragraph that sums it up, or null. */
char *lab_draws_add_causes(const lab_options *options, lab_table *const *tables, const char *column,
                           const char *heading);

/* Says what the intervals are, and then `causes` unless that is null: on the page, and on the
 * terminal unless that gets CSV. */
void lab_draws_explain(const lab_options *options, lab_page *page, const char *causes);

#endif
