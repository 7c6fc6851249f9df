/* The report's page, which holds its own style, scripts and data. */
#ifndef LAB_REPORT_PAGE_H
#define LAB_REPORT_PAGE_H

#include "apps/nxlab/frame/options.h"
#include "apps/nxlab/report/findings.h"
#include "apps/nxlab/report/story.h"

void lab_report_write_page(const lab_options *options, const lab_tally *tally,
                           const lab_findings *findings, const lab_story *story);

#endif
