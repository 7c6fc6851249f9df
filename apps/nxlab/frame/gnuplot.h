/* A figure as gnuplot's input. The caller checks the streams for errors. */
#ifndef LAB_GNUPLOT_H
#define LAB_GNUPLOT_H

#include <stdio.h>

#include "apps/nxlab/frame/figure.h"

/* NAME.csv: a row for each point, with its x, its y and its series. */
void lab_gnuplot_data(const lab_figure *figure, FILE *stream);

/* NAME.gp: run beside NAME.csv, it writes NAME.svg and NAME.pdf, unless the variables
 * `svg` and `pdf` name other files. */
void lab_gnuplot_script(const lab_figure *figure, FILE *stream);

#endif
