/* What nxrun says when a run is over. */
#ifndef NXRUN_REPORT_H
#define NXRUN_REPORT_H

#include "apps/nxrun/run.h"
#include "apps/nxrun/status.h"

nxrun_status nxrun_status_of(const nxrun_run *run);

/* Prints warnings, failures, and either the time or why the run stopped. */
void nxrun_report(nxrun_run *run);

#endif
