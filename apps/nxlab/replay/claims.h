/* A paper's claims, as rows of data, and the one judge that decides them.
 *
 *     lab_claim *claim = lab_claims_add(claims, LAB_EVERY, "overlap gains 6% of total time");
 *     claim->published = "6%";
 *     claim->measured = hc_format("%.1f%%", gain);
 *     claim->tolerance = "25% of it";
 *     lab_claim_compare(claim, gain, LAB_NEAR, 6)->tolerance = 0.25;
 *
 * A row keeps its numbers and no verdict, so it can be judged again, or beside another. */
#ifndef LAB_CLAIMS_H
#define LAB_CLAIMS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    LAB_NEAR,
    LAB_BELOW,
    LAB_AT_MOST,
    LAB_AT_LEAST,
    LAB_ABOVE
} lab_relation;

/* One measured quantity against a published value or a bound. It fails if either is NAN. */
typedef struct {
    double measured;
    lab_relation relation;
    double reference;
    double tolerance; /* for LAB_NEAR, as a share of the reference; 0 asks for equality */
    double noise;     /* if it holds, but the two differ by less than this, it holds in part */
    double slack;     /* if it fails, but they differ by no more than this, it holds in part */
} lab_comparison;

/* A claim is reproduced if all its comparisons hold in full. It is partly reproduced if this many
 * hold at least in part. */
typedef enum {
    LAB_EVERY,
    LAB_MOST,
    LAB_SOME
} lab_rule;

/* The texts are not copied. */
typedef struct {
    const char *text;
    const char *published;
    const char *measured;
    const char *tolerance; /* in words; "" for none */
    const char *shown_in;  /* the name of the figure or table that bears it out; or null */
    lab_rule rule;
    bool untested; /* the runs were not of the case that it speaks of */
    lab_comparison *comparisons;
    size_t count;
} lab_claim;

/* Start with all zero. */
typedef struct {
    lab_claim *rows;
    size_t count;
} lab_claims;

typedef enum {
    LAB_NOT_TESTED, /* also a claim with no comparisons */
    LAB_NOT_REPRODUCED,
    LAB_PARTLY_REPRODUCED,
    LAB_REPRODUCED,
    LAB_VERDICT_COUNT
} lab_verdict;

/* Each result is for the caller to complete, and lasts until the next is added beside it. */
lab_claim *lab_claims_add(lab_claims *self, lab_rule rule, const char *text);
lab_comparison *lab_claim_compare(lab_claim *self, double measured, lab_relation relation,
                                  double reference);

/* How many of its comparisons have this verdict. */
size_t lab_claim_count(const lab_claim *self, lab_verdict verdict);

lab_verdict lab_claim_judge(const lab_claim *self);

void lab_claims_release(lab_claims *self);

#endif
