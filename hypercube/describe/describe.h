/* A run in words, for any command that shows one. */
#ifndef HC_DESCRIBE_H
#define HC_DESCRIBE_H

#include "hypercube/describe/line.h"
#include "hypercube/run/config.h"

/* A configuration's `notify`, whose context is an hc_reader. */
void hc_describe_notice(void *reader, const hc_notice *notice);

/* Warnings, failures, and either the time or why the run stopped. */
void hc_describe_result(const hc_reader *reader, const hc_run_config *config,
                        const hc_result *result);

#endif
