/* The claims in the text of the paper, judged from a study's runs. */
#ifndef LAB_JACOBI_VERDICTS_H
#define LAB_JACOBI_VERDICTS_H

#include "apps/nxlab/papers/jacobi/study.h"

/* Adds a row to `claims` for each claim that beta can bear on, with `suffix` after its name. */
void lab_jacobi_judge_reading(lab_table *claims, const lab_jacobi_reading *reading,
                              const char *suffix);

/* The same for the others. */
void lab_jacobi_judge_rest(lab_table *claims, const lab_jacobi_study *study);

#endif
