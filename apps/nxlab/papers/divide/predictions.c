#include "apps/nxlab/papers/divide/predictions.h"

#include <math.h>

#include "apps/nxlab/papers/divide/study.h"

enum {
    SERIAL = SIZES /* in place of a dimension */
};

static const char PARALLEL_NOTE[] =
    "The balancer follows the authors' kernel of 1995, and was not fitted. Their paper gives "
    "neither the untuned one that it ran, nor what a chare cost, nor its programs' code.";
static const char SERIAL_NOTE[] =
    "The paper does not give its code. Our quadrature's rule, and the cost of sin and pow against "
    "that of arithmetic, are estimates.";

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
                            .run = lab_divide_command(row, serial ? -1 : 0),
                            .base_run = row->same_work ? NULL : lab_divide_command(row, -1),
                            .measure = "seconds=",
                            .same_source = "no",
                            .note = size == 0 || serial ? SERIAL_NOTE : PARALLEL_NOTE};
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
