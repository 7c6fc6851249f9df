#include "apps/nxlab/replay/claims.h"

#include <math.h>
#include <stdlib.h>

#include "hypercube/support/memory.h"

lab_claim *lab_claims_add(lab_claims *self, lab_rule rule, const char *text)
{
    self->rows = hc_grow(self->rows, self->count, sizeof *self->rows);
    self->rows[self->count] = (lab_claim){text, "", "", "", .rule = rule};
    return &self->rows[self->count++];
}

lab_comparison *lab_claim_compare(lab_claim *self, double measured, lab_relation relation,
                                  double reference)
{
    self->comparisons = hc_grow(self->comparisons, self->count, sizeof *self->comparisons);
    self->comparisons[self->count] = (lab_comparison){measured, relation, .reference = reference};
    return &self->comparisons[self->count++];
}

static lab_verdict judge_comparison(const lab_comparison *it)
{
    double distance = fabs(it->measured - it->reference);
    const bool holds[] = {[LAB_NEAR] = distance <= it->tolerance * fabs(it->reference),
                          [LAB_BELOW] = (it->measured < it->reference),
                          [LAB_AT_MOST] = (it->measured <= it->reference),
                          [LAB_AT_LEAST] = (it->measured >= it->reference),
                          [LAB_ABOVE] = (it->measured > it->reference)};
    if (holds[it->relation]) {
        return distance < it->noise ? LAB_PARTLY_REPRODUCED : LAB_REPRODUCED;
    }
    return it->slack > 0 && distance <= it->slack ? LAB_PARTLY_REPRODUCED : LAB_NOT_REPRODUCED;
}

size_t lab_claim_count(const lab_claim *self, lab_verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < self->count; i++) {
        count += judge_comparison(&self->comparisons[i]) == verdict;
    }
    return count;
}

lab_verdict lab_claim_judge(const lab_claim *self)
{
    if (self->untested || self->count == 0) {
        return LAB_NOT_TESTED;
    }
    if (lab_claim_count(self, LAB_REPRODUCED) == self->count) {
        return LAB_REPRODUCED;
    }
    const size_t needed[] = {
        [LAB_EVERY] = self->count, [LAB_MOST] = self->count / 2 + 1, [LAB_SOME] = 1};
    size_t holding = self->count - lab_claim_count(self, LAB_NOT_REPRODUCED);
    return holding >= needed[self->rule] ? LAB_PARTLY_REPRODUCED : LAB_NOT_REPRODUCED;
}

void lab_claims_release(lab_claims *self)
{
    for (size_t i = 0; i < self->count; i++) {
        free(self->rows[i].comparisons);
    }
    free(self->rows);
}
