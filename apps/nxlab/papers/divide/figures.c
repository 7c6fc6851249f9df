/* Each row's speed-ups as a figure, and all the times as one table. */
#include <math.h>

#include "apps/nxlab/papers/divide/study.h"

static void start_line(lab_table *table, const divide_row *row, double nodes, double published,
                       double ours)
{
    lab_table_number(table, row->table);
    lab_table_text(table, "%s", row->program);
    lab_table_link(table, "#%s-%s", row->program, row->machine);
    lab_table_text(table, "%s", row->machine);
    if (nodes > 0) {
        lab_table_number(table, nodes);
    } else {
        lab_table_text(table, "serial");
    }
    LAB_NUMBERS(table, published, ours, row->same_work ? 100 * (ours / published - 1) : NAN);
    lab_table_text(table, "%s", nodes == 0 && row->prices_machine ? "fitted" : "");
}

static void add_lines(lab_table *table, const divide_row *row, const divide_result *ours)
{
    start_line(table, row, 0, row->serial_seconds, ours->serial_seconds);
    for (int i = 0; i <= BALANCERS; i++) {
        lab_table_number(table, NAN);
    }
    for (int size = 0; size < SIZES; size++) {
        if (isnan(ours->seconds[size][0])) {
            continue;
        }
        start_line(table, row, 1 << size, row->seconds[size], ours->seconds[size][0]);
        lab_table_number(table, row->serial_seconds / row->seconds[size]);
        for (int i = 0; i < BALANCERS; i++) {
            lab_table_number(table, ours->serial_seconds / ours->seconds[size][i]);
        }
    }
}

static lab_table *tabulate(const void *study)
{
    lab_table *table =
        lab_table_create((lab_column[]){{"table", NULL, LAB_COUNT},
                                        {"program", NULL, LAB_TEXT},
                                        {"machine", NULL, LAB_TEXT},
                                        {"nodes", NULL, LAB_COUNT},
                                        {"published_seconds", "paper s", LAB_RATIO},
                                        {"seconds", "ours s", LAB_RATIO},
                                        {"error_percent", "error", LAB_PERCENT},
                                        {"role", NULL, LAB_TEXT},
                                        {"published_speed_up", "speed-up: paper", LAB_RATIO},
                                        {0}});
    for (int i = 0; i < BALANCERS; i++) {
        lab_table_column(table, (lab_column){lab_divide_balancers[i], NULL, LAB_RATIO});
    }
    for (int row = 0; row < ROWS; row++) {
        add_lines(table, &lab_divide_rows[row], &((const divide_study *)study)->results[row]);
    }
    return table;
}

static void draw_row(lab_page *page, const divide_row *row, const divide_result *ours)
{
    const char *name = hc_format("%s-%s", row->program, row->machine);
    const char *title = hc_format("Table %d: %s on %s", row->table, row->program, row->machine);
    lab_figure *figure = lab_figure_create(name, title, (lab_axis){"nodes", LAB_LOG2},
                                           (lab_axis){"speed-up", LAB_LOG2});
    lab_figure_series(figure, LAB_GUIDE, "ideal");
    for (int size = 0; size < SIZES; size++) {
        lab_figure_point(figure, 1 << size, 1 << size);
    }
    for (int i = 0; i < BALANCERS; i++) {
        lab_figure_series(figure, LAB_LINE, "%s", lab_divide_balancers[i]);
        for (int size = 0; size < SIZES; size++) {
            lab_figure_point(figure, 1 << size, ours->serial_seconds / ours->seconds[size][i]);
        }
    }
    lab_figure_series(figure, LAB_MEASURED, "paper")->look = 0;
    for (int size = 0; size < SIZES; size++) {
        lab_figure_point(figure, 1 << size, row->serial_seconds / row->seconds[size]);
    }
    lab_page_figure(page, figure, "Speed-up over the serial program: %.1f s here, %.1f s there.",
                    ours->serial_seconds, row->serial_seconds);
}

static void draw(const void *study, lab_page *page)
{
    for (int row = 0; row < ROWS; row++) {
        draw_row(page, &lab_divide_rows[row], &((const divide_study *)study)->results[row]);
        if (lab_divide_rows[row].prices_machine) {
            lab_page_machine(page, lab_divide_rows[row].machine);
        }
    }
}

static const char LEGEND[] =
    "'ours' uses acwn, the authors' balancer. The last five columns are speed-ups.\n"
    "The paper does not fix the work of partitions and clique, so only their speed-ups compare.";

static const lab_term TERMS[] = {
    {"table", "The paper's table that the row is from."},
    {"program", "It leads to its figure."},
    {"nodes", "How many; or the serial program."},
    {"paper s", "The published time, in seconds."},
    {"ours s", "Ours, with acwn."},
    {"error", "Of our time. It is empty where the paper does not fix the work."},
    {"role", "A fitted time set the profile's speed, and so proves nothing."},
    {"speed-up: paper", "The published speed-up over the serial program."},
    {"acwn", "Ours, with the authors' balancer."},
    {"neighbourhood", "Ours, with our own balancer among neighbours."},
    {"random", "Ours, when new work goes to any node."},
    {"steal", "Ours, when idle nodes ask for work."},
    {0}};

const lab_section lab_divide_sections[] = {
    {"Speed-ups", .draw = draw},
    {.heading = "Tables 1 to 4"},
    {.tabulate = tabulate, .name = "times", .legend = LEGEND, .terms = TERMS},
    {0}};
