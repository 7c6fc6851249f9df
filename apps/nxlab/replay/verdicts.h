/* The table of a paper's claims and their verdicts. */
#ifndef LAB_VERDICTS_H
#define LAB_VERDICTS_H

#include "apps/nxlab/frame/options.h"
#include "apps/nxlab/frame/table.h"
#include "apps/nxlab/replay/claims.h"

/* `claims` has the same claims on the nominal machine, and then in each of the options' draws. */
lab_table *lab_verdicts(const lab_options *options, const lab_claims *claims);

/* Whether any fails, wholly or in part. */
bool lab_verdicts_have_miss(const lab_claims *claims);

#endif
