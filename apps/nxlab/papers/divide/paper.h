/* The iPSC/2 and nCUBE/2 rows of Tables 1 to 4 in Gursoy and Kale, "High Level Support for
 * Divide-and-Conquer Parallelism". */
#ifndef LAB_DIVIDE_PAPER_H
#define LAB_DIVIDE_PAPER_H

#include <stdbool.h>

enum {
    LAB_DIVIDE_ROWS = 7,
    LAB_DIVIDE_SIZES = 6 /* cubes of 1, 2, 4 ... 32 nodes, by dimension */
};

typedef struct {
    int table;
    const char *program; /* ours */
    const char *options; /* that make it the paper's, where its defaults do not */
    const char *machine;
    bool same_work;      /* the paper says enough for times to compare, and not only speed-ups */
    bool prices_machine; /* the profile's speed is fitted to its serial time */
    double serial_seconds;
    double seconds[LAB_DIVIDE_SIZES]; /* NAN where the paper has none */
} lab_divide_row;

extern const lab_divide_row lab_divide_paper[LAB_DIVIDE_ROWS];

#endif
