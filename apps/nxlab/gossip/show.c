#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/draws.h"
#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/gossip/figures.h"
#include "apps/nxlab/gossip/ranking.h"
#include "apps/nxlab/gossip/trial.h"

/* The note is there twice: CSV has it where it always was, and people see it last. */
static const lab_column COLUMNS[] = {
    {"strategy", NULL, LAB_TEXT},
    {"nodes", NULL, LAB_COUNT},
    {"bytes", NULL, LAB_BYTES},
    {"seconds", "time", LAB_SECONDS},
    {"bound_seconds", "", LAB_SECONDS},
    {"over_bound", "x bound", LAB_RATIO},
    {"channel_wait_seconds", "", LAB_SECONDS},
    {"messages", "", LAB_COUNT},
    {"bound_one_port_seconds", "", LAB_SECONDS},
    {"bound_all_ports_seconds", "", LAB_SECONDS},
    {"winner", "", LAB_TEXT},
    {"status", "", LAB_TEXT},
    {"note", "", LAB_TEXT},
    {"lead_percent", "", LAB_PERCENT},
    {"startup_seconds", "start-up", LAB_SECONDS},
    {"transfer_seconds", "transfer", LAB_SECONDS},
    {"blocked_seconds", "blocked", LAB_SECONDS},
    {"work_seconds", "work", LAB_SECONDS},
    {"runner_up", "", LAB_TEXT},
    {NULL, "note", LAB_TEXT},
    {0},
};

/* On the nominal machine, or else in the first draw that had one; or null. */
static const char *failure_of(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                              size_t strategy)
{
    for (size_t draw = 0; draw < lab_gossip_draw_count(self); draw++) {
        const lab_gossip_result *result =
            &lab_gossip_in_draw(self, problem, draw)->results[strategy];
        if (result->failed) {
            return hc_format("in draw %s: %s", hc_draw_text(self->draws[draw].options.draw),
                             result->trouble);
        }
    }
    return problem->results[strategy].failed ? problem->results[strategy].trouble : NULL;
}

static const char *verdict(const lab_gossip_comparison *self, const lab_gossip_case *problem)
{
    int winner = lab_gossip_winner(self, problem);
    int second = lab_gossip_best_but(self, problem, winner);
    int reason = lab_gossip_reason(self, problem);
    double lead = lab_gossip_lead(self, problem, winner);
    bool is_decided = lab_gossip_is_decided(self, problem);
    char *text = hc_format("%s", is_decided ? "" : LAB_UNDECIDED "; ");
    if (second < 0) {
        lab_append(&text, "wins");
    } else if (lead < LAB_GOSSIP_TIE_PERCENT) {
        lab_append(&text, "ties with %s (%.1f%%)", self->strategies[second].name, lead);
    } else {
        lab_append(&text, "%s by %.1f%% from %s%s%s", is_decided ? "wins" : "leads", lead,
                   self->strategies[second].name, reason < 0 ? "" : ": less ",
                   reason < 0 ? "" : lab_gossip_part_names[reason]);
    }
    return text;
}

static const char *note_on(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                           size_t strategy)
{
    const lab_gossip_result *result = &problem->results[strategy];
    const char *failure = failure_of(self, problem, strategy);
    if (failure || result->trouble) {
        return failure ? failure : result->trouble;
    }
    if (lab_gossip_is_auto(&self->strategies[strategy])) {
        return hc_format("chose %s, in %s", result->chosen,
                         lab_seconds_text(result->planning_seconds));
    }
    return lab_gossip_winner(self, problem) == (int)strategy ? verdict(self, problem)
           : isnan(result->parts[LAB_WORK])                  ? "too many messages to split"
           : lab_gossip_lead(self, problem, (int)strategy) > -LAB_GOSSIP_TIE_PERCENT ? "ties"
                                                                                     : "";
}

static void add_row(lab_table *table, const lab_gossip_comparison *self,
                    const lab_gossip_case *problem, size_t strategy, const double bounds[2])
{
    const lab_gossip_result *result = &problem->results[strategy];
    double bound = bounds[hc_profile_machine(self->options.profile)->all_ports];
    int second = lab_gossip_best_but(self, problem, lab_gossip_winner(self, problem));
    const char *note = note_on(self, problem, strategy);
    lab_table_text(table, "%s", self->strategies[strategy].name);
    LAB_NUMBERS(table, (double)problem->load.nodes, (double)problem->bytes, result->seconds, bound,
                result->seconds / bound, result->channel_wait_seconds, result->messages,
                bounds[false], bounds[true]);
    lab_table_text(table, "%s", lab_gossip_winner_name(self, problem));
    lab_table_text(table, "%s",
                   failure_of(self, problem, strategy) ? "failed"
                   : result->trouble                   ? "skipped"
                                                       : "ok");
    lab_table_text(table, "%s", note);
    LAB_NUMBERS(table, lab_gossip_lead(self, problem, (int)strategy), result->parts[LAB_STARTUP],
                result->parts[LAB_TRANSFER], result->parts[LAB_BLOCKED], result->parts[LAB_WORK]);
    lab_table_text(table, "%s", second < 0 ? "" : self->strategies[second].name);
    lab_table_text(table, "%s", note);
}

/* The draws' tables keep the nominal order. */
static void add_ranking(lab_table **tables, lab_table *shares, const lab_gossip_comparison *self,
                        const lab_gossip_case *problem)
{
    const double bounds[] = {lab_gossip_bound_with(self, problem, false),
                             lab_gossip_bound_with(self, problem, true)};
    size_t order[LAB_GOSSIP_MAX_STRATEGIES];
    lab_gossip_order(self, problem, order);
    for (size_t i = 0; i < self->strategy_count; i++) {
        add_row(tables[0], self, problem, order[i], bounds);
        for (size_t draw = 0; draw < lab_gossip_draw_count(self); draw++) {
            lab_table_number(tables[draw + 1],
                             lab_gossip_in_draw(self, problem, draw)->results[order[i]].seconds);
        }
        double share = (double)lab_gossip_draws_won(self, problem, (int)order[i]) /
                       (double)lab_gossip_draw_count(self);
        LAB_NUMBERS(shares, share, share > 0 ? 100 * share : NAN);
    }
}

static lab_table *ranking(const lab_gossip_comparison *self, char **causes)
{
    lab_table **tables = hc_allocate(lab_gossip_draw_count(self) + 1, sizeof *tables);
    for (size_t i = 0; i <= lab_gossip_draw_count(self); i++) {
        tables[i] = lab_table_create(i ? (lab_column[]){{.name = "seconds"}, {0}} : COLUMNS);
    }
    lab_table *shares = lab_table_create(
        (lab_column[]){{"win_share", "", LAB_RATIO}, {NULL, "draws won", LAB_PERCENT}, {0}});
    for (size_t i = 0; i < self->case_count; i++) {
        add_ranking(tables, shares, self, &self->cases[i]);
    }
    lab_draws_add_interval(&self->options, tables, "seconds", "interval");
    if (lab_gossip_draw_count(self)) {
        lab_table_join(tables[0], shares, NULL, NULL);
    }
    *causes = lab_draws_add_causes(&self->options, tables, "seconds", "");
    return tables[0];
}

static void print_winners(const lab_gossip_comparison *self)
{
    lab_table *table = lab_table_create((lab_column[]){{"bytes", NULL, LAB_BYTES}, {0}});
    for (size_t n = 0; n < self->nodes.count; n++) {
        char *heading = hc_format("%" PRId64 "%s", self->nodes.values[n], n ? "" : " nodes");
        lab_table_column(table, (lab_column){.name = heading});
    }
    for (size_t b = 0; b < self->bytes.count; b++) {
        lab_table_number(table, (double)self->bytes.values[b]);
        for (size_t n = 0; n < self->nodes.count; n++) {
            const lab_gossip_case *it = &self->cases[n * self->bytes.count + b];
            double lead = lab_gossip_lead(self, it, lab_gossip_winner(self, it));
            lab_table_text(table, "%s%s", lab_gossip_winner_name(self, it),
                           isnan(lead) || !lab_gossip_is_decided(self, it) ? ""
                           : lead < LAB_GOSSIP_TIE_PERCENT                 ? " ="
                                                           : hc_format(" %.0f%%", lead));
        }
    }
    printf("Winners, and their lead; = is a tie, within %g%%\n", LAB_GOSSIP_TIE_PERCENT);
    lab_table_print(table, false);
}

/* The last lines on the screen say what a long table may have scrolled away. */
static void print_findings(const lab_gossip_comparison *self, size_t strategy)
{
    size_t failures = 0;
    size_t timed = 0;
    size_t wins = 0;
    double worst = 0;
    for (const lab_gossip_case *it = self->cases; it < self->cases + self->case_count; it++) {
        failures += failure_of(self, it, strategy) != NULL;
        if (!it->results[strategy].trouble) {
            double best = it->results[lab_gossip_winner(self, it)].seconds;
            worst = fmax(worst, it->results[strategy].seconds / best - 1);
            wins += it->results[strategy].seconds <= best * (1 + LAB_GOSSIP_TIE_PERCENT / 100);
            timed++;
        }
    }
    const char *name = self->strategies[strategy].name;
    if (failures > 0) {
        printf("%s failed in %zu of %zu cases.\n", name, failures, self->case_count);
    } else if (timed > 0 && (lab_gossip_is_auto(&self->strategies[strategy]) ||
                             self->strategies[strategy].strict)) {
        printf("%s wins or ties %zu of %zu cases%s, and at worst is %.1f%% behind.\n", name, wins,
               timed, lab_gossip_draw_count(self) ? " on the nominal machine" : "", 100 * worst);
    }
}

static void print_for_people(const lab_gossip_comparison *self, const lab_table *table)
{
    size_t cases_in_table = self->strategy_count == 1 ? self->case_count : 1;
    for (size_t i = 0; i < self->case_count; i += cases_in_table) {
        printf("%s", i ? "\n" : "");
        lab_table_print(
            lab_table_part(table, i * self->strategy_count, cases_in_table * self->strategy_count),
            false);
    }
    if (self->case_count == 1 || self->strategy_count == 1) {
        return;
    }
    putchar('\n');
    print_winners(self);
    for (size_t s = 0; s < self->strategy_count; s++) {
        print_findings(self, s);
    }
}

static int ascending(const void *one, const void *other)
{
    return (*(const double *)one > *(const double *)other) -
           (*(const double *)one < *(const double *)other);
}

/* The search's strategy is the last. */
static void report_search(const lab_gossip_comparison *self, lab_page *page, const char *file)
{
    double *ratios = hc_allocate(self->case_count, sizeof *ratios);
    size_t count = 0;
    for (const lab_gossip_case *it = self->cases; it < self->cases + self->case_count; it++) {
        ratios[count] =
            it->results[self->strategy_count - 1].seconds / lab_gossip_bound_of(self, it);
        count += isfinite(ratios[count]) ? 1 : 0;
    }
    qsort(ratios, count, sizeof *ratios, ascending);
    char *text =
        hc_format("Wrote %s, compiled it, and ran and checked it as any other file.", file);
    if (count == 1) {
        lab_append(&text, " It takes %.2f times the lower bound.", *ratios);
    } else if (count > 1) {
        lab_append(&text, " It takes a median of %.2f times the lower bound, and at worst %.2f.",
                   (ratios[(count - 1) / 2] + ratios[count / 2]) / 2, ratios[count - 1]);
    }
    lab_page_say(&self->options, page, "%s", text);
    free(ratios);
}

static const char *work_text(const lab_gossip_comparison *self)
{
    return self->work_file            ? hc_format("that of %s", self->work_file)
           : self->flops_per_byte > 0 ? hc_format("%g flops", self->flops_per_byte)
                                      : hc_format("%g s", self->work_per_byte);
}

static lab_page *begin_page(const lab_gossip_comparison *self, const lab_table *table)
{
    const lab_gossip_operation *operation = self->operation;
    lab_page *page = lab_page_create(&self->options, hc_format("%s strategies", operation->title));
    lab_page_text(page, "%s%s Work on each byte: %s.", operation->task,
                  operation->kind == LAB_GOSSIP ? hc_format(" Pieces: %s.", self->pieces) : "",
                  work_text(self));
    if (self->case_count > 1) {
        lab_gossip_draw_map(self, page);
    }
    lab_table *legend =
        lab_table_create((lab_column[]){{.name = "strategy"}, {.name = "what it does"}, {0}});
    for (const lab_gossip_strategy *it = self->strategies;
         it < self->strategies + self->strategy_count; it++) {
        if (it == self->strategies || it->summary != it[-1].summary) {
            lab_table_text(legend, "%.*s", (int)strcspn(it->name, ":"), it->name);
            lab_table_text(legend, "%s", it->summary);
        }
    }
    lab_page_table(page, NULL, legend);
    lab_page_heading(page, "Every run");
    (self->case_count <= 8 ? lab_page_table : lab_page_data)(page, operation->name, table);
    lab_gossip_draw_all(self, page);
    return page;
}

void lab_gossip_show(const lab_gossip_comparison *self, const char *found)
{
    char *causes;
    lab_table *table = ranking(self, &causes);
    if (self->options.csv) {
        lab_table_print(table, true);
    } else {
        print_for_people(self, table);
    }
    lab_page *page = self->options.out ? begin_page(self, table) : NULL;
    if (found) {
        report_search(self, page, found);
    }
    lab_draws_explain(&self->options, page, causes);
    lab_page_finish(page);
}
