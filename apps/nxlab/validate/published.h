/* Reads the published figures: calibration/published.csv. */
#ifndef LAB_VALIDATE_PUBLISHED_H
#define LAB_VALIDATE_PUBLISHED_H

#include "apps/nxlab/frame/csv.h"
#include "calibration/published.h"

/* The text of its rows lasts as long as it does. */
typedef struct {
    cal_published *rows;
    size_t count;
    lab_csv *file;
} lab_published_list;

/* A damaged file ends nxlab. */
lab_published_list lab_published_load(void);
void lab_published_add(lab_published_list *self, cal_published figure);
void lab_published_release(lab_published_list *self);

#endif
