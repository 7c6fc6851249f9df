/* How far measured times lie from a fitted model, in percent of the measured time. */
#ifndef CAL_RESIDUALS_H
#define CAL_RESIDUALS_H

#include "calibration/fit.h"

typedef struct {
    double mean;
    double root_mean_square;
    double worst;
    const cal_timing *worst_row;
} cal_spread;

double cal_residual(const cal_message_model *model, const cal_timing *row);
cal_spread cal_spread_of(const cal_message_model *model, const cal_timing *timings, size_t count);

/* A band of lengths has one protocol, and spans a factor of at most 4. */
bool cal_in_one_band(const cal_message_model *model, double shorter, double longer);

#endif
