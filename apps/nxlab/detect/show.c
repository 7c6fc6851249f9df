#include "apps/nxlab/detect/show.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/text.h"
#include "hypercube/profile/spread.h"

#define BAHI "Bahi, Contassot-Vivier, Couturier and Vernier 2005"
#define SZYMANSKI "Szymanski, Shi and Prywes 1985"

static const struct {
    const char *name;
    const char *does;
    const char *source;
} PROTOCOLS[] = {
    {"practical", "Elects a leader along a tree, which waits for cancellations and then tells all.",
     BAHI},
    {"theoretical", "The same election, with no cancellation and no wait.", BAHI},
    {"centralized",
     "Each node reports its changes straight to node 0, which waits and then tells all.", BAHI},
    {"forwarded", "The same reports, passed along the tree.", BAHI},
    {"synchronous", "A gdhigh in every iteration.", "Ours, as a baseline"},
    {"window",
     "Tokens tell every node of one step at which all had converged, so all stop together.",
     "Ours, after " SZYMANSKI},
    {"published", "The tokens' rule as it was published, which a relapse can defeat.", SZYMANSKI},
};

static const lab_term TERMS[] = {
    {"protocol", "What stops the iteration. It leads to its description and source."},
    {"quiet", "Iterations in a row under the tolerance that make a node converged."},
    {"wait", "How long a stop is held back, for a relapse to be heard of."},
    {"runs", "Each has its own seed."},
    {"false", "Stops that came before all had converged, in all the runs."},
    {"delay", "The mean for the other stops, from convergence to the last node's stop."},
    {"messages", "In a mean run."},
    {"residual", "The mean final residual, with every node's last values."},
    {"worst", "The largest such residual."},
    {"time", "The mean virtual time of a run."},
    {"hung", "Runs in which some nodes stopped, and others waited for them for ever."},
    {"steps", "The delay, in iterations."},
    {"worst error", "The largest error in any run that ended."},
    {0}};

void lab_detect_add_protocol(lab_table *table, const char *protocol)
{
    lab_table_text(table, "%s", protocol);
    lab_table_link(table, "#protocol-%s", protocol);
}

static double count_of(const lab_table *table, size_t row, const char *column)
{
    return lab_table_has(table, column) ? lab_table_value(table, row, column) : 0;
}

static void answer(lab_page *page, const lab_table *table, char *const *names)
{
    size_t rows = lab_table_rows(table);
    double *delays = hc_allocate(rows, sizeof *delays);
    size_t sound = 0;
    size_t quickest = rows;
    char *failures = NULL;
    for (size_t row = 0; row < rows; row++) {
        double wrong = count_of(table, row, "false_detections");
        double hung = count_of(table, row, "hung");
        delays[row] = wrong + hung > 0 ? NAN : lab_table_value(table, row, "mean_delay_seconds");
        if (wrong + hung > 0) {
            lab_append(&failures, "%s%s (", failures ? "; " : "", names[row]);
            lab_append(&failures, wrong > 0 ? "%.0f false%s" : "", wrong, hung > 0 ? ", " : "");
            lab_append(&failures, hung > 0 ? "%.0f hung)" : ")", hung);
        } else if (sound++ == 0 || delays[row] < delays[quickest]) {
            quickest = row;
        }
    }
    lab_page_answer(page, "%zu of %zu detectors stopped rightly in all their %.0f runs.", sound,
                    rows, lab_table_value(table, 0, "runs"));
    bool has_rules = lab_table_has(table, "hung");
    if (failures) {
        lab_page_answer(page, "These did not: %s.", failures);
    }
    lab_page_cite(page, has_rules ? "hung" : "false-detections");
    if (sound) {
        lab_page_answer(
            page,
            "Of those that did, the quickest is %s, with a mean delay of %s. Their median is %s.",
            names[quickest], lab_seconds_text(delays[quickest]),
            lab_seconds_text(hc_spread_quantile(delays, (int32_t)rows, 0.5)));
    }
    if (sound && !has_rules) {
        lab_page_cite(page, "delay");
    }
    free(failures);
    free(delays);
}

static bool has_protocol(const lab_table *table, const char *name)
{
    bool found = false;
    for (size_t row = 0; row < lab_table_rows(table); row++) {
        found |= lab_table_says(table, row, "protocol", name);
    }
    return found;
}

void lab_detect_show(lab_page *page, const lab_table *table, char *const *names)
{
    answer(page, table, names);
    lab_page_heading(page, "Results");
    lab_page_terms(page, table, TERMS);
    lab_page_table(page, "detectors", table);
    lab_page_heading(page, "The protocols");
    lab_table *protocols = lab_table_create((lab_column[]){{NULL, "protocol", LAB_TEXT},
                                                           {NULL, "what it does", LAB_TEXT},
                                                           {NULL, "source", LAB_TEXT},
                                                           {0}});
    for (size_t i = 0; i < sizeof PROTOCOLS / sizeof *PROTOCOLS; i++) {
        if (has_protocol(table, PROTOCOLS[i].name)) {
            lab_table_text(protocols, "%s", PROTOCOLS[i].name);
            lab_table_anchor(protocols, "protocol-%s", PROTOCOLS[i].name);
            lab_table_text(protocols, "%s", PROTOCOLS[i].does);
            lab_table_text(protocols, "%s", PROTOCOLS[i].source);
        }
    }
    lab_page_table(page, NULL, protocols);
    lab_page_heading(page, "Figures");
}
