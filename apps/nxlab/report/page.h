/* The report's page, which holds its own style, scripts and data. */
#ifndef LAB_REPORT_PAGE_H
#define LAB_REPORT_PAGE_H

#include <stdio.h>

#include "apps/nxlab/report/findings.h"

/* `command` is nxlab's own. The caller checks the stream for errors. */
void lab_report_write_page(const lab_tally *tally, const lab_findings *findings,
                           const char *command, FILE *stream);

#endif
