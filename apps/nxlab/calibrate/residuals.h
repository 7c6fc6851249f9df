/* How far measured times lie from a fitted model, in percent of the measured time. */
#ifndef LAB_CALIBRATE_RESIDUALS_H
#define LAB_CALIBRATE_RESIDUALS_H

#include "apps/nxlab/calibrate/fit.h"

/* `timings` are sorted by length. These print to standard output. */
void lab_residuals_print_each(const lab_message_model *model, const lab_timing *timings,
                              size_t count, bool csv);
void lab_residuals_print_summary(const lab_message_model *model, const lab_timing *timings,
                                 size_t count);

#endif
