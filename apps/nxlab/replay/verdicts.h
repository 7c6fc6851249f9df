/* The table of a paper's claims and their verdicts. */
#ifndef LAB_VERDICTS_H
#define LAB_VERDICTS_H

#include "apps/nxlab/frame/page.h"
#include "apps/nxlab/replay/claims.h"

/* `claims` has the same claims on the nominal machine, and then in each of the options' draws. */
lab_table *lab_verdicts(const lab_options *options, const lab_claims *claims);

extern const lab_term lab_verdict_terms[];

/* Counts the verdicts of that table, and gives the median error of the claims' numbers. */
char *lab_verdicts_summary(const lab_table *verdicts, const lab_claims *nominal);

/* Whether any fails, wholly or in part. */
bool lab_verdicts_have_miss(const lab_claims *claims);

#endif
