#include "apps/nxlab/validate/sensitivity.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/page.h"
#include "calibration/published.h"
#include "hypercube/support/memory.h"

static const struct {
    const char *name;
    int nodes;
    const char *run;
    const char *line; /* whose last value is the result; null for the time of the whole run */
    bool is_rate;
} WORKLOADS[] = {
    {"jacobi", 16, "jacobi --random 64", NULL, false},
    {"linpack", 16, "linpack --order 500 --csv", "500,", true},
    {"loop", 1, "probe loops --repeats 1", "edges,", true},
    {"handler", 8, "probe handler --bytes 8", "8,3,", false},
    {"gdsum", 32, "probe global --bytes 8000", "gdsum,", false},
};

enum {
    WORKLOAD_COUNT = sizeof WORKLOADS / sizeof *WORKLOADS,
    CHANGES_PER_KEY = 2
};

static const char LEGEND[] =
    "Each column is the change in a time. jacobi: order 64 on 16 nodes. linpack: order 500 on 16.\n"
    "loop: compiled code on an irregular mesh. handler: a request and its reply over 3 hops.\n"
    "gdsum: 1000 doubles on 32 nodes. None uses a host, files, single precision or LAPACK's\n"
    "drivers, so those keys show no change.";

typedef struct {
    size_t key;
    char *value; /* null for the machine as it is */
    lab_job *runs[WORKLOAD_COUNT];
} trial;

static void start(trial *self, lab_jobs *jobs)
{
    for (size_t w = 0; w < WORKLOAD_COUNT; w++) {
        self->runs[w] = lab_jobs_add_run(jobs, (lab_run){.nodes = WORKLOADS[w].nodes});
        if (self->value) {
            lab_job_set(self->runs[w], "%s=%s", hc_profile_key(self->key), self->value);
        }
        lab_job_words(self->runs[w], "%s", WORKLOADS[w].run);
    }
}

static double time_of(const trial *self, size_t w)
{
    lab_job_require(self->runs[w]);
    if (!WORKLOADS[w].line) {
        return self->runs[w]->result.seconds;
    }
    double value = cal_measure_line(self->runs[w]->out, WORKLOADS[w].line);
    return WORKLOADS[w].is_rate ? 1 / value : value;
}

/* Change 0 halves a key's value, or makes it "no"; change 1 doubles it, or makes it "yes". A list
 * has its first value changed. Null if the new value is not allowed, or makes no other machine. */
static char *try_change(const lab_options *options, size_t key, int which)
{
    hc_profile *profile = lab_options_load(options, options->machine);
    char before[sizeof(hc_machine)];
    memcpy(before, hc_profile_machine(profile), sizeof before);
    const char *present = hc_profile_value(profile, key);
    char *unit;
    double number = strtod(present, &unit);
    char *value = unit == present ? hc_format("%s", which ? "yes" : "no")
                                  : hc_format("%.10g%s", number * (which ? 2 : 0.5), unit);
    char *assignment = hc_format("%s=%s", hc_profile_key(key), value);
    hc_error error;
    if (!hc_profile_set(profile, assignment, &error) || !hc_profile_check(profile, &error) ||
        memcmp(before, (const char *)hc_profile_machine(profile), sizeof before) == 0) {
        free(value);
        value = NULL;
    }
    free(assignment);
    hc_profile_destroy(profile);
    return value;
}

static size_t plan(const lab_options *options, const char *word, trial *trials)
{
    size_t count = 0;
    for (size_t key = 0; key < hc_profile_key_count(); key++) {
        bool chosen = strcmp(hc_profile_standing(options->profile, key), "estimated") == 0 &&
                      strcasestr(hc_profile_key(key), word);
        for (int which = 0; chosen && which < CHANGES_PER_KEY; which++) {
            trials[count] = (trial){.key = key, .value = try_change(options, key, which)};
            count += trials[count].value != NULL;
        }
    }
    if (count == 0) {
        lab_refuse("%s has no estimated value to vary with '%s' in its key", options->machine,
                   word);
    }
    return count;
}

static lab_table *tabulate(const lab_options *options, const trial *unchanged, const trial *trials,
                           size_t count)
{
    lab_table *table = lab_table_create((lab_column[]){
        {"key", NULL, LAB_TEXT}, {"from", NULL, LAB_TEXT}, {"to", NULL, LAB_TEXT}, {0}});
    for (size_t w = 0; w < WORKLOAD_COUNT; w++) {
        char *name = hc_format("%s_percent", WORKLOADS[w].name);
        lab_table_column(table, (lab_column){name, WORKLOADS[w].name, LAB_PERCENT});
        free(name);
    }
    for (const trial *row = trials; row < trials + count; row++) {
        const char *present = hc_profile_value(options->profile, row->key);
        lab_table_text(table, "%s", hc_profile_key(row->key));
        lab_table_text(table, "%s", present);
        lab_table_text(table, "%s", row->value);
        for (size_t w = 0; w < WORKLOAD_COUNT; w++) {
            lab_table_number(table, 100 * (time_of(row, w) / time_of(unchanged, w) - 1));
        }
    }
    return table;
}

static void answer(lab_page *page, const lab_table *table)
{
    lab_page_answer(page, "%zu changes were tried, one at a time.", lab_table_rows(table));
    for (size_t w = 0; w < WORKLOAD_COUNT; w++) {
        char *column = hc_format("%s_percent", WORKLOADS[w].name);
        size_t most = 0;
        for (size_t row = 0; row < lab_table_rows(table); row++) {
            if (fabs(lab_table_value(table, row, column)) >
                fabs(lab_table_value(table, most, column))) {
                most = row;
            }
        }
        double change = lab_table_value(table, most, column);
        lab_page_answer(
            page, change == 0 ? "%s moves with none." : "%s moves most with %s = %s: by %+.1f%%.",
            WORKLOADS[w].name, lab_table_cell(table, most, "key"),
            lab_table_cell(table, most, "to"), change);
        free(column);
    }
}

void lab_sensitivity(const lab_options *options, const char *word)
{
    trial *trials = hc_allocate(CHANGES_PER_KEY * hc_profile_key_count(), sizeof *trials);
    size_t count = plan(options, word, trials);
    lab_jobs *jobs = lab_jobs_create(options);
    trial unchanged = {0};
    start(&unchanged, jobs);
    for (size_t i = 0; i < count; i++) {
        start(&trials[i], jobs);
    }
    lab_jobs_run(jobs, "sensitivity");

    lab_table *table = tabulate(options, &unchanged, trials, count);
    lab_table_print(table, options->csv);
    if (!options->csv) {
        printf("\n%s\n", LEGEND);
    }
    lab_page *page = lab_page_create(options, "How far results move with each estimate");
    answer(page, table);
    lab_page_text(page, "%s", LEGEND);
    lab_page_terms(page, table,
                   (lab_term[]){{"key", "The estimate that is changed."},
                                {"from", "Its value in the profile."},
                                {"to", "The value that is tried."},
                                {0}});
    lab_page_table(page, "sensitivity", table);
    lab_page_finish(page);
}
