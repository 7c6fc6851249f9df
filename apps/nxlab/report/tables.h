/* The report's tables. The caller destroys each. */
#ifndef LAB_TABLES_H
#define LAB_TABLES_H

#include "apps/nxlab/frame/table.h"
#include "apps/nxlab/report/tally.h"

/* The first `most` rows, costliest first. */
lab_table *lab_tabulate_calls(const lab_tally *tally, size_t most);
lab_table *lab_tabulate_lines(const hc_timeline *trace, size_t most);
lab_table *lab_tabulate_channels(const lab_tally *tally, size_t most);
lab_table *lab_tabulate_pairs(const lab_tally *tally, size_t most);

lab_table *lab_tabulate_nodes(const lab_tally *tally);
lab_table *lab_tabulate_marks(const hc_timeline *trace);

/* The marks that not every run has, with one row for those that are alike. */
lab_table *lab_tabulate_events(const hc_timeline *trace, size_t most, size_t *left_out);

/* The critical path by activity, and its length. */
lab_table *lab_tabulate_path(const lab_tally *tally);

/* These can have millions of rows, so they go straight to CSV. */
void lab_write_path(const lab_tally *tally, FILE *stream);
void lab_write_traffic(const lab_tally *tally, FILE *stream);

#endif
