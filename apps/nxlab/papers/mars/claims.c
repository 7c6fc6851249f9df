/* The paper's figures are lost and its text has no numbers, so the two bars here are ours. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/papers/mars/findings.h"
#include "apps/nxlab/replay/claims.h"
#include "hypercube/support/memory.h"

static const double HIGH_EFFICIENCY_PERCENT = 80;
static const double SMALL_COST_PERCENT = 5;

static void judge_efficiency(lab_table *claims, const lab_mars_plan *plan,
                             const lab_mars_study *study)
{
    lab_mars_run best = study->keeping[study->best];
    double efficiency = lab_mars_efficiency(study, best);
    double bound = lab_mars_port_bound(study, best);
    char *claim =
        hc_format("A good block size is efficient, on %s", hc_profile_name(study->profile));
    char *measured =
        hc_format("%.1f%% at block %" PRId64, efficiency, plan->blocks.values[study->best]);
    if (!isnan(bound)) {
        lab_append(&measured, "; the server's port allows %.1f%%", bound);
    }
    lab_claims_add(claims, claim, "very high (read as 80%)",
                   lab_verdict_if(efficiency >= HIGH_EFFICIENCY_PERCENT), "%s", measured);
    free(claim);
    free(measured);
}

static void judge_cost(lab_table *claims, const lab_mars_study *study)
{
    double cost = lab_mars_cost_of_adapting(study, LAB_MARS_RECLAIMS);
    char *claim = hc_format("Adapting costs little, on %s", hc_profile_name(study->profile));
    lab_claims_add(claims, claim, "a small share (read as 5%)",
                   lab_verdict_if(cost < SMALL_COST_PERCENT),
                   "ten reclaims cost %.1f%% beyond the node time lost", cost);
    free(claim);
}

static void judge_folds(lab_table *claims, const lab_mars_findings *findings)
{
    double folds = 0;
    double excess = 0;
    for (size_t i = 0; i < findings->count; i++) {
        lab_mars_run run = findings->studies[i].logged[LAB_MARS_RECLAIMS];
        folds += lab_mars_value(run, "folded");
        excess +=
            fabs(lab_mars_work_done(run).operations - 2 * pow((double)findings->plan->order, 3));
    }
    lab_claims_add(claims, "Folded work resumes where it stopped", "exactly",
                   folds > 0 ? lab_verdict_if(excess == 0) : LAB_NOT_TESTED,
                   "%.0f folds; %.0f operations beyond 2n^3", folds, excess);
}

static void judge_crashes(lab_table *claims, const lab_mars_findings *findings)
{
    long repeated = 0;
    bool holds = true;
    for (size_t i = 0; i < findings->count; i++) {
        lab_mars_work work = lab_mars_work_done(findings->studies[i].logged[LAB_MARS_CRASHES]);
        repeated += work.repeated_units;
        holds = holds && work.repeated_units <= LAB_MARS_EVENTS;
    }
    lab_claims_add(claims, "A failure restarts only that node's work", "one unit",
                   repeated > 0 ? lab_verdict_if(holds) : LAB_NOT_TESTED,
                   "%zu crashes repeated steps of %ld units", findings->count * LAB_MARS_EVENTS,
                   repeated);
}

lab_table *lab_mars_show_claims(const lab_mars_findings *self, lab_page *page)
{
    lab_table *claims = lab_claims_create();
    for (size_t i = 0; i < self->count; i++) {
        judge_efficiency(claims, self->plan, &self->studies[i]);
    }
    for (size_t i = 0; i < self->count; i++) {
        judge_cost(claims, &self->studies[i]);
    }
    judge_folds(claims, self);
    judge_crashes(claims, self);

    lab_page_heading(page, "Claims");
    lab_page_text(page, "From \"Parallel adaptive computing on meta-systems including NOWs\", "
                        "Parallel Computing 26 (2000). Only its opening text was to hand, which "
                        "gives no figures, and its workstations are not among the machines here.");
    lab_page_table(page, "claims", claims);
    return claims;
}
