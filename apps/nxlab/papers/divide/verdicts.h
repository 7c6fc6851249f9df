/* What the paper claims of its two hypercubes, judged by our runs. */
#ifndef LAB_DIVIDE_VERDICTS_H
#define LAB_DIVIDE_VERDICTS_H

#include "apps/nxlab/frame/table.h"
#include "apps/nxlab/papers/divide/runs.h"

/* The runs must include 1 and 16 nodes, with every balancer. The caller destroys the table. */
lab_table *lab_divide_claims(const lab_divide_result results[LAB_DIVIDE_ROWS]);

#endif
