/* Figures measured on the real machines, and how to measure each here: calibration/published.csv.
 */
#ifndef LAB_VALIDATE_PUBLISHED_H
#define LAB_VALIDATE_PUBLISHED_H

#include "apps/nxlab/frame/csv.h"
#include "apps/nxlab/frame/options.h"

typedef struct lab_published lab_published;

/* Its text lasts as long as the list. The head of the file describes each member. */
struct lab_published {
    const char *machine;
    char quantity[128];
    const char *role;
    const char *relation;
    double value;
    const char *unit;
    const char *source;
    int nodes;
    const char *run;
    const char *measure;
    double wall_seconds;
    const char *note;

    /* For a figure that is not in the file, and takes more than one run. Its `run` is "". */
    double (*measure_itself)(const lab_published *self, const lab_options *options);
    int tag; /* for that function's own use */
};

typedef struct {
    lab_published *rows;
    size_t count;
    lab_csv *file;
} lab_published_list;

/* A damaged file ends nxlab. */
lab_published_list lab_published_load(void);
void lab_published_add(lab_published_list *self, lab_published figure);
void lab_published_release(lab_published_list *self);

#endif
