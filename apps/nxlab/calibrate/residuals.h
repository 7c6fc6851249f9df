/* Tables of how far measured times lie from a fitted model. */
#ifndef LAB_CALIBRATE_RESIDUALS_H
#define LAB_CALIBRATE_RESIDUALS_H

#include "calibration/fit.h"

/* `timings` are sorted by length. These print to standard output. */
void lab_residuals_print_each(const cal_message_model *model, const cal_timing *timings,
                              size_t count, bool csv);
void lab_residuals_print_summary(const cal_message_model *model, const cal_timing *timings,
                                 size_t count);

#endif
