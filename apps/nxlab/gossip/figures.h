/* The figures of a comparison. */
#ifndef LAB_GOSSIP_FIGURES_H
#define LAB_GOSSIP_FIGURES_H

#include "apps/nxlab/frame/page.h"
#include "apps/nxlab/gossip/comparison.h"

void lab_gossip_draw_map(const lab_gossip_comparison *self, lab_page *page);

/* The curves and bars, with the draws' bands, and then each strategy's steps. */
void lab_gossip_draw_all(const lab_gossip_comparison *self, lab_page *page);

#endif
