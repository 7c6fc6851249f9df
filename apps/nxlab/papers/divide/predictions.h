/* The paper's times among the figures of nxlab validate. */
#ifndef LAB_DIVIDE_PREDICTIONS_H
#define LAB_DIVIDE_PREDICTIONS_H

#include "apps/nxlab/validate/published.h"

void lab_divide_add_published(lab_published_list *list);

#endif
