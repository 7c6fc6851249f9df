#include "apps/nxlab/calibrate/residuals.h"

#include "apps/nxlab/frame/table.h"
#include "calibration/residuals.h"

static const double POOR_FIT_PERCENT = 15;

void lab_residuals_print_each(const cal_message_model *model, const cal_timing *timings,
                              size_t count, bool csv)
{
    lab_table *table = lab_table_create((lab_column[]){
        {"bytes", NULL, LAB_COUNT},
        {"hops", NULL, LAB_COUNT},
        {"seconds", "measured", LAB_SECONDS},
        {"fitted_seconds", "fitted", LAB_SECONDS},
        {"residual_percent", "residual", LAB_PERCENT},
        {0},
    });
    for (const cal_timing *row = timings; row < timings + count; row++) {
        lab_table_number(table, row->bytes);
        lab_table_number(table, row->hops);
        lab_table_number(table, row->seconds);
        lab_table_number(table, cal_message_seconds(model, row->bytes, row->hops));
        lab_table_number(table, cal_residual(model, row));
    }
    lab_table_print(table, csv);
    lab_table_destroy(table);
}

void lab_residuals_print_summary(const cal_message_model *model, const cal_timing *timings,
                                 size_t count)
{
    lab_table *table = lab_table_create((lab_column[]){
        {"from bytes", NULL, LAB_COUNT},
        {"to", NULL, LAB_COUNT},
        {"rows", NULL, LAB_COUNT},
        {"mean residual", NULL, LAB_PERCENT},
        {"rms", NULL, LAB_PERCENT},
        {"worst", NULL, LAB_PERCENT},
        {0},
    });
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && cal_in_one_band(model, timings[first].bytes, timings[end].bytes)) {
            end++;
        }
        cal_spread band = cal_spread_of(model, timings + first, end - first);
        lab_table_number(table, timings[first].bytes);
        lab_table_number(table, timings[end - 1].bytes);
        lab_table_number(table, (double)(end - first));
        lab_table_number(table, band.mean);
        lab_table_number(table, band.root_mean_square);
        lab_table_number(table, band.worst);
    }
    lab_table_print(table, false);
    lab_table_destroy(table);

    cal_spread all = cal_spread_of(model, timings, count);
    printf("\nResiduals of %zu rows: %.2f%% rms; the worst is %+.2f%%, at bytes %.0f, hops %.0f.\n",
           count, all.root_mean_square, all.worst, all.worst_row->bytes, all.worst_row->hops);
    if (all.root_mean_square > POOR_FIT_PERCENT) {
        printf("The model fits these times poorly. Look for outliers, or a second step, with "
               "--residuals.\n");
    }
}
