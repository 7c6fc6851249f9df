#include "calibration/residuals.h"

#include <math.h>

double cal_residual(const cal_message_model *model, const cal_timing *row)
{
    return 100 * (1 - cal_message_seconds(model, row->bytes, row->hops) / row->seconds);
}

cal_spread cal_spread_of(const cal_message_model *model, const cal_timing *timings, size_t count)
{
    cal_spread self = {.worst_row = timings};
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        double percent = cal_residual(model, &timings[i]);
        self.mean += percent / (double)count;
        squares += percent * percent;
        if (fabs(percent) > fabs(self.worst)) {
            self.worst = percent;
            self.worst_row = &timings[i];
        }
    }
    self.root_mean_square = sqrt(squares / (double)count);
    return self;
}

bool cal_in_one_band(const cal_message_model *model, double shorter, double longer)
{
    return longer <= 4 * fmax(shorter, 8) &&
           (shorter > model->short_limit || longer <= model->short_limit);
}
