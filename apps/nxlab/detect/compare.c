/* nxlab detect: a row for each protocol, count of quiet iterations and wait. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/detect/plan.h"
#include "apps/nxlab/detect/tally.h"
#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/page.h"
#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

typedef struct {
    detect_protocol protocol;
    int64_t quiet_iterations;
    double wait_seconds; /* NAN for a protocol that has no wait */
    lab_tally tally;
} row;

static bool has_wait(detect_protocol protocol)
{
    return protocol != DETECT_THEORETICAL && protocol != DETECT_SYNCHRONOUS;
}

static char *wait_text(double seconds)
{
    return seconds > 0 ? lab_seconds_text(seconds)
                       : hc_format("%s", isnan(seconds) ? ""
                                         : seconds < 0  ? "auto"
                                                        : "0");
}

static const char *program_name(const lab_detect_plan *plan)
{
    return plan->program ? plan->program[0] : "oscillate";
}

static lab_job *add_run(lab_jobs *jobs, const lab_detect_plan *plan, const row *setting,
                        int64_t index)
{
    long long seed = (plan->options.seed + index) % 2000000000;
    lab_job *job = lab_jobs_nxrun(jobs, NULL, plan->nodes);
    job->brief_stats = true;
    lab_job_words(job, "--seed %lld --faults", seed);
    lab_job_argument(job, "%s", plan->faults_path);
    lab_job_argument(job, "%s", program_name(plan));
    if (strcmp(program_name(plan), "oscillate") == 0) {
        lab_job_words(job, "--problem %lld", seed);
    }
    for (size_t i = 1; plan->program && plan->program[i]; i++) {
        lab_job_argument(job, "%s", plan->program[i]);
    }
    lab_job_words(job, "--detector %s --quiet-iterations %lld",
                  detect_protocol_names[setting->protocol], (long long)setting->quiet_iterations);
    if (setting->wait_seconds >= 0) {
        lab_job_words(job, "--wait %.12g", setting->wait_seconds);
    } else {
        lab_job_words(job, "--delay %.12g", plan->delay_seconds);
    }
    return job;
}

static void measure(const lab_detect_plan *plan, row *setting)
{
    lab_jobs *jobs = lab_jobs_create(&plan->options);
    lab_job **runs = hc_allocate((size_t)plan->runs, sizeof *runs);
    for (int64_t i = 0; i < plan->runs; i++) {
        runs[i] = add_run(jobs, plan, setting, i);
    }
    lab_jobs_run(jobs, detect_protocol_names[setting->protocol]);
    setting->tally = lab_tally_runs(runs, (size_t)plan->runs);
    free(runs);
    lab_jobs_destroy(jobs);
}

static size_t list_rows(const lab_detect_plan *plan, row *rows)
{
    size_t count = 0;
    for (detect_protocol protocol = 0; protocol < DETECT_PROTOCOLS; protocol++) {
        for (size_t q = 0; plan->protocols[protocol] && q < plan->quiet_iterations.count; q++) {
            for (size_t w = 0; w < (has_wait(protocol) ? plan->wait_count : 1); w++) {
                rows[count++] = (row){.protocol = protocol,
                                      .quiet_iterations = plan->quiet_iterations.values[q],
                                      .wait_seconds = has_wait(protocol) ? plan->waits[w] : NAN};
            }
        }
    }
    return count;
}

static lab_table *tabulate(const row *rows, size_t count)
{
    lab_table *table = lab_table_create((lab_column[]){{"protocol", NULL, LAB_TEXT},
                                                       {NULL, "quiet", LAB_COUNT},
                                                       {NULL, "wait", LAB_TEXT},
                                                       {"runs", NULL, LAB_COUNT},
                                                       {"false_detections", "false", LAB_COUNT},
                                                       {"mean_delay_seconds", "delay", LAB_SECONDS},
                                                       {"messages", NULL, LAB_REAL},
                                                       {"mean_residual", "residual", LAB_REAL},
                                                       {"worst_residual", "worst", LAB_REAL},
                                                       {"mean_seconds", "time", LAB_SECONDS},
                                                       {"quiet_iterations", "", LAB_COUNT},
                                                       {"wait_seconds", "", LAB_REAL},
                                                       {0}});
    for (const row *at = rows; at < rows + count; at++) {
        char *wait = wait_text(at->wait_seconds);
        lab_table_text(table, "%s", detect_protocol_names[at->protocol]);
        lab_table_number(table, (double)at->quiet_iterations);
        lab_table_text(table, "%s", wait);
        lab_table_number(table, at->tally.runs);
        lab_table_number(table, at->tally.false_detections);
        lab_table_number(table, at->tally.delay_seconds);
        lab_table_number(table, at->tally.messages);
        lab_table_number(table, at->tally.residual);
        lab_table_number(table, at->tally.worst_residual);
        lab_table_number(table, at->tally.seconds);
        lab_table_number(table, (double)at->quiet_iterations);
        if (at->wait_seconds < 0) {
            lab_table_text(table, "auto");
        } else {
            lab_table_number(table, at->wait_seconds);
        }
        free(wait);
    }
    return table;
}

/* The settings that are swept, which tell a row from its protocol's others. */
static char *setting_text(const lab_detect_plan *plan, int64_t quiet_iterations,
                          double wait_seconds)
{
    char *wait = wait_text(wait_seconds);
    char *text = NULL;
    if (plan->quiet_iterations.count > 1 || plan->wait_count == 1) {
        lab_append(&text, "%lld quiet%s", (long long)quiet_iterations,
                   plan->wait_count > 1 ? ", " : "");
    }
    if (plan->wait_count > 1) {
        lab_append(&text, "%s%s", *wait ? "wait " : "never waits", wait);
    }
    free(wait);
    return text;
}

static double false_detections(const lab_tally *tally)
{
    return tally->false_detections;
}

static double delay_milliseconds(const lab_tally *tally)
{
    return 1e3 * tally->delay_seconds;
}

static double worst_residual(const lab_tally *tally)
{
    return tally->worst_residual;
}

static const struct {
    const char *name, *title, *axis, *caption;
    double (*height)(const lab_tally *tally);
} FIGURES[] = {
    {"false-detections", "False detections", "count, in all runs",
     "Stops before any instant at which every node was quiet.", false_detections},
    {"delay", "Delay after convergence", "mean delay (ms)",
     "From when all nodes last became quiet to the last node's stop.", delay_milliseconds},
    {"residual", "Final global residual", "worst of all runs",
     "With every node's last values. All can be quiet at one instant and yet far from the answer.",
     worst_residual},
};

static void draw(lab_page *page, const lab_detect_plan *plan, const row *rows, size_t count)
{
    for (size_t f = 0; f < sizeof FIGURES / sizeof *FIGURES; f++) {
        lab_figure *figure =
            lab_figure_create(FIGURES[f].name, FIGURES[f].title, (lab_axis){"setting", LAB_NAMES},
                              (lab_axis){FIGURES[f].axis, LAB_FROM_ZERO});
        for (const row *at = rows; at < rows + count; at++) {
            if (at == rows || at->protocol != at[-1].protocol) {
                lab_figure_series(figure, LAB_BARS, "%s", detect_protocol_names[at->protocol]);
            }
            char *setting = setting_text(plan, at->quiet_iterations, at->wait_seconds);
            lab_figure_bar(figure, setting, FIGURES[f].height(&at->tally));
            free(setting);
        }
        lab_page_figure(page, figure, "%s", FIGURES[f].caption);
    }
}

static void report(const lab_detect_plan *plan, const row *rows, size_t count)
{
    char *summary = hc_format("%s on %lld node%s of %s.\nFaults: %s.", program_name(plan),
                              (long long)plan->nodes, plan->nodes == 1 ? "" : "s",
                              plan->options.machine, plan->faults_summary);
    static const char key[] =
        "A detection is false if all nodes had never been quiet at once. The delay runs\n"
        "from that instant to the last stop. Messages are the detector's, in a mean run.";
    lab_table *table = tabulate(rows, count);
    if (!plan->options.csv) {
        printf("%s\n\n", summary);
    }
    lab_table_print(table, plan->options.csv);
    if (!plan->options.csv) {
        printf("\n%s\n", key);
    }
    lab_page *page = lab_page_create(&plan->options, "Convergence detectors against the truth");
    lab_page_text(page, "%s %s", summary, key);
    lab_page_table(page, "detectors", table);
    draw(page, plan, rows, count);
    lab_page_finish(page);
    lab_table_destroy(table);
    free(summary);
}

int lab_detect(int argc, char **argv)
{
    lab_detect_plan plan;
    lab_detect_plan_read(&plan, argc, argv);
    row *rows =
        hc_allocate(DETECT_PROTOCOLS * plan.quiet_iterations.count * plan.wait_count, sizeof *rows);
    size_t count = list_rows(&plan, rows);
    for (size_t i = 0; i < count; i++) {
        measure(&plan, &rows[i]);
    }
    report(&plan, rows, count);
    free(rows);
    lab_detect_plan_release(&plan);
    return 0;
}
