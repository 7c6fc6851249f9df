#include "apps/nxlab/papers/divide/predictions.h"

#include <math.h>

#include "apps/nxlab/papers/divide/study.h"

/* A figure's tag is row * TAGS_PER_ROW + its dimension, or SERIAL. */
enum {
    SERIAL = SIZES,
    TAGS_PER_ROW
};

static const char PARALLEL_NOTE[] =
    "The balancer follows the authors' kernel of 1995, and was not fitted. Their paper gives "
    "neither "
    "the untuned one that it ran, nor what a chare cost, nor its programs' code.";
static const char SERIAL_NOTE[] =
    "The paper does not give its code. Our quadrature's rule, and the cost of sin and pow against "
    "that of arithmetic, are estimates.";

static void run_row(divide_result *result, const divide_row *row, const lab_options *options)
{
    lab_jobs *jobs = lab_jobs_create(options);
    lab_divide_add_serial(result, jobs, row);
    for (int size = 0; size < SIZES; size++) {
        lab_divide_add_size(result, jobs, row, size, isnan(row->seconds[size]) ? 0 : 1);
    }
    lab_jobs_run(jobs, "Divide and conquer");
    lab_divide_collect(result);
    lab_jobs_destroy(jobs);
}

static double measure(const cal_published *figure, const void *options)
{
    static divide_result results[ROWS];
    int row = figure->tag / TAGS_PER_ROW;
    int size = figure->tag % TAGS_PER_ROW;
    if (results[row].serial_seconds == 0) {
        run_row(&results[row], &lab_divide_rows[row], options);
    }
    if (size == SERIAL) {
        return results[row].serial_seconds;
    }
    double seconds = results[row].seconds[size][0];
    return lab_divide_rows[row].same_work ? seconds : results[row].serial_seconds / seconds;
}

static void add(lab_published_list *list, int index, int size)
{
    const divide_row *row = &lab_divide_rows[index];
    bool serial = size == SERIAL;
    double seconds = serial ? row->serial_seconds : row->seconds[size];
    cal_published figure = {.machine = row->machine,
                            .role = serial && row->prices_machine ? "input" : "prediction",
                            .relation = "=",
                            .value = row->same_work ? seconds : row->serial_seconds / seconds,
                            .unit = row->same_work ? "s" : "times",
                            .source = "Gursoy and Kale",
                            .nodes = serial ? 1 : 1 << size,
                            .run = "",
                            .measure = "",
                            .note = size == 0 || serial ? SERIAL_NOTE : PARALLEL_NOTE,
                            .measure_itself = measure,
                            .tag = index * TAGS_PER_ROW + size};
    if (serial) {
        snprintf(figure.quantity, sizeof figure.quantity, "%s, serial (divide and conquer)",
                 row->program);
    } else {
        snprintf(figure.quantity, sizeof figure.quantity, "%s, %s on %d (divide and conquer)",
                 row->program, row->same_work ? "time" : "speed-up", figure.nodes);
    }
    lab_published_add(list, figure);
}

void lab_divide_add_published(lab_published_list *list)
{
    for (int row = 0; row < ROWS; row++) {
        if (lab_divide_rows[row].same_work) {
            add(list, row, SERIAL);
        }
        for (int size = 0; size < SIZES; size++) {
            if (!isnan(lab_divide_rows[row].seconds[size])) {
                add(list, row, size);
            }
        }
    }
}
