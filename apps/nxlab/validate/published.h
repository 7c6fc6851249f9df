/* Reads the published figures: calibration/published.csv. */
#ifndef LAB_VALIDATE_PUBLISHED_H
#define LAB_VALIDATE_PUBLISHED_H

#include "calibration/published.h"

/* It and the text of its rows last until nxlab ends. */
typedef struct {
    cal_published *rows;
    size_t count;
} lab_published_list;

/* A damaged file ends nxlab. */
lab_published_list lab_published_load(void);
void lab_published_add(lab_published_list *self, cal_published figure);

#endif
