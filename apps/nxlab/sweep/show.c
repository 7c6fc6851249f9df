#include <inttypes.h>
#include <math.h>

#include "apps/nxlab/frame/draws.h"
#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/sweep/sweep.h"
#include "hypercube/support/memory.h"

typedef enum {
    VALUE,
    SPEED_UP,
    EFFICIENCY
} quantity;

static const lab_sweep_run *run_at(const lab_sweep_plan *self, size_t variant, size_t cube)
{
    return &self->runs[variant * self->nodes.count + cube];
}

/* Speed-ups are over the sweep's fewest nodes, where the value was `base`. */
static double derive(const lab_sweep_plan *self, quantity wanted, double value, double base,
                     int64_t nodes, bool is_rate)
{
    double speed_up = is_rate ? value / base : base / value;
    return wanted == VALUE      ? value
           : wanted == SPEED_UP ? speed_up
                                : speed_up * (double)self->nodes.values[0] / (double)nodes;
}

static double emulated(const lab_sweep_plan *self, quantity wanted, size_t variant, size_t cube)
{
    return derive(self, wanted, run_at(self, variant, cube)->value, run_at(self, variant, 0)->value,
                  self->nodes.values[cube], self->is_rate);
}

/* `base` is what was measured on the fewest nodes. */
static double observed(const lab_sweep_plan *self, quantity wanted, lab_sweep_measurement point,
                       double base)
{
    if (!self->measured_speed_ups) {
        return derive(self, wanted, point.value, base, point.nodes, self->is_rate);
    }
    base = isnan(base) && self->nodes.values[0] == 1 ? 1 : base;
    return wanted == VALUE ? NAN : derive(self, wanted, point.value, base, point.nodes, true);
}

static double observed_mean(const lab_sweep_plan *self, quantity wanted, size_t variant,
                            size_t cube)
{
    int64_t nodes = self->nodes.values[cube];
    lab_sweep_measurement mean = {variant, nodes, lab_sweep_measured(self, variant, nodes)};
    return observed(self, wanted, mean, lab_sweep_measured(self, variant, self->nodes.values[0]));
}

static lab_table *create_table(const lab_sweep_plan *self)
{
    lab_table *table = lab_table_create((lab_column[]){{"nodes", NULL, LAB_COUNT}, {0}});
    for (size_t k = 0; k < self->knob_count; k++) {
        lab_table_column(table, (lab_column){.name = self->knobs[k].name});
    }
    bool against = self->measurement_count > 0;
    bool times = !self->label && !self->measured_speed_ups;
    const lab_column columns[] = {
        {"seconds", "time", LAB_SECONDS},
        {self->label ? "value" : NULL, self->label ? self->label : "", LAB_REAL},
        {"speedup", "speed-up", LAB_RATIO},
        {"efficiency", NULL, LAB_RATIO},
        {"messages", NULL, LAB_COUNT},
        {against ? "measured" : NULL, "measured", times ? LAB_SECONDS : LAB_REAL},
        {against ? "error_percent" : NULL, "error", LAB_PERCENT},
        {"failure", NULL, LAB_TEXT},
    };
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        lab_table_column(table, columns[i]);
    }
    return table;
}

/* A run's own failure, or else the first among its draws. */
static void add_failure(lab_table *table, const lab_sweep_plan *self, const lab_sweep_run *run)
{
    hc_draw first = self->options.draw;
    int32_t failures = 0;
    const char *cause = run->failure;
    for (int32_t draw = self->options.draw.count; draw > 0; draw--) {
        const lab_sweep_run *drawn = run + (size_t)draw * self->variant_count * self->nodes.count;
        if (drawn->failure) {
            failures++;
            first.number = draw;
            cause = drawn->failure;
        }
    }
    if (failures) {
        cause = hc_format("in %d of %d draws, such as --draw %s: %s", failures, first.count,
                          hc_draw_text(first), cause);
    }
    lab_table_text(table, "%s", cause ? cause : "");
}

static void add_row(lab_table *table, const lab_sweep_plan *self, size_t variant, size_t cube)
{
    const lab_sweep_run *run = run_at(self, variant, cube);
    quantity compared = self->measured_speed_ups ? SPEED_UP : VALUE;
    double measured = observed_mean(self, compared, variant, cube);
    lab_table_number(table, (double)self->nodes.values[cube]);
    for (size_t k = 0; k < self->knob_count; k++) {
        lab_table_text(table, "%s", lab_sweep_setting(self, variant, k));
    }
    LAB_NUMBERS(table, run->seconds, run->value, emulated(self, SPEED_UP, variant, cube),
                emulated(self, EFFICIENCY, variant, cube), run->messages, measured,
                100 * (emulated(self, compared, variant, cube) / measured - 1));
    add_failure(table, self, run);
}

/* Appends "n = 64, beta = 0.4us", for the knobs from `first` on. */
static void name_settings(char **title, const lab_sweep_plan *self, size_t variant, size_t first)
{
    for (size_t k = first; k < self->knob_count; k++) {
        lab_append(title, "%s%s = %s", *title ? ", " : "", self->knobs[k].name,
                   lab_sweep_setting(self, variant, k));
    }
}

static void add_measurements(lab_figure *figure, const lab_sweep_plan *self, quantity wanted,
                             size_t variant)
{
    double base = lab_sweep_measured(self, variant, self->nodes.values[0]);
    lab_figure_series(figure, LAB_MEASURED, "measured");
    for (size_t i = 0; i < self->measurement_count; i++) {
        lab_sweep_measurement point = self->measurements[i];
        if (point.variant == variant) {
            lab_figure_point(figure, (double)point.nodes, observed(self, wanted, point, base));
        }
    }
}

/* Logarithmic if the values are positive and far apart. */
static lab_axis value_axis(const lab_sweep_plan *self)
{
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t i = 0; i < self->variant_count * self->nodes.count; i++) {
        least = fmin(least, self->runs[i].value);
        most = fmax(most, self->runs[i].value);
    }
    return (lab_axis){self->label ? self->label : "time (s)",
                      least > 0 && most > 8 * least ? LAB_LOG10 : LAB_FROM_ZERO};
}

static void draw_by_nodes(const lab_sweep_plan *self, lab_page *page, const char *title,
                          quantity wanted)
{
    const char *const names[] = {self->label ? "value" : "time", "speedup", "efficiency"};
    const lab_axis axes[] = {
        value_axis(self), {"speed-up", LAB_LOG2}, {"efficiency", LAB_FROM_ZERO}};
    lab_figure *figure =
        lab_figure_create(names[wanted], title, (lab_axis){"nodes", LAB_LOG2}, axes[wanted]);
    for (size_t variant = 0; variant < self->variant_count; variant++) {
        char *settings = NULL;
        name_settings(&settings, self, variant, 0);
        lab_figure_series(figure, LAB_LINE, "%s", settings ? settings : "emulated");
        for (size_t cube = 0; cube < self->nodes.count; cube++) {
            lab_figure_point(figure, (double)self->nodes.values[cube],
                             emulated(self, wanted, variant, cube));
        }
        add_measurements(figure, self, wanted, variant);
    }
    lab_figure_series(figure, LAB_GUIDE, "ideal");
    for (size_t cube = 0; wanted != VALUE && cube < self->nodes.count; cube++) {
        double nodes = (double)self->nodes.values[cube];
        lab_figure_point(figure, nodes,
                         wanted == SPEED_UP ? nodes / (double)self->nodes.values[0] : 1);
    }
    lab_page_figure(page, figure, "By node count: %s.", axes[wanted].label);
}

/* The first knob's values go along the axis, as they were written. */
static void add_knob_series(lab_figure *figure, const lab_sweep_plan *self, size_t first_variant,
                            size_t cube)
{
    const lab_sweep_knob *knob = &self->knobs[0];
    size_t stride = self->variant_count / knob->count;
    int64_t nodes = self->nodes.values[cube];
    char *title = hc_format("%" PRId64 " node%s", nodes, nodes == 1 ? "" : "s");
    name_settings(&title, self, first_variant, 1);
    for (int measured = 0; measured < 2; measured++) {
        lab_figure_series(figure, measured ? LAB_MEASURED : LAB_LINE, "%s",
                          measured ? "measured" : title);
        for (size_t i = 0; i < knob->count; i++) {
            lab_figure_bar(figure, knob->values[i],
                           (measured ? observed_mean : emulated)(self, VALUE,
                                                                 first_variant + i * stride, cube));
        }
    }
}

static void draw_by_knob(const lab_sweep_plan *self, lab_page *page, const char *title)
{
    const lab_sweep_knob *knob = &self->knobs[0];
    char *name = hc_format("by-%s", knob->name);
    lab_figure *figure =
        lab_figure_create(name, title, (lab_axis){knob->name, LAB_NAMES}, value_axis(self));
    for (size_t variant = 0; variant < self->variant_count / knob->count; variant++) {
        for (size_t cube = 0; cube < self->nodes.count; cube++) {
            add_knob_series(figure, self, variant, cube);
        }
    }
    lab_page_figure(page, figure, "By %s, with its values evenly spaced.", knob->name);
}

static void draw_all(const lab_sweep_plan *self, lab_page *page, const char *title)
{
    if (self->nodes.count > 1 || self->knob_count == 0) {
        for (quantity wanted = VALUE; wanted <= EFFICIENCY; wanted++) {
            draw_by_nodes(self, page, title, wanted);
        }
    }
    if (self->knob_count > 0) {
        draw_by_knob(self, page, title);
    }
}

/* As if the sweep had been made on that machine alone. */
static lab_sweep_plan in_draw(const lab_sweep_plan *self, int32_t draw)
{
    lab_sweep_plan plan = *self;
    plan.options.draw.count = 0;
    plan.runs += (size_t)draw * self->variant_count * self->nodes.count;
    return plan;
}

static lab_page *begin_page(const lab_sweep_plan *self, const lab_table *table)
{
    char *command = NULL;
    for (char **word = self->words; *word; word++) {
        lab_append(&command, "%s%s", command ? " " : "", *word);
    }
    const lab_sweep_knob *machines = self->machines;
    char *title = hc_format("%.70s on %s", command,
                            machines ? "each machine" : hc_profile_name(self->options.profile));
    lab_page *page = lab_page_create(&self->options, title);
    for (size_t i = 0; machines && i < machines->count; i++) {
        lab_page_machine(page, machines->values[i]);
    }
    for (int32_t draw = self->options.draw.count; draw >= 0; draw--) {
        lab_sweep_plan plan = in_draw(self, draw);
        lab_page_rehearse(page, draw > 0);
        draw_all(&plan, page, title);
    }
    lab_page_text(page, "Speed-up and efficiency are against the run with the fewest nodes.");
    lab_page_table(page, "sweep", table);
    return page;
}

static lab_table *tabulate(const lab_sweep_plan *self)
{
    lab_table *table = create_table(self);
    for (size_t variant = 0; variant < self->variant_count; variant++) {
        for (size_t cube = 0; cube < self->nodes.count; cube++) {
            add_row(table, self, variant, cube);
        }
    }
    return table;
}

void lab_sweep_show(const lab_sweep_plan *self)
{
    const lab_options *options = &self->options;
    lab_table **tables = hc_allocate((size_t)options->draw.count + 1, sizeof *tables);
    for (int32_t draw = 0; draw <= options->draw.count; draw++) {
        lab_sweep_plan plan = in_draw(self, draw);
        tables[draw] = tabulate(draw ? &plan : self);
    }
    lab_draws_add_interval(options, tables, "seconds", "interval");
    if (self->label) {
        lab_draws_add_interval(options, tables, "value", "interval");
    }
    lab_draws_add_interval(options, tables, "speedup", "interval");
    lab_draws_add_interval(options, tables, "efficiency", "");
    char *causes =
        lab_draws_add_causes(options, tables, self->label ? "value" : "seconds", "moved by");
    lab_table_print(tables[0], options->csv);
    lab_page *page = options->out ? begin_page(self, tables[0]) : NULL;
    lab_draws_explain(options, page, causes);
    lab_page_finish(page);
}
