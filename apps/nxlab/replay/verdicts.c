#include "apps/nxlab/replay/verdicts.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "apps/nxlab/frame/draws.h"
#include "apps/nxlab/frame/text.h"

static const char *const VERDICTS[] = {[LAB_NOT_TESTED] = "not tested",
                                       [LAB_NOT_REPRODUCED] = "not reproduced",
                                       [LAB_PARTLY_REPRODUCED] = "partly reproduced",
                                       [LAB_REPRODUCED] = "reproduced"};

/* One claim in all the draws. */
typedef struct {
    int32_t counts[LAB_VERDICT_COUNT];
    hc_draw first_to_hold;
    hc_spread measured; /* NAN unless the claim is of one quantity */
} tally;

static tally tally_draws(const lab_options *options, const lab_claims *claims, size_t row)
{
    tally self = {.first_to_hold = options->draw};
    double *values = hc_allocate((size_t)options->draw.count + 1, sizeof *values);
    for (int32_t draw = options->draw.count; draw > 0; draw--) {
        assert(claims[draw].count == claims->count);
        const lab_claim *claim = &claims[draw].rows[row];
        lab_verdict verdict = lab_claim_judge(claim);
        self.counts[verdict]++;
        self.first_to_hold.number = verdict == LAB_REPRODUCED ? draw : self.first_to_hold.number;
        values[draw - 1] =
            claim->count == 1 && claim->rule == LAB_EVERY ? claim->comparisons->measured : NAN;
    }
    self.measured = hc_spread_of(values, options->draw.count);
    free(values);
    return self;
}

/* Whether any plausible machine gives the claim. */
static char *machines_that_give(const tally *self)
{
    int32_t draws = self->first_to_hold.count;
    int32_t whole = self->counts[LAB_REPRODUCED];
    int32_t partly = self->counts[LAB_PARTLY_REPRODUCED];
    if (self->counts[LAB_NOT_TESTED] == draws) {
        return hc_format("%s", "");
    }
    char *text = whole == 0       ? hc_format("none of %d", draws)
                 : whole == draws ? hc_format("all %d", draws)
                                  : hc_format("%d of %d, such as --draw %s", whole, draws,
                                              hc_draw_text(self->first_to_hold));
    lab_append(&text, partly ? "; %d in part" : "", partly);
    return text;
}

static const lab_column COLUMNS[] = {{.name = "claim"},
                                     {.name = "published"},
                                     {.name = "measured"},
                                     {.name = "verdict"},
                                     {"cases", "", LAB_COUNT},
                                     {"cases_holding", "", LAB_COUNT},
                                     {NULL, "holds in", LAB_TEXT},
                                     {.name = "tolerance"},
                                     {0}};

static const lab_column DRAW_COLUMNS[] = {{"nominal_verdict", "nominally", LAB_TEXT},
                                          {"reproduced_share", "", LAB_RATIO},
                                          {"measured_low", "", LAB_REAL},
                                          {"measured_high", "", LAB_REAL},
                                          {NULL, "interval", LAB_REAL},
                                          {"draws", "draws that give it", LAB_TEXT},
                                          {0}};

const lab_term lab_verdict_terms[] = {
    {"claim", "What the paper says. It leads to the figure or table that shows ours."},
    {"published", "The paper's own number or words."},
    {"measured", "What we found."},
    {"verdict",
     "Reproduced if every case holds in full, and partly if enough hold at least in part. "
     "Not tested if our runs were not of the paper's case."},
    {"holds in", "How many of the claim's cases hold in full."},
    {"tolerance", "How near counts as holding."},
    {"nominally", "The verdict on the nominal machine. It is undecided if any draw gives another."},
    {"draws that give it", "The plausible machines on which the claim is reproduced."},
    {0}};

lab_table *lab_verdicts(const lab_options *options, const lab_claims *claims)
{
    lab_table *table = lab_table_create(COLUMNS);
    lab_table *drawn = lab_table_create(DRAW_COLUMNS);
    int32_t draws = options->draw.count;
    for (size_t row = 0; row < claims->count; row++) {
        const lab_claim *claim = &claims->rows[row];
        lab_verdict verdict = lab_claim_judge(claim);
        tally all = tally_draws(options, claims, row);
        bool tested = verdict != LAB_NOT_TESTED;
        size_t holding = lab_claim_count(claim, LAB_REPRODUCED);
        lab_table_text(table, "%s", claim->text);
        if (claim->shown_in) {
            lab_table_link(table, "#%s", claim->shown_in);
        }
        lab_table_text(table, "%s", claim->published);
        lab_table_text(table, "%s", claim->measured);
        lab_table_text(table, "%s",
                       all.counts[verdict] == draws ? VERDICTS[verdict] : LAB_UNDECIDED);
        LAB_NUMBERS(table, tested ? (double)claim->count : NAN, tested ? (double)holding : NAN);
        lab_table_text(table, tested ? "%zu of %zu" : "", holding, claim->count);
        lab_table_text(table, "%s", claim->tolerance);

        lab_table_text(drawn, "%s", VERDICTS[verdict]);
        LAB_NUMBERS(drawn, tested ? (double)all.counts[LAB_REPRODUCED] / draws : NAN,
                    all.measured.low, all.measured.high);
        lab_table_span(drawn, all.measured.low, all.measured.high);
        lab_table_text(drawn, "%s", machines_that_give(&all));
    }
    if (draws) {
        lab_table_join(table, drawn, NULL, NULL);
    }
    return table;
}

static void add_count(char **text, const lab_table *verdicts, const char *verdict)
{
    size_t count = 0;
    for (size_t row = 0; row < lab_table_rows(verdicts); row++) {
        count += lab_table_says(verdicts, row, "verdict", verdict);
    }
    if (count || verdict == VERDICTS[LAB_REPRODUCED]) {
        lab_append(text, "%s%zu %s", verdict == VERDICTS[LAB_REPRODUCED] ? "" : ", ", count,
                   verdict);
    }
}

/* Bounds, and what must be exact, have no error to speak of. */
static void add_errors(char **text, const lab_claims *claims)
{
    double *errors = NULL;
    int32_t count = 0;
    for (const lab_claim *claim = claims->rows; claim < claims->rows + claims->count; claim++) {
        for (size_t i = 0; i < claim->count && !claim->untested; i++) {
            const lab_comparison *it = &claim->comparisons[i];
            double error = 100 * fabs(it->measured / it->reference - 1);
            if (it->relation == LAB_NEAR && it->tolerance != 0 && isfinite(error)) {
                errors = hc_grow(errors, (size_t)count, sizeof *errors);
                errors[count++] = error;
            }
        }
    }
    if (count) {
        lab_append(text,
                   "\nOver the %d number%s that they ask us to come near, the median error is "
                   "%.1f%%, and the worst %.0f%%.",
                   count, count == 1 ? "" : "s", hc_spread_quantile(errors, count, 0.5),
                   hc_spread_quantile(errors, count, 1));
    } else {
        lab_append(text, "\nNone gives a number to come near, so there is no median error.");
    }
    free(errors);
}

char *lab_verdicts_summary(const lab_table *verdicts, const lab_claims *nominal)
{
    char *text = hc_format("Of %zu claim%s: ", nominal->count, nominal->count == 1 ? "" : "s");
    for (int verdict = LAB_REPRODUCED; verdict >= LAB_NOT_TESTED; verdict--) {
        add_count(&text, verdicts, VERDICTS[verdict]);
    }
    add_count(&text, verdicts, LAB_UNDECIDED);
    lab_append(&text, ".");
    add_errors(&text, nominal);
    return text;
}

bool lab_verdicts_have_miss(const lab_claims *claims)
{
    bool found = false;
    for (size_t i = 0; i < claims->count; i++) {
        lab_verdict verdict = lab_claim_judge(&claims->rows[i]);
        found |= verdict == LAB_NOT_REPRODUCED || verdict == LAB_PARTLY_REPRODUCED;
    }
    return found;
}
