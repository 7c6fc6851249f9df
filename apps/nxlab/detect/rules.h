/* nxlab detect coupled: a row for each of the tokens' rules. */
#ifndef LAB_RULES_H
#define LAB_RULES_H

#include "apps/nxlab/detect/plan.h"

void lab_compare_rules(const lab_detect_plan *plan);

#endif
