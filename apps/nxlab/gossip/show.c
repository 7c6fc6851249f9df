#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "apps/nxlab/frame/draws.h"
#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/gossip/comparison.h"
#include "hypercube/support/memory.h"

static const lab_column COLUMNS[] = {
    {"strategy", NULL, LAB_TEXT},
    {"nodes", NULL, LAB_COUNT},
    {"bytes", NULL, LAB_BYTES},
    {"seconds", "time", LAB_SECONDS},
    {"bound_seconds", "", LAB_SECONDS},
    {"over_bound", "x bound", LAB_RATIO},
    {"channel_wait_seconds", "channel wait", LAB_SECONDS},
    {"messages", NULL, LAB_COUNT},
    {"bound_one_port_seconds", "", LAB_SECONDS},
    {"bound_all_ports_seconds", "", LAB_SECONDS},
    {"winner", "", LAB_TEXT},
    {"status", "", LAB_TEXT},
    {"note", NULL, LAB_TEXT},
    {0},
};

static lab_gossip_bound bound_with(const lab_gossip_comparison *self,
                                   const lab_gossip_case *problem, bool all_ports)
{
    if (isnan(problem->load.total_bytes)) {
        return (lab_gossip_bound){NAN, ""};
    }
    return lab_gossip_bound_of(hc_profile_machine(self->options.profile), all_ports, problem->load);
}

static lab_gossip_bound bound_of(const lab_gossip_comparison *self, const lab_gossip_case *problem)
{
    return bound_with(self, problem, hc_profile_machine(self->options.profile)->all_ports);
}

static bool is_auto(const lab_gossip_comparison *self, size_t strategy)
{
    return strcmp(self->strategies[strategy].name, "auto") == 0;
}

/* The fastest, or -1 if none has a time. `auto` only borrows another's, so it wins only alone. */
static int winner_of(const lab_gossip_comparison *self, const lab_gossip_case *problem)
{
    int best = -1;
    for (size_t s = 0; s < self->strategy_count; s++) {
        if (!problem->results[s].trouble &&
            (best < 0 || is_auto(self, (size_t)best) ||
             (!is_auto(self, s) && problem->results[s].seconds < problem->results[best].seconds))) {
            best = (int)s;
        }
    }
    return best;
}

/* A draw has no draws of its own. */
static size_t draw_count(const lab_gossip_comparison *self)
{
    return self->options.draw.number ? 0 : (size_t)self->options.draw.count;
}

static const lab_gossip_case *in_draw(const lab_gossip_comparison *self,
                                      const lab_gossip_case *problem, size_t draw)
{
    return &self->draws[draw].cases[problem - self->cases];
}

static size_t draws_won(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                        int strategy)
{
    size_t won = 0;
    for (size_t draw = 0; draw < draw_count(self); draw++) {
        won += winner_of(self, in_draw(self, problem, draw)) == strategy;
    }
    return won;
}

static bool is_decided(const lab_gossip_comparison *self, const lab_gossip_case *problem)
{
    return draws_won(self, problem, winner_of(self, problem)) == draw_count(self);
}

static const char *winner_name(const lab_gossip_comparison *self, const lab_gossip_case *problem)
{
    int winner = winner_of(self, problem);
    return !is_decided(self, problem) ? LAB_UNDECIDED
           : winner < 0               ? "none"
                                      : self->strategies[winner].name;
}

/* On the nominal machine, or else in the first draw that had one; or null. */
static const char *failure_of(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                              size_t strategy)
{
    for (size_t draw = 0; draw < draw_count(self); draw++) {
        const lab_gossip_result *result = &in_draw(self, problem, draw)->results[strategy];
        if (result->failed) {
            return hc_format("in draw %s: %s", hc_draw_text(self->draws[draw].options.draw),
                             result->trouble);
        }
    }
    return problem->results[strategy].failed ? problem->results[strategy].trouble : NULL;
}

static const char *note_on(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                           size_t strategy)
{
    const lab_gossip_result *result = &problem->results[strategy];
    const char *failure = failure_of(self, problem, strategy);
    if (failure || result->trouble) {
        return failure ? failure : result->trouble;
    }
    if (is_auto(self, strategy)) {
        return hc_format("chose %s", result->chosen);
    }
    bool wins = winner_of(self, problem) == (int)strategy;
    return wins ? hc_format("%s; bound by %s", is_decided(self, problem) ? "wins" : LAB_UNDECIDED,
                            bound_of(self, problem).cause)
                : "";
}

static void add_row(lab_table *table, const lab_gossip_comparison *self,
                    const lab_gossip_case *problem, size_t strategy)
{
    const lab_gossip_result *result = &problem->results[strategy];
    double bound = bound_of(self, problem).seconds;
    lab_table_text(table, "%s", self->strategies[strategy].name);
    LAB_NUMBERS(table, (double)problem->load.nodes, (double)problem->bytes, result->seconds, bound,
                result->seconds / bound, result->channel_wait_seconds, result->messages,
                bound_with(self, problem, false).seconds, bound_with(self, problem, true).seconds);
    lab_table_text(table, "%s", winner_name(self, problem));
    lab_table_text(table, "%s",
                   failure_of(self, problem, strategy) ? "failed"
                   : result->trouble                   ? "skipped"
                                                       : "ok");
    lab_table_text(table, "%s", note_on(self, problem, strategy));
}

/* Fastest first; those with no time last. The draws' tables keep that order. */
static void add_ranking(lab_table **tables, lab_table *shares, const lab_gossip_comparison *self,
                        const lab_gossip_case *problem)
{
    size_t order[LAB_GOSSIP_MAX_STRATEGIES] = {0};
    for (size_t s = 0; s < self->strategy_count; s++) {
        double seconds = problem->results[s].seconds;
        size_t place = s;
        for (; place > 0 && !isnan(seconds) &&
               !(problem->results[order[place - 1]].seconds <= seconds);
             place--) {
            order[place] = order[place - 1];
        }
        order[place] = s;
    }
    for (size_t i = 0; i < self->strategy_count; i++) {
        add_row(tables[0], self, problem, order[i]);
        for (size_t draw = 0; draw < draw_count(self); draw++) {
            lab_table_number(tables[draw + 1],
                             in_draw(self, problem, draw)->results[order[i]].seconds);
        }
        double share = (double)draws_won(self, problem, (int)order[i]) / (double)draw_count(self);
        LAB_NUMBERS(shares, share, share > 0 ? 100 * share : NAN);
    }
}

static lab_table *ranking(const lab_gossip_comparison *self, char **causes)
{
    lab_table **tables = hc_allocate(draw_count(self) + 1, sizeof *tables);
    for (size_t i = 0; i <= draw_count(self); i++) {
        tables[i] = lab_table_create(i ? (lab_column[]){{.name = "seconds"}, {0}} : COLUMNS);
    }
    lab_table *shares = lab_table_create(
        (lab_column[]){{"win_share", "", LAB_RATIO}, {NULL, "draws won", LAB_PERCENT}, {0}});
    for (size_t i = 0; i < self->case_count; i++) {
        add_ranking(tables, shares, self, &self->cases[i]);
    }
    lab_draws_add_interval(&self->options, tables, "seconds", "interval");
    if (draw_count(self)) {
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
            lab_table_text(table, "%s", winner_name(self, &self->cases[n * self->bytes.count + b]));
        }
    }
    puts("Winners");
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
            double best = it->results[winner_of(self, it)].seconds;
            worst = fmax(worst, it->results[strategy].seconds / best - 1);
            wins += it->results[strategy].seconds <= best;
            timed++;
        }
    }
    const char *name = self->strategies[strategy].name;
    if (failures > 0) {
        printf("%s failed in %zu of %zu cases.\n", name, failures, self->case_count);
    } else if (timed > 0 && (is_auto(self, strategy) || self->strategies[strategy].own)) {
        printf("%s wins or ties %zu of %zu cases%s, and at worst is %.1f%% behind.\n", name, wins,
               timed, draw_count(self) ? " on the nominal machine" : "", 100 * worst);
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

static void draw_map(const lab_gossip_comparison *self, lab_page *page)
{
    char *title = hc_format("The fastest gossip on %s", hc_profile_name(self->options.profile));
    lab_figure *figure = lab_figure_create("winners", title, (lab_axis){"nodes", LAB_NAMES},
                                           (lab_axis){"bytes in a piece", LAB_NAMES});
    for (const lab_gossip_case *it = self->cases; it < self->cases + self->case_count; it++) {
        lab_figure_cell(figure, hc_format("%" PRId64, it->load.nodes),
                        lab_bytes_text((double)it->bytes), winner_name(self, it));
    }
    lab_page_figure(page, figure, "The winner for each node count and size%s.",
                    draw_count(self) ? ", where it is the same in every draw" : "");
}

/* Cases that differ in size alone, or in node count alone. */
typedef struct {
    const lab_gossip_case *first;
    size_t count;
    size_t stride;
    bool by_size;
} slice;

/* One strategy's curve; past the last strategy, the bound's. */
static void add_curve(lab_figure *figure, const lab_gossip_comparison *self, slice cases,
                      size_t strategy, bool relative)
{
    bool is_bound = strategy == self->strategy_count;
    lab_figure_series(figure,
                      is_bound                  ? LAB_GUIDE
                      : is_auto(self, strategy) ? LAB_POINTS
                                                : LAB_LINE,
                      "%s", is_bound ? "lower bound" : self->strategies[strategy].name);
    for (size_t i = 0; i < cases.count; i++) {
        const lab_gossip_case *it = cases.first + i * cases.stride;
        double bound = bound_of(self, it).seconds;
        double seconds = is_bound ? bound : it->results[strategy].seconds;
        lab_figure_point(figure, (double)(cases.by_size ? it->bytes : it->load.nodes),
                         relative ? seconds / bound : 1e3 * seconds);
    }
}

static void draw_curves(const lab_gossip_comparison *self, lab_page *page, slice cases,
                        bool relative)
{
    int64_t fixed = cases.by_size ? cases.first->load.nodes : cases.first->bytes;
    const char *unit = cases.by_size ? "nodes" : "bytes";
    char *name = hc_format("%s-%" PRId64 "-%s", relative ? "ratio" : "time", fixed, unit);
    char *title =
        hc_format("Gossip %s %" PRId64 " %s (%s)", cases.by_size ? "among" : "of pieces of", fixed,
                  unit, hc_profile_name(self->options.profile));
    lab_axis x = cases.by_size ? (lab_axis){"bytes in a piece", LAB_LOG_BYTES}
                               : (lab_axis){"nodes", LAB_LOG2};
    lab_axis y = {relative ? "time / lower bound" : "time (ms)", LAB_LOG10};
    lab_figure *figure = lab_figure_create(name, title, x, y);
    for (size_t s = 0; s <= self->strategy_count; s++) {
        add_curve(figure, self, cases, s, relative);
    }
    lab_page_figure(page, figure, "%s",
                    relative ? "The same times, as multiples of the lower bound."
                             : "Time until the last node has every piece.");
}

static void draw_slice(const lab_gossip_comparison *self, lab_page *page, slice cases)
{
    draw_curves(self, page, cases, false);
    if (bound_of(self, cases.first + (cases.count - 1) * cases.stride).seconds > 0) {
        draw_curves(self, page, cases, true);
    }
}

static void draw_bars(const lab_gossip_comparison *self, lab_page *page)
{
    char *title = hc_format("Gossip of pieces of %" PRId64 " bytes among %" PRId64 " nodes (%s)",
                            self->cases->bytes, self->cases->load.nodes,
                            hc_profile_name(self->options.profile));
    lab_figure *figure = lab_figure_create("time", title, (lab_axis){"strategy", LAB_NAMES},
                                           (lab_axis){"time (ms)", LAB_FROM_ZERO});
    for (int waiting = 0; waiting < 2; waiting++) {
        lab_figure_series(figure, LAB_BARS, waiting ? "channel wait" : "time");
        for (size_t s = 0; s < self->strategy_count; s++) {
            const lab_gossip_result *it = &self->cases->results[s];
            lab_figure_bar(figure, self->strategies[s].name,
                           1e3 * (waiting ? it->channel_wait_seconds : it->seconds));
        }
    }
    lab_page_figure(page, figure, "Each strategy's time, and its messages' wait for each node.");
}

static void draw_all(const lab_gossip_comparison *self, lab_page *page)
{
    size_t sizes = self->bytes.count;
    size_t cubes = self->nodes.count;
    if (self->case_count == 1) {
        draw_bars(self, page);
    }
    if (sizes > 1) {
        lab_page_heading(page, "By size");
        for (size_t n = cubes; n-- > 0;) {
            draw_slice(self, page, (slice){&self->cases[n * sizes], sizes, 1, true});
        }
    }
    if (cubes > 1) {
        lab_page_heading(page, "By node count");
        draw_slice(self, page, (slice){self->cases, cubes, sizes, false});
    }
    if (cubes > 1 && sizes > 1) {
        draw_slice(self, page, (slice){&self->cases[sizes - 1], cubes, sizes, false});
    }
}

static lab_page *begin_page(const lab_gossip_comparison *self, const lab_table *table)
{
    lab_page *page = lab_page_create(&self->options, "Gossip strategies");
    lab_page_text(page,
                  "Every node starts with a piece and ends with all of them. Pieces: %s. "
                  "Work on each byte: %g s.",
                  self->pieces, self->work_per_byte);
    if (self->case_count > 1) {
        draw_map(self, page);
    }
    lab_table *legend =
        lab_table_create((lab_column[]){{.name = "strategy"}, {.name = "what it does"}, {0}});
    for (size_t s = 0; s < self->strategy_count; s++) {
        lab_table_text(legend, "%s", self->strategies[s].name);
        lab_table_text(legend, "%s", self->strategies[s].summary);
    }
    lab_page_table(page, NULL, legend);
    lab_page_rehearse(page, true);
    for (size_t draw = 0; draw < draw_count(self); draw++) {
        draw_all(&self->draws[draw], page);
    }
    lab_page_rehearse(page, false);
    draw_all(self, page);
    lab_page_heading(page, "Every run");
    (self->case_count <= 8 ? lab_page_table : lab_page_data)(page, "gossip", table);
    return page;
}

void lab_gossip_show(const lab_gossip_comparison *self)
{
    char *causes;
    lab_table *table = ranking(self, &causes);
    if (self->options.csv) {
        lab_table_print(table, true);
    } else {
        print_for_people(self, table);
    }
    lab_page *page = self->options.out ? begin_page(self, table) : NULL;
    lab_draws_explain(&self->options, page, causes);
    lab_page_finish(page);
}
