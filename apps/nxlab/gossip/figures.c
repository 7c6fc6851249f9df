#include "apps/nxlab/gossip/figures.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/gossip/ranking.h"
#include "apps/nxlab/gossip/trial.h"

enum {
    MOST_NARROW_COLUMNS = 3,
    MOST_SWEPT_CASES = 8, /* beyond that, only the first and the last are drawn */
    BLACK = 6,
    MOST_TICKS = 16,
    MOST_BARS = 24
};

static const char *machine_of(const lab_gossip_comparison *self)
{
    return hc_profile_name(self->options.profile);
}

static char *case_title(const lab_gossip_comparison *self, const lab_gossip_case *problem)
{
    return hc_format("%s among %" PRId64 " nodes, %" PRId64 " %s (%s)", self->operation->title,
                     problem->load.nodes, problem->bytes, self->operation->size, machine_of(self));
}

void lab_gossip_draw_map(const lab_gossip_comparison *self, lab_page *page)
{
    char *title = hc_format("The fastest %s on %s", self->operation->name, machine_of(self));
    lab_figure *figure = lab_figure_create("winners", title, (lab_axis){"nodes", LAB_NAMES},
                                           (lab_axis){self->operation->size, LAB_NAMES});
    figure->is_narrow = self->nodes.count <= MOST_NARROW_COLUMNS;
    for (const lab_gossip_case *it = self->cases; it < self->cases + self->case_count; it++) {
        int winner = lab_gossip_winner(self, it);
        double lead = lab_gossip_lead(self, it, winner);
        bool is_clear = winner >= 0 && lab_gossip_is_decided(self, it);
        bool ties = lead < LAB_GOSSIP_TIE_PERCENT;
        const char *note = NULL;
        if (is_clear && !isnan(lead)) {
            const char *second = self->strategies[lab_gossip_best_but(self, it, winner)].name;
            note = ties ? hc_format("= %s", second) : hc_format("%.0f%% on %s", lead, second);
        }
        lab_series *cells = lab_figure_cell(figure, hc_format("%" PRId64, it->load.nodes),
                                            lab_bytes_text((double)it->bytes),
                                            lab_gossip_winner_name(self, it), note);
        cells->look = is_clear ? (size_t)winner : BLACK;
        cells->is_faint = ties || !is_clear;
    }
    lab_page_figure(page, figure,
                    "The winner for each node count and size%s, and its lead on the runner-up. A "
                    "pale cell is a tie, within %g%%.",
                    lab_gossip_draw_count(self) ? ", where it is the same in every draw" : "",
                    LAB_GOSSIP_TIE_PERCENT);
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
                      is_bound                                          ? LAB_GUIDE
                      : lab_gossip_is_auto(&self->strategies[strategy]) ? LAB_POINTS
                                                                        : LAB_LINE,
                      "%s", is_bound ? "lower bound" : self->strategies[strategy].name);
    for (size_t i = 0; i < cases.count; i++) {
        const lab_gossip_case *it = cases.first + i * cases.stride;
        double bound = is_bound || relative ? lab_gossip_bound_of(self, it) : 0;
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
    char *title = hc_format("%s %s %" PRId64 " %s (%s)", self->operation->title,
                            cases.by_size ? "among" : "of", fixed,
                            cases.by_size ? unit : self->operation->size, machine_of(self));
    lab_axis x = cases.by_size ? (lab_axis){self->operation->size, LAB_LOG_BYTES}
                               : (lab_axis){"nodes", LAB_LOG2};
    lab_axis y = {relative ? "time / lower bound" : "time (ms)", LAB_LOG10};
    lab_figure *figure = lab_figure_create(name, title, x, y);
    for (size_t s = 0; s <= self->strategy_count; s++) {
        add_curve(figure, self, cases, s, relative);
    }
    lab_page_figure(page, figure, "%s",
                    relative ? "The same times, as multiples of the lower bound."
                             : "Time until the last node has its result.");
}

static void draw_slice(const lab_gossip_comparison *self, lab_page *page, slice cases)
{
    draw_curves(self, page, cases, false);
    if (lab_gossip_bound_of(self, cases.first + (cases.count - 1) * cases.stride) > 0) {
        draw_curves(self, page, cases, true);
    }
}

/* The fastest first, in the order of the nominal machine. */
static void draw_parts(const lab_gossip_comparison *self, const lab_gossip_comparison *nominal,
                       lab_page *page)
{
    size_t order[LAB_GOSSIP_MAX_STRATEGIES];
    size_t count = lab_gossip_order(nominal, nominal->cases, order);
    lab_figure *figure =
        lab_figure_create("time", case_title(self, self->cases), (lab_axis){"strategy", LAB_NAMES},
                          (lab_axis){"time (ms)", LAB_FROM_ZERO});
    for (int top = LAB_PARTS - 1; top >= 0; top--) {
        lab_figure_series(figure, LAB_LAYERS, "%s", lab_gossip_part_names[top])->look = (size_t)top;
        for (size_t i = 0; i < count && i < MOST_BARS; i++) {
            const lab_gossip_result *result = &self->cases->results[order[i]];
            double seconds = 0;
            for (int part = 0; part <= top; part++) {
                seconds += result->parts[part];
            }
            lab_figure_bar(figure, self->strategies[order[i]].name, 1e3 * seconds);
        }
    }
    lab_figure_series(figure, LAB_POINTS, "%s", "")->look = BLACK;
    for (size_t i = 0; i < count && i < MOST_BARS && self->options.draw.count; i++) {
        lab_figure_bar(figure, self->strategies[order[i]].name,
                       1e3 * self->cases->results[order[i]].seconds);
    }
    lab_page_figure(page, figure,
                    "Each time, split along its critical path. The data has running totals.");
}

/* A strategy's name without one of its settings, whose value it gives; or null if it has none. */
static char *family_of(const char *name, const char *parameter, double *value)
{
    const char *setting = strstr(name, hc_format(":%s=", parameter));
    char *rest = NULL;
    *value = setting ? strtod(setting + strlen(parameter) + 2, &rest) : NAN;
    return setting ? hc_format("%.*s%s", (int)(setting - name), name, rest) : NULL;
}

/* The fastest strategy that the parameter does not change, or else the fastest of all. */
static size_t reference_for(const lab_gossip_comparison *self, const lab_gossip_case *problem,
                            const char *parameter)
{
    size_t order[LAB_GOSSIP_MAX_STRATEGIES];
    size_t count = lab_gossip_order(self, problem, order);
    for (size_t i = 0; i < count; i++) {
        const lab_gossip_strategy *it = &self->strategies[order[i]];
        if (!lab_gossip_is_auto(it) && !family_of(it->name, parameter, &(double){0})) {
            return order[i];
        }
    }
    return order[0];
}

/* A few values are spaced evenly, each with its tick. */
static void add_value(lab_figure *figure, double value, double y)
{
    if (figure->x.scale == LAB_NAMES) {
        lab_figure_bar(figure, hc_format("%.0f", value), y);
    } else {
        lab_figure_point(figure, value, y);
    }
}

static void add_family(lab_figure *figure, const lab_gossip_comparison *self,
                       const lab_gossip_case *problem, const char *parameter, size_t first,
                       double unit)
{
    double value;
    const char *family = family_of(self->strategies[first].name, parameter, &value);
    bool begun = false;
    for (size_t s = 0; family && s < self->strategy_count; s++) {
        const char *other = family_of(self->strategies[s].name, parameter, &value);
        if (!other || strcmp(other, family) != 0) {
            continue;
        }
        if (s < first) {
            return;
        }
        if (!begun) {
            lab_figure_series(figure, LAB_LINE, "%s", family);
        }
        begun = true;
        add_value(figure, value, problem->results[s].seconds / unit);
    }
}

static void draw_sweep(const lab_gossip_comparison *self, lab_page *page,
                       const lab_gossip_case *problem, const lab_gossip_sweep *swept,
                       size_t reference, bool relative)
{
    const char *against = self->strategies[reference].name;
    double least = (double)swept->values.values[0];
    double most = (double)swept->values.values[swept->values.count - 1];
    lab_figure *figure = lab_figure_create(
        hc_format("%s-by-%s-%" PRId64 "-%" PRId64, relative ? "ratio" : "time", swept->name,
                  problem->load.nodes, problem->bytes),
        case_title(self, problem),
        (lab_axis){swept->name, swept->values.count <= MOST_TICKS ? LAB_NAMES : LAB_LINEAR},
        relative ? (lab_axis){hc_format("time / time of %s", against), LAB_LINEAR}
                 : (lab_axis){"time (ms)", LAB_FROM_ZERO});
    double unit = relative ? problem->results[reference].seconds : 1e-3;
    for (size_t s = 0; s < self->strategy_count; s++) {
        add_family(figure, self, problem, swept->name, s, unit);
    }
    for (int guide = 0; guide < (relative ? 1 : 2); guide++) {
        double seconds =
            guide ? lab_gossip_bound_of(self, problem) : problem->results[reference].seconds;
        lab_figure_series(figure, LAB_GUIDE, "%s", guide ? "lower bound" : against);
        add_value(figure, least, seconds / unit);
        add_value(figure, most, seconds / unit);
    }
    lab_page_figure(page, figure, "%s",
                    relative ? "The same times, each over the other strategy's on the same machine."
                             : "Time against the parameter.");
}

static void draw_sweeps(const lab_gossip_comparison *self, const lab_gossip_comparison *nominal,
                        lab_page *page)
{
    size_t stride = self->case_count > MOST_SWEPT_CASES ? self->case_count - 1 : 1;
    for (const lab_gossip_sweep *it = self->sweeps; it < self->sweeps + self->sweep_count; it++) {
        lab_page_heading(page, "By %s", it->name);
        for (size_t i = 0; i < self->case_count; i += stride) {
            size_t reference = reference_for(nominal, &nominal->cases[i], it->name);
            draw_sweep(self, page, &self->cases[i], it, reference, false);
            draw_sweep(self, page, &self->cases[i], it, reference, true);
        }
    }
}

static void draw_machine(const lab_gossip_comparison *self, const lab_gossip_comparison *nominal,
                         lab_page *page)
{
    size_t sizes = self->bytes.count;
    size_t cubes = self->nodes.count;
    if (self->case_count == 1) {
        draw_parts(self, nominal, page);
    }
    draw_sweeps(self, nominal, page);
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

static void show_steps(const lab_gossip_comparison *self, lab_page *page)
{
    size_t order[LAB_GOSSIP_MAX_STRATEGIES];
    size_t count = lab_gossip_order(self, self->cases, order);
    bool begun = false;
    for (size_t i = 0; i < count; i++) {
        const char *name = self->strategies[order[i]].name;
        const char *picture = self->cases->results[order[i]].picture;
        if (picture && !begun) {
            lab_page_heading(page, "Step by step");
            lab_page_text(page,
                          "An arrow is a channel that the step's data crosses, and is thicker "
                          "the more messages do. It is orange if one of them had to wait for "
                          "it or share it, and so is a node whose port they waited for.");
            begun = true;
        }
        char *file = hc_format("steps-%s", name);
        for (char *at = file; (at = strpbrk(at, ":="));) {
            *at = '-';
        }
        if (picture) {
            lab_page_picture(page, file, picture, name);
        }
    }
}

void lab_gossip_draw_all(const lab_gossip_comparison *self, lab_page *page)
{
    lab_page_rehearse(page, true);
    for (size_t draw = 0; draw < lab_gossip_draw_count(self); draw++) {
        draw_machine(&self->draws[draw], self, page);
    }
    lab_page_rehearse(page, false);
    draw_machine(self, self, page);
    show_steps(self, page);
}
