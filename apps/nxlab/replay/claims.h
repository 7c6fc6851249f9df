/* A paper's claims beside what was measured: a table of claim, published, measured and verdict.
 * Print it as any table; lab_page_table(page, "claims", claims) writes claims.csv. */
#ifndef LAB_CLAIMS_H
#define LAB_CLAIMS_H

#include "apps/nxlab/frame/table.h"

typedef enum {
    LAB_NOT_REPRODUCED,
    LAB_REPRODUCED,
    LAB_PARTLY_REPRODUCED,
    LAB_NOT_TESTED
} lab_verdict;

lab_table *lab_claims_create(void);

/* The format gives what was measured. */
__attribute__((format(printf, 5, 6))) void lab_claims_add(lab_table *claims, const char *claim,
                                                          const char *published,
                                                          lab_verdict verdict, const char *format,
                                                          ...);

lab_verdict lab_verdict_if(bool holds);

/* Reproduced if `measured` is within the share `tolerance` of `published`. */
lab_verdict lab_verdict_near(double measured, double published, double tolerance);

#endif
