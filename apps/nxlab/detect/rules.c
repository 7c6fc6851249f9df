/* nxlab detect coupled: a row for each of the tokens' rules. */
#include <math.h>
#include <stdlib.h>

#include "apps/nxlab/detect/plan.h"
#include "apps/nxlab/detect/show.h"
#include "detect/detect_tokens.h"
#include "hypercube/support/memory.h"

/* All but `hung` are over the runs that ended. */
typedef struct {
    double hung;
    double false_detections;
    double total_delay_seconds;
    double total_delay_steps;
    double total_messages;
    double worst_error;
} outcome;

static void count_run(outcome *self, const lab_job *run)
{
    if (run->status == HC_STATUS_DEADLOCK) {
        self->hung++;
        return;
    }
    lab_job_require(run);
    double steps = lab_job_figure(run, "all_stopped") - lab_job_figure(run, "all_converged");
    if (steps < 0) {
        self->false_detections++;
    } else {
        self->total_delay_steps += steps;
        self->total_delay_seconds += lab_job_figure(run, "delay");
    }
    self->total_messages += lab_job_figure(run, "messages_sent");
    self->worst_error = fmax(self->worst_error, lab_job_figure(run, "largest_error"));
}

static outcome measure(const lab_detect_plan *plan, const char *rule)
{
    lab_jobs *jobs = lab_jobs_create(&plan->options);
    lab_job **runs = lab_detect_plan_run(plan, jobs, rule, hc_format("--rule %s", rule));
    outcome result = {.worst_error = NAN};
    for (int64_t i = 0; i < plan->runs; i++) {
        count_run(&result, runs[i]);
    }
    free(runs);
    lab_jobs_destroy(jobs);
    return result;
}

/* A mean of no runs is not a number, and leaves its cell empty. */
static void add_row(lab_table *table, const char *rule, double runs, const outcome *result)
{
    double ended = runs - result->hung;
    double sound = ended - result->false_detections;
    lab_detect_add_protocol(table, rule);
    LAB_NUMBERS(table, runs, result->false_detections, result->total_delay_seconds / sound,
                result->total_messages / ended, result->hung, result->total_delay_steps / sound,
                result->worst_error);
}

void lab_compare_rules(const lab_detect_plan *plan)
{
    static const char key[] =
        "A run hangs if some nodes stop and others wait for them. The other figures are\n"
        "of the runs that ended. The delay runs from the first step with all converged.\n"
        "Messages are the solver's own: the tokens add none.";
    lab_table *table = lab_table_create((lab_column[]){{"protocol", NULL, LAB_TEXT},
                                                       {"runs", NULL, LAB_COUNT},
                                                       {"false_detections", "false", LAB_COUNT},
                                                       {"mean_delay_seconds", "delay", LAB_SECONDS},
                                                       {"messages", NULL, LAB_REAL},
                                                       {"hung", NULL, LAB_COUNT},
                                                       {"mean_delay_steps", "steps", LAB_REAL},
                                                       {"worst_error", "worst error", LAB_REAL},
                                                       {0}});
    lab_figure *figure = lab_figure_create("hung", "Runs that hung", (lab_axis){"rule", LAB_NAMES},
                                           (lab_axis){"share of the runs (%)", LAB_FROM_ZERO});
    lab_figure_series(figure, LAB_BARS, "%s", "");
    char *names[DETECT_PROTOCOLS];
    for (int rule = 0; detect_rule_names[rule]; rule++) {
        if (plan->protocols[rule]) {
            outcome result = measure(plan, detect_rule_names[rule]);
            names[lab_table_rows(table)] = hc_format("%s", detect_rule_names[rule]);
            add_row(table, detect_rule_names[rule], (double)plan->runs, &result);
            lab_figure_bar(figure, detect_rule_names[rule], 100 * result.hung / (double)plan->runs);
        }
    }
    lab_page *page =
        lab_detect_plan_report(plan, "Termination tokens against the truth", table, names, key);
    lab_page_figure(page, figure, "Some nodes stopped, and their successors waited for ever.");
    lab_page_finish(page);
}
