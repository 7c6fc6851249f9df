/* A figure and a table each for block sizes, scaling and adapting. */
#include <math.h>

#include "apps/nxlab/papers/mars/study.h"

static const char *const SCENARIO_NAMES[SCENARIOS] = {"ten reclaims", "ten crashes", "83% idle"};

static void draw_scheme(lab_figure *figure, const mars_machine *machine, const lab_list *blocks,
                        const lab_job *const *runs, const char *scheme)
{
    lab_figure_series(figure, LAB_LINE, "%s", scheme);
    for (size_t i = 0; i < blocks->count; i++) {
        lab_figure_point(figure, (double)blocks->values[i], lab_mars_efficiency(machine, runs[i]));
    }
    if (!isnan(lab_mars_port_bound(machine, runs[0]))) {
        lab_figure_series(figure, LAB_DASHED, "%s: the port's bound", scheme);
        for (size_t i = 0; i < blocks->count; i++) {
            lab_figure_point(figure, (double)blocks->values[i],
                             lab_mars_port_bound(machine, runs[i]));
        }
    }
}

static void draw_blocks(const void *data, lab_page *page)
{
    const mars_study *study = data;
    for (size_t i = 0; i < study->count; i++) {
        const mars_machine *it = &study->machines[i];
        lab_figure *figure = lab_figure_create(
            hc_format("efficiency-%zu", i + 1), hc_format("Efficiency on %s", it->name),
            (lab_axis){"block size", LAB_LOG2}, (lab_axis){"efficiency (%)", LAB_FROM_ZERO});
        draw_scheme(figure, it, &study->blocks, it->keeping, "keeping blocks");
        draw_scheme(figure, it, &study->blocks, it->naive, "naive");
        lab_page_figure(page, figure, "Order %d with %d workers on %s.", study->order,
                        study->workers, it->name);
        lab_page_profile(page, it->profile);
    }
}

static lab_table *tabulate_blocks(const void *data)
{
    const mars_study *study = data;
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
    for (const mars_machine *it = study->machines; it < study->machines + study->count; it++) {
        for (size_t i = 0; i < study->blocks.count; i++) {
            double seconds = lab_measured(it->keeping[i], "seconds");
            lab_table_text(table, "%s", it->name);
            LAB_NUMBERS(
                table, (double)study->blocks.values[i], seconds,
                lab_mars_efficiency(it, it->keeping[i]), lab_mars_port_bound(it, it->keeping[i]),
                lab_mars_efficiency(it, it->naive[i]), lab_mars_port_bound(it, it->naive[i]),
                lab_measured(it->naive[i], "seconds") / seconds);
        }
    }
    return table;
}

static double speed_up(const mars_machine *machine, int scale)
{
    return lab_measured(machine->alone, "seconds") /
           lab_measured(machine->scaled[scale], "seconds");
}

static void draw_scaling(const void *data, lab_page *page)
{
    const mars_study *study = data;
    lab_figure *figure =
        lab_figure_create("speed-up", "Scaling with nodes", (lab_axis){"workers", LAB_LOG2},
                          (lab_axis){"speed-up over node 0 alone", LAB_FROM_ZERO});
    for (const mars_machine *it = study->machines; it < study->machines + study->count; it++) {
        lab_figure_series(figure, LAB_LINE, "%s, block %d", it->name, it->block);
        for (int i = 0; i < SCALES; i++) {
            lab_figure_point(figure, 1 << i, speed_up(it, i));
        }
    }
    lab_page_figure(page, figure, "Each machine at the block size that is best for %d workers.",
                    study->workers);
}

static lab_table *tabulate_scaling(const void *data)
{
    const mars_study *study = data;
    lab_table *table =
        lab_table_create((lab_column[]){{"machine", NULL, LAB_TEXT},
                                        {"block", NULL, LAB_COUNT},
                                        {"workers", NULL, LAB_COUNT},
                                        {"seconds", "time", LAB_SECONDS},
                                        {"speed_up", "speed-up", LAB_RATIO},
                                        {"efficiency_percent", "efficiency", LAB_PERCENT},
                                        {"bound_percent", "bound", LAB_PERCENT},
                                        {0}});
    for (const mars_machine *it = study->machines; it < study->machines + study->count; it++) {
        for (int i = 0; i < SCALES; i++) {
            const lab_job *run = it->scaled[i];
            lab_table_text(table, "%s", it->name);
            LAB_NUMBERS(table, it->block, 1 << i, lab_measured(run, "seconds"), speed_up(it, i),
                        lab_mars_efficiency(it, run), lab_mars_port_bound(it, run));
        }
    }
    return table;
}

static void draw_adapting(const void *data, lab_page *page)
{
    const mars_study *study = data;
    lab_figure *figure =
        lab_figure_create("adapting-cost", "The cost of adapting", (lab_axis){"events", LAB_NAMES},
                          (lab_axis){"cost beyond the node time lost (%)", LAB_LINEAR});
    for (const mars_machine *it = study->machines; it < study->machines + study->count; it++) {
        lab_figure_series(figure, LAB_BARS, "%s", it->name);
        for (int i = 0; i < SCENARIOS; i++) {
            lab_figure_bar(figure, SCENARIO_NAMES[i], lab_mars_cost_of_adapting(it, i));
        }
    }
    lab_page_figure(page, figure,
                    "In percent of the undisturbed run, at each machine's best block.");
}

static lab_table *tabulate_adapting(const void *data)
{
    const mars_study *study = data;
    lab_table *table =
        lab_table_create((lab_column[]){{"machine", NULL, LAB_TEXT},
                                        {"events", NULL, LAB_TEXT},
                                        {"seconds", "time", LAB_SECONDS},
                                        {"folded", NULL, LAB_COUNT},
                                        {"redone", NULL, LAB_COUNT},
                                        {"time_lost_percent", "node time lost", LAB_PERCENT},
                                        {"cost_percent", "cost beyond it", LAB_PERCENT},
                                        {0}});
    for (const mars_machine *it = study->machines; it < study->machines + study->count; it++) {
        for (int i = 0; i < SCENARIOS; i++) {
            const lab_job *run = it->disturbed[i];
            lab_table_text(table, "%s", it->name);
            lab_table_text(table, "%s", SCENARIO_NAMES[i]);
            LAB_NUMBERS(table, lab_measured(run, "seconds"), lab_measured(run, "folded"),
                        lab_measured(run, "redone"), lab_mars_time_lost(it, i),
                        lab_mars_cost_of_adapting(it, i));
        }
    }
    return table;
}

static const char BLOCKS_NOTE[] =
    "Efficiency is the time of one node alone, over the run's time and the workers' joint speed. "
    "The server is not counted. The bound is the efficiency at which its one port would never "
    "rest, given the bytes that the run moved. The naive scheme sends all three blocks of every "
    "update.";

static const char ADAPTING_NOTE[] =
    "Each of ten reclaims or crashes takes a worker for a tenth of the run. At 83% idle, the "
    "paper's day of owners and failures is shrunk to the length of the run. The cost is the node "
    "time that the run needed beyond what it lost. A worker that leaves loses its blocks, so where "
    "the port is the limit, the cost is mostly that of sending them again.";

static const lab_term TERMS[] = {
    {"block", "The side of a block of the matrix."},
    {"efficiency", "One node's time alone, over this time and the workers' joint speed."},
    {"bound", "The most efficiency that the server's one port allows."},
    {"naive", "The efficiency when every update sends all three of its blocks."},
    {"its bound", "The port's bound on that."},
    {"gain", "The naive time over ours."},
    {"workers", "Nodes beside the server."},
    {"speed-up", "Over node 0 alone."},
    {"events", "What the fault script does to the workers."},
    {"folded", "Units that a reclaimed worker handed back half done."},
    {"redone", "Units that were given out again after a crash."},
    {"node time lost", "The share of the workers' time for which they were away."},
    {"cost beyond it", "The further node time that the run needed."},
    {0}};

const lab_section lab_mars_sections[] = {
    {"Efficiency against block size", BLOCKS_NOTE, draw_blocks, tabulate_blocks, .name = "blocks",
     .terms = TERMS},
    {"Scaling with nodes", NULL, draw_scaling, tabulate_scaling, .name = "scaling", .terms = TERMS},
    {"The cost of adapting", ADAPTING_NOTE, draw_adapting, tabulate_adapting, .name = "adapting",
     .terms = TERMS},
    {0}};
