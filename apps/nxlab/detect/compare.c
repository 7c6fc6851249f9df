/* nxlab detect: a row for each protocol, count of quiet iterations and wait. */
#include <math.h>
#include <stdlib.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/detect/plan.h"
#include "apps/nxlab/detect/show.h"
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

static const char *wait_text(double seconds)
{
    return isnan(seconds) ? "" : seconds < 0 ? "auto" : lab_seconds_text(seconds);
}

static void measure(const lab_detect_plan *plan, row *setting)
{
    const char *protocol = detect_protocol_names[setting->protocol];
    bool given = setting->wait_seconds >= 0;
    char *words = hc_format("--detector %s --quiet-iterations %lld %s %.12g", protocol,
                            (long long)setting->quiet_iterations, given ? "--wait" : "--delay",
                            given ? setting->wait_seconds : plan->delay_seconds);
    lab_jobs *jobs = lab_jobs_create(&plan->options);
    lab_job **runs = lab_detect_plan_run(plan, jobs, protocol, words);
    setting->tally = lab_detect_tally_runs(runs, (size_t)plan->runs);
    free(runs);
    lab_jobs_destroy(jobs);
}

static size_t list_rows(const lab_detect_plan *plan, row *rows)
{
    size_t count = 0;
    for (detect_protocol protocol = 0; protocol < DETECT_PROTOCOLS; protocol++) {
        bool has_wait = protocol != DETECT_THEORETICAL && protocol != DETECT_SYNCHRONOUS;
        for (size_t q = 0; plan->protocols[protocol] && q < plan->quiet_iterations.count; q++) {
            for (size_t w = 0; w < (has_wait ? plan->wait_count : 1); w++) {
                rows[count++] = (row){.protocol = protocol,
                                      .quiet_iterations = plan->quiet_iterations.values[q],
                                      .wait_seconds = has_wait ? plan->waits[w] : NAN};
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
        lab_detect_add_protocol(table, detect_protocol_names[at->protocol]);
        lab_table_number(table, (double)at->quiet_iterations);
        lab_table_text(table, "%s", wait_text(at->wait_seconds));
        LAB_NUMBERS(table, at->tally.runs, at->tally.false_detections, at->tally.delay_seconds,
                    at->tally.messages, at->tally.residual, at->tally.worst_residual,
                    at->tally.seconds, (double)at->quiet_iterations);
        if (at->wait_seconds < 0) {
            lab_table_text(table, "auto");
        } else {
            lab_table_number(table, at->wait_seconds);
        }
    }
    return table;
}

/* The settings that are swept, which tell a row from its protocol's others. */
static char *setting_text(const lab_detect_plan *plan, const row *setting)
{
    const char *wait = wait_text(setting->wait_seconds);
    char *text = NULL;
    if (plan->quiet_iterations.count > 1) {
        lab_append(&text, "%lld quiet%s", (long long)setting->quiet_iterations,
                   plan->wait_count > 1 ? ", " : "");
    }
    if (plan->wait_count > 1) {
        lab_append(&text, "%s%s", *wait ? "wait " : "never waits", wait);
    }
    return text;
}

/* In the order of the heights in draw(). */
static const struct {
    const char *name, *title, *axis, *caption;
} FIGURES[] = {
    {"false-detections", "False detections", "count, in all runs",
     "Stops before any instant at which every node was quiet."},
    {"delay", "Delay after convergence", "mean delay (ms)",
     "From when all nodes last became quiet to the last node's stop."},
    {"residual", "Final global residual", "worst of all runs",
     "With every node's last values. All can be quiet at one instant and yet far from the answer."},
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
            const double heights[] = {at->tally.false_detections, 1e3 * at->tally.delay_seconds,
                                      at->tally.worst_residual};
            lab_figure_bar(figure, swept ? setting_text(plan, at) : protocol, heights[f]);
        }
        lab_page_figure(page, figure, "%s", FIGURES[f].caption);
    }
}

static void compare_detectors(const lab_detect_plan *plan)
{
    static const char key[] =
        "A detection is false if all nodes had never been quiet at once. The delay runs\n"
        "from that instant to the last stop. Messages are the detector's, in a mean run.\n"
        "No fault touches the synchronous detector's, which are inside gdhigh.";
    row *rows = hc_allocate(DETECT_PROTOCOLS * plan->quiet_iterations.count * plan->wait_count,
                            sizeof *rows);
    size_t count = list_rows(plan, rows);
    char **names = hc_allocate(count + 1, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        measure(plan, &rows[i]);
        char *setting = setting_text(plan, &rows[i]);
        names[i] = hc_format("%s%s%s", detect_protocol_names[rows[i].protocol], setting ? ", " : "",
                             setting ? setting : "");
        free(setting);
    }
    lab_page *page = lab_detect_plan_report(plan, "Convergence detectors against the truth",
                                            tabulate(rows, count), names, key);
    draw(page, plan, rows, count);
    lab_page_finish(page);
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
    return 0;
}
