/* What `nxlab replay mars` shows: its tables, figures and claims. */
#ifndef LAB_MARS_FINDINGS_H
#define LAB_MARS_FINDINGS_H

#include "apps/nxlab/frame/page.h"
#include "apps/nxlab/papers/mars/study.h"

typedef struct {
    const lab_mars_plan *plan;
    const lab_mars_study *studies;
    size_t count;
} lab_mars_findings;

/* Each adds a section to the page and returns its table, for the caller to destroy. */
lab_table *lab_mars_show_claims(const lab_mars_findings *self, lab_page *page);
lab_table *lab_mars_show_blocks(const lab_mars_findings *self, lab_page *page);
lab_table *lab_mars_show_scaling(const lab_mars_findings *self, lab_page *page);
lab_table *lab_mars_show_adapting(const lab_mars_findings *self, lab_page *page);

#endif
