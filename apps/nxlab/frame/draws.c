#include "apps/nxlab/frame/draws.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/provenance.h"
#include "apps/nxlab/frame/text.h"

enum {
    ENOUGH_DRAWS = 20
};

static double *values_of(const lab_options *options, lab_table *const *tables, size_t row,
                         const char *column)
{
    double *values = hc_allocate((size_t)options->draw.count + 1, sizeof *values);
    for (int32_t i = 0; i < options->draw.count; i++) {
        values[i] = lab_table_value(tables[i + 1], row, column);
    }
    return values;
}

void lab_draws_add_interval(const lab_options *options, lab_table *const *tables,
                            const char *column, const char *heading)
{
    if (!options->draw.count) {
        return;
    }
    lab_kind kind = lab_table_kind(tables[0], column);
    lab_table *shown = lab_table_create((lab_column[]){{NULL, heading, kind}, {0}});
    lab_table *ends = lab_table_create((lab_column[]){
        {hc_format("%s_low", column), "", kind}, {hc_format("%s_high", column), "", kind}, {0}});
    for (size_t row = 0; row < lab_table_rows(tables[0]); row++) {
        double *values = values_of(options, tables, row, column);
        hc_spread spread = hc_spread_of(values, options->draw.count);
        LAB_NUMBERS(ends, spread.low, spread.high);
        lab_table_span(shown, spread.low, spread.high);
        free(values);
    }
    lab_table_join(tables[0], shown, NULL, column);
    lab_table_join(tables[0], ends, NULL, NULL);
}

/* Of every run so far. They end with null. */
static const hc_profile *const *nominal_profiles(const lab_options *options)
{
    size_t count;
    const char *const *machines = lab_provenance_machines(&count);
    const hc_profile **profiles = hc_allocate(count + 1, sizeof *profiles);
    for (size_t i = 0; i < count; i++) {
        profiles[i] = lab_options_load(options, machines[i]);
    }
    return profiles;
}

/* A row that names its machine depends on no other, and fewer groups take fewer draws to tell. */
static hc_causes causes_in(const lab_options *options, lab_table *const *tables, size_t row,
                           const char *column, const hc_profile *const *profiles)
{
    size_t count;
    const char *const *machines = lab_provenance_machines(&count);
    const hc_profile *own[2] = {NULL};
    for (size_t i = 0; i < count && lab_table_has(tables[0], "machine"); i++) {
        *own = strcmp(machines[i], lab_table_cell(tables[0], row, "machine")) == 0 ? profiles[i]
                                                                                   : *own;
    }
    double *values = values_of(options, tables, row, column);
    hc_causes causes = hc_spread_causes(values, options->draw, *own ? own : profiles);
    free(values);
    return causes;
}

typedef struct {
    const char *group; /* null where the draws cannot tell */
    size_t results;
} leader;

static int most_results_first(const void *first, const void *second)
{
    const leader *one = first;
    const leader *other = second;
    if (!one->group || !other->group) {
        return !one->group - !other->group;
    }
    return one->results == other->results  ? strcmp(one->group, other->group)
           : one->results < other->results ? 1
                                           : -1;
}

static void count_leader(leader *leaders, size_t *count, const char *group)
{
    leader *it = leaders;
    while (it < leaders + *count &&
           (it->group && group ? strcmp(it->group, group) != 0 : it->group != group)) {
        it++;
    }
    *count += it == leaders + *count;
    *it = (leader){group, it->results + 1};
}

static char *sum_up(leader *leaders, size_t count)
{
    qsort(leaders, count, sizeof *leaders, most_results_first);
    char *text = hc_format("%s", count ? "" : "No estimate moves these results.");
    for (size_t i = 0; i < count; i++) {
        const char *plural = leaders[i].results == 1 ? "" : "s";
        if (!leaders[i].group) {
            lab_append(&text, "%sFor %zu result%s the draws are too few to tell what matters most.",
                       i ? "\n" : "", leaders[i].results, plural);
        } else {
            lab_append(&text, "%s%s (%zu result%s)%s",
                       i ? ", " : "Moved most by: ", leaders[i].group, leaders[i].results, plural,
                       i + 1 < count && leaders[i + 1].group ? "" : ".");
        }
    }
    return text;
}

char *lab_draws_add_causes(const lab_options *options, lab_table *const *tables, const char *column,
                           const char *heading)
{
    if (!options->draw.count) {
        return NULL;
    }
    const hc_profile *const *profiles = nominal_profiles(options);
    size_t rows = lab_table_rows(tables[0]);
    leader *leaders = hc_allocate(rows + 1, sizeof *leaders);
    size_t count = 0;
    lab_table *table = lab_table_create(
        (lab_column[]){{"moved_by", "", LAB_TEXT}, {NULL, heading, LAB_TEXT}, {0}});
    for (size_t row = 0; row < rows; row++) {
        hc_causes causes = causes_in(options, tables, row, column, profiles);
        char *text = hc_causes_text(&causes);
        lab_table_text(table, "%s", isnan(lab_table_value(tables[0], row, column)) ? "" : text);
        lab_table_text(table, "%s", causes.count ? text : "");
        if (causes.varies) {
            count_leader(leaders, &count, causes.count ? causes.all[0].group : NULL);
        }
        free(text);
    }
    lab_table_join(tables[0], table, NULL, NULL);
    char *text = sum_up(leaders, count);
    free(leaders);
    return text;
}

void lab_draws_explain(const lab_options *options, lab_page *page, const char *causes)
{
    if (!options->draw.count) {
        return;
    }
    lab_page_say(
        options, page,
        "An interval or a band is the middle 90%% of %d draws of the profile's estimates%s.\n"
        "It rests on judged ranges, and is not a confidence interval.%s%s",
        options->draw.count,
        options->draw.count < ENOUGH_DRAWS ? ";\nwith fewer than 20 it is rough" : "",
        causes ? "\n" : "", causes ? causes : "");
}
