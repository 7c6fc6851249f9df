/* What each source line has cost in the cache, summed over the nodes.
 *
 * A node may run ahead of its own killing, by a distance that depends on the layout. So what it
 * reports waits here, and counts only when the engine has passed it. */
#ifndef HC_HOT_LINES_H
#define HC_HOT_LINES_H

#include "hypercube/run/executable.h"
#include "hypercube/trace/format.h"

/* One node's reports that do not count yet. Both structures start as all zero. */
typedef struct {
    struct hc_line_report *all;
    size_t count;
} hc_line_reports;

typedef struct {
    void *sites; /* a tsearch tree */
    struct hc_site_total **all;
    size_t count;
} hc_hot_lines;

/* `span` is an HC_SPAN_LINE, and `use` its payload. */
void hc_hot_lines_hear(hc_hot_lines *self, hc_line_reports *reports, hc_executable *program,
                       const hc_record *span, const char *use);

/* Counts the reports from before `time`. If the program ended then, the rest are dropped. */
void hc_line_reports_settle(hc_line_reports *self, hc_time time, bool ended);

/* Every line that has cost anything, in order of place. They last for the life of the process. */
const hc_hot_line *hc_hot_lines_list(const hc_hot_lines *self, size_t *count);

#endif
