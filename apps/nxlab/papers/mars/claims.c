/* The paper's figures are lost and its text has no numbers, so the two bounds here are ours. */
#include <math.h>

#include "apps/nxlab/papers/mars/study.h"

static const double HIGH_EFFICIENCY_PERCENT = 80;
static const double SMALL_COST_PERCENT = 5;

static void add_efficiency(lab_claims *claims, const mars_study *study, size_t index)
{
    const mars_machine *machine = &study->machines[index];
    double efficiency = lab_mars_efficiency(machine, machine->best);
    double bound = lab_mars_port_bound(machine, machine->best);
    lab_claim *claim = lab_claims_add(
        claims, LAB_EVERY, hc_format("A good block size is efficient, on %s", machine->name));
    claim->shown_in = hc_format("efficiency-%zu", index + 1);
    claim->published = hc_format("very high (read as %g%%)", HIGH_EFFICIENCY_PERCENT);
    claim->tolerance = "at least that, at the best block size";
    claim->measured =
        hc_format("%.1f%% at block %d%s", efficiency, machine->block,
                  isnan(bound) ? "" : hc_format("; the server's port allows %.1f%%", bound));
    lab_claim_compare(claim, efficiency, LAB_AT_LEAST, HIGH_EFFICIENCY_PERCENT);
}

static void add_cost(lab_claims *claims, const mars_machine *machine)
{
    lab_claim *claim =
        lab_claims_add(claims, LAB_MOST, hc_format("Adapting costs little, on %s", machine->name));
    double costs[SCENARIOS];
    for (int i = 0; i < SCENARIOS; i++) {
        costs[i] = lab_mars_cost_of_adapting(machine, i);
        lab_claim_compare(claim, costs[i], LAB_BELOW, SMALL_COST_PERCENT);
    }
    claim->shown_in = "adapting-cost";
    claim->published = hc_format("a small share (read as %g%%)", SMALL_COST_PERCENT);
    claim->tolerance = "under that, with each kind of event";
    claim->measured =
        hc_format("ten reclaims cost %.1f%%, ten crashes %.1f%%, and 83%% idle %.1f%%",
                  costs[RECLAIMS], costs[CRASHES], costs[OWNERS]);
}

/* What the workers of a logged run really did, by their own account. */
static double operations_done(const lab_job *run)
{
    lab_job_require(run);
    size_t count;
    double *operations = lab_job_figures(run, "unit_operations", &count);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += operations[i];
    }
    return sum;
}

static void add_folds(lab_claims *claims, const mars_study *study)
{
    lab_claim *claim = lab_claims_add(claims, LAB_EVERY, "Folded work resumes where it stopped");
    double needed = 2 * pow(study->order, 3);
    double folds = 0;
    double excess = 0;
    for (size_t i = 0; i < study->count; i++) {
        double operations = operations_done(study->machines[i].logged[RECLAIMS]);
        folds += lab_measured(study->machines[i].logged[RECLAIMS], "folded");
        excess += fabs(operations - needed);
        lab_claim_compare(claim, operations, LAB_NEAR, needed);
    }
    claim->shown_in = "adapting";
    claim->published = "exactly";
    claim->tolerance = "none, on every machine";
    claim->measured = hc_format("%.0f folds; %.0f operations beyond 2n^3", folds, excess);
    claim->untested = folds == 0;
}

static double repeated_units(const lab_job *run)
{
    struct {
        double next_step;
        bool repeated;
    } *seen = hc_allocate((size_t)lab_measured(run, "units") + 1, sizeof *seen);
    size_t count;
    double *units = lab_job_figures(run, "unit", &count);
    double *steps = lab_job_figures(run, "step", &count);
    double repeated = 0;
    for (size_t i = 0; i < count; i++) {
        size_t unit = (size_t)units[i];
        if (steps[i] < seen[unit].next_step && !seen[unit].repeated) {
            seen[unit].repeated = true;
            repeated++;
        }
        seen[unit].next_step = steps[i] + 1;
    }
    return repeated;
}

static void add_crashes(lab_claims *claims, const mars_study *study)
{
    lab_claim *claim =
        lab_claims_add(claims, LAB_EVERY, "A failure restarts only that node's work");
    double total = 0;
    for (size_t i = 0; i < study->count; i++) {
        double repeated = repeated_units(study->machines[i].logged[CRASHES]);
        total += repeated;
        lab_claim_compare(claim, repeated, LAB_AT_MOST, EVENTS);
    }
    claim->shown_in = "adapting";
    claim->published = "one unit";
    claim->tolerance = "at most one for each crash, on every machine";
    claim->measured =
        hc_format("%zu crashes repeated steps of %.0f units", study->count * EVENTS, total);
    claim->untested = total == 0;
}

void lab_mars_claim(const void *data, lab_claims *claims)
{
    const mars_study *study = data;
    for (size_t i = 0; i < study->count; i++) {
        add_efficiency(claims, study, i);
    }
    for (size_t i = 0; i < study->count; i++) {
        add_cost(claims, &study->machines[i]);
    }
    add_folds(claims, study);
    add_crashes(claims, study);
}
