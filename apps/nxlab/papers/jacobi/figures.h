/* A study's figures, with their captions. */
#ifndef LAB_JACOBI_FIGURES_H
#define LAB_JACOBI_FIGURES_H

#include "apps/nxlab/frame/page.h"
#include "apps/nxlab/papers/jacobi/study.h"

/* The paper's Figures 7 to 11. */
void lab_jacobi_draw_paper(lab_page *page, const lab_jacobi_study *study);

void lab_jacobi_draw_ideas(lab_page *page, const lab_jacobi_study *study);

#endif
