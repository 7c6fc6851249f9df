/* nxlab detect: a row for each protocol, count of quiet iterations and wait. */
#include <math.h>
#include <stdlib.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/detect/plan.h"
#include "apps/nxlab/detect/rules.h"
#include "apps/nxlab/detect/tally.h"
#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/page.h"
#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

typedef struct {
    detect_protocol protocol;
    int64_t quiet_iterations;
    double wait_seconds; /* NAN for a protocol that has no wait */
    lab_detect_tally tally;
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

static lab_job *add_run(lab_jobs *jobs, const lab_detect_plan *plan, const row *setting,
                        int64_t index)
{
    lab_job *job = lab_detect_plan_run(plan, jobs, index, "");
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
    setting->tally = lab_detect_tally_runs(runs, (size_t)plan->runs);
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
    if (plan->quiet_iterations.count > 1) {
        lab_append(&text, "%lld quiet%s", (long long)quiet_iterations,
                   plan->wait_count > 1 ? ", " : "");
    }
    if (plan->wait_count > 1) {
        lab_append(&text, "%s%s", *wait ? "wait " : "never waits", wait);
    }
    free(wait);
    return text;
}

static double false_detections(const lab_detect_tally *tally)
{
    return tally->false_detections;
}

static double delay_milliseconds(const lab_detect_tally *tally)
{
    return 1e3 * tally->delay_seconds;
}

static double worst_residual(const lab_detect_tally *tally)
{
    return tally->worst_residual;
}

static const struct {
    const char *name, *title, *axis, *caption;
    double (*height)(const lab_detect_tally *tally);
} FIGURES[] = {
    {"false-detections", "False detections", "count, in all runs",
     "Stops before any instant at which every node was quiet.", false_detections},
    {"delay", "Delay after convergence", "mean delay (ms)",
     "From when all nodes last became quiet to the last node's stop.", delay_milliseconds},
    {"residual", "Final global residual", "worst of all runs",
     "With every node's last values. All can be quiet at one instant and yet far from the answer.",
     worst_residual},
};

/* A sweep has a group of bars for each setting. Otherwise the protocols are the axis. */
static void draw(lab_page *page, const lab_detect_plan *plan, const row *rows, size_t count)
{
    bool swept = plan->quiet_iterations.count > 1 || plan->wait_count > 1;
    for (size_t f = 0; f < sizeof FIGURES / sizeof *FIGURES; f++) {
        lab_figure *figure =
            lab_figure_create(FIGURES[f].name, FIGURES[f].title,
                              (lab_axis){swept ? "setting" : "protocol", LAB_NAMES},
                              (lab_axis){FIGURES[f].axis, LAB_FROM_ZERO});
        for (const row *at = rows; at < rows + count; at++) {
            const char *protocol = detect_protocol_names[at->protocol];
            if (at == rows || (swept && at->protocol != at[-1].protocol)) {
                lab_figure_series(figure, LAB_BARS, "%s", swept ? protocol : "");
            }
            char *setting = setting_text(plan, at->quiet_iterations, at->wait_seconds);
            lab_figure_bar(figure, swept ? setting : protocol, FIGURES[f].height(&at->tally));
            free(setting);
        }
        lab_page_figure(page, figure, "%s", FIGURES[f].caption);
    }
}

static void report(const lab_detect_plan *plan, const row *rows, size_t count)
{
    static const char key[] =
        "A detection is false if all nodes had never been quiet at once. The delay runs\n"
        "from that instant to the last stop. Messages are the detector's, in a mean run.\n"
        "No fault touches the synchronous detector's, which are inside gdhigh.";
    lab_table *table = tabulate(rows, count);
    lab_page *page =
        lab_detect_plan_report(plan, "Convergence detectors against the truth", table, key);
    draw(page, plan, rows, count);
    lab_page_finish(page);
    lab_table_destroy(table);
}

static void compare_detectors(const lab_detect_plan *plan)
{
    row *rows = hc_allocate(DETECT_PROTOCOLS * plan->quiet_iterations.count * plan->wait_count,
                            sizeof *rows);
    size_t count = list_rows(plan, rows);
    for (size_t i = 0; i < count; i++) {
        measure(plan, &rows[i]);
    }
    report(plan, rows, count);
    free(rows);
}

int lab_detect(int argc, char **argv)
{
    lab_detect_plan plan;
    lab_detect_plan_read(&plan, argc, argv);
    if (plan.lock_step) {
        lab_compare_rules(&plan);
    } else {
        compare_detectors(&plan);
    }
    lab_detect_plan_release(&plan);
    return 0;
}
