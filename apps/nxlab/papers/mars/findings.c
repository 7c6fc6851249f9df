#include "apps/nxlab/papers/mars/findings.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "hypercube/support/memory.h"

static const char *const SCENARIOS[] = {[LAB_MARS_RECLAIMS] = "ten reclaims",
                                        [LAB_MARS_CRASHES] = "ten crashes",
                                        [LAB_MARS_OWNERS] = "83% idle"};

static const char *name_of(const lab_mars_study *study)
{
    return hc_profile_name(study->profile);
}

static void draw_scheme(lab_figure *figure, const lab_mars_study *study, const lab_list *blocks,
                        const lab_mars_run *runs, const char *scheme)
{
    lab_figure_series(figure, LAB_LINE, "%s", scheme);
    for (size_t i = 0; i < blocks->count; i++) {
        lab_figure_point(figure, (double)blocks->values[i], lab_mars_efficiency(study, runs[i]));
    }
    if (!isnan(lab_mars_port_bound(study, runs[0]))) {
        lab_figure_series(figure, LAB_DASHED, "%s: the port's bound", scheme);
        for (size_t i = 0; i < blocks->count; i++) {
            lab_figure_point(figure, (double)blocks->values[i],
                             lab_mars_port_bound(study, runs[i]));
        }
    }
}

static void draw_blocks(const lab_mars_findings *self, size_t index, lab_page *page)
{
    const lab_mars_study *study = &self->studies[index];
    char *name = hc_format("efficiency-%zu", index + 1);
    char *title = hc_format("Efficiency on %s", name_of(study));
    lab_figure *figure = lab_figure_create(name, title, (lab_axis){"block size", LAB_LOG2},
                                           (lab_axis){"efficiency (%)", LAB_FROM_ZERO});
    draw_scheme(figure, study, &self->plan->blocks, study->keeping, "keeping blocks");
    draw_scheme(figure, study, &self->plan->blocks, study->naive, "naive");
    lab_page_figure(page, figure, "Order %" PRId64 " with %" PRId64 " workers on %s.",
                    self->plan->order, self->plan->workers, name_of(study));
    free(name);
    free(title);
}

lab_table *lab_mars_show_blocks(const lab_mars_findings *self, lab_page *page)
{
    lab_page_text(
        page, "Efficiency is the time of one node alone, over the run's time and the workers' "
              "joint speed. The server is not counted. The bound is the efficiency at which its "
              "one port would never rest, given the bytes that the run moved. The naive scheme "
              "sends all three blocks of every update.");
    lab_table *table =
        lab_table_create((lab_column[]){{"machine", NULL, LAB_TEXT},
                                        {"block", NULL, LAB_COUNT},
                                        {"seconds", "time", LAB_SECONDS},
                                        {"efficiency_percent", "efficiency", LAB_PERCENT},
                                        {"bound_percent", "bound", LAB_PERCENT},
                                        {"naive_efficiency_percent", "naive", LAB_PERCENT},
                                        {"naive_bound_percent", "its bound", LAB_PERCENT},
                                        {"gain", NULL, LAB_RATIO},
                                        {0}});
    for (size_t index = 0; index < self->count; index++) {
        const lab_mars_study *study = &self->studies[index];
        for (size_t i = 0; i < self->plan->blocks.count; i++) {
            lab_table_text(table, "%s", name_of(study));
            lab_table_number(table, (double)self->plan->blocks.values[i]);
            lab_table_number(table, lab_mars_value(study->keeping[i], "seconds"));
            lab_table_number(table, lab_mars_efficiency(study, study->keeping[i]));
            lab_table_number(table, lab_mars_port_bound(study, study->keeping[i]));
            lab_table_number(table, lab_mars_efficiency(study, study->naive[i]));
            lab_table_number(table, lab_mars_port_bound(study, study->naive[i]));
            lab_table_number(table, lab_mars_gain(study, i));
        }
        draw_blocks(self, index, page);
    }
    lab_page_table(page, "blocks", table);
    return table;
}

lab_table *lab_mars_show_scaling(const lab_mars_findings *self, lab_page *page)
{
    lab_table *table =
        lab_table_create((lab_column[]){{"machine", NULL, LAB_TEXT},
                                        {"block", NULL, LAB_COUNT},
                                        {"workers", NULL, LAB_COUNT},
                                        {"seconds", "time", LAB_SECONDS},
                                        {"speed_up", "speed-up", LAB_RATIO},
                                        {"efficiency_percent", "efficiency", LAB_PERCENT},
                                        {"bound_percent", "bound", LAB_PERCENT},
                                        {0}});
    lab_figure *figure =
        lab_figure_create("speed-up", "Scaling with nodes", (lab_axis){"workers", LAB_LOG2},
                          (lab_axis){"speed-up over node 0 alone", LAB_FROM_ZERO});
    for (const lab_mars_study *study = self->studies; study < self->studies + self->count;
         study++) {
        int64_t block = self->plan->blocks.values[study->best];
        lab_figure_series(figure, LAB_LINE, "%s, block %" PRId64, name_of(study), block);
        for (int i = 0; i < LAB_MARS_SCALES; i++) {
            lab_mars_run run = study->scaled[i];
            double seconds = lab_mars_value(run, "seconds");
            double speed_up = lab_mars_value(study->alone, "seconds") / seconds;
            lab_table_text(table, "%s", name_of(study));
            lab_table_number(table, (double)block);
            lab_table_number(table, (double)run.workers);
            lab_table_number(table, seconds);
            lab_table_number(table, speed_up);
            lab_table_number(table, lab_mars_efficiency(study, run));
            lab_table_number(table, lab_mars_port_bound(study, run));
            lab_figure_point(figure, (double)run.workers, speed_up);
        }
    }
    lab_page_figure(page, figure,
                    "Each machine at the block size that is best for %" PRId64 " workers.",
                    self->plan->workers);
    lab_page_table(page, "scaling", table);
    return table;
}

lab_table *lab_mars_show_adapting(const lab_mars_findings *self, lab_page *page)
{
    lab_page_text(
        page, "Each of ten reclaims or crashes takes a worker for a tenth of the run. At 83%% "
              "idle, the paper's day of owners and failures is shrunk to the length of the run. "
              "The cost is the node time that the run needed beyond what it lost. A worker that "
              "leaves loses its blocks, so where the port is the limit, the cost is mostly that "
              "of sending them again.");
    lab_table *table =
        lab_table_create((lab_column[]){{"machine", NULL, LAB_TEXT},
                                        {"events", NULL, LAB_TEXT},
                                        {"seconds", "time", LAB_SECONDS},
                                        {"folded", NULL, LAB_COUNT},
                                        {"redone", NULL, LAB_COUNT},
                                        {"time_lost_percent", "node time lost", LAB_PERCENT},
                                        {"cost_percent", "cost beyond it", LAB_PERCENT},
                                        {0}});
    lab_figure *figure =
        lab_figure_create("adapting-cost", "The cost of adapting", (lab_axis){"events", LAB_NAMES},
                          (lab_axis){"cost beyond the node time lost (%)", LAB_LINEAR});
    for (const lab_mars_study *study = self->studies; study < self->studies + self->count;
         study++) {
        lab_figure_series(figure, LAB_BARS, "%s", name_of(study));
        for (lab_mars_scenario i = 0; i < LAB_MARS_SCENARIOS; i++) {
            lab_table_text(table, "%s", name_of(study));
            lab_table_text(table, "%s", SCENARIOS[i]);
            lab_table_number(table, lab_mars_value(study->disturbed[i], "seconds"));
            lab_table_number(table, lab_mars_value(study->disturbed[i], "folded"));
            lab_table_number(table, lab_mars_value(study->disturbed[i], "redone"));
            lab_table_number(table, lab_mars_time_lost(study, i));
            lab_table_number(table, lab_mars_cost_of_adapting(study, i));
            lab_figure_bar(figure, SCENARIOS[i], lab_mars_cost_of_adapting(study, i));
        }
    }
    lab_page_figure(page, figure,
                    "In percent of the undisturbed run, at each machine's best block.");
    lab_page_table(page, "adapting", table);
    return table;
}
