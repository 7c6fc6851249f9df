/* nxlab replay divide-and-conquer */
#include <math.h>
#include <stdlib.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/page.h"
#include "apps/nxlab/papers/divide/verdicts.h"
#include "hypercube/support/memory.h"

enum {
    EVERY_ROW = (1 << LAB_DIVIDE_ROWS) - 1,
    EVERY_SIZE = (1 << LAB_DIVIDE_SIZES) - 1,
    ONE_AND_SIXTEEN = 1 << 0 | 1 << 4,
    QUICK_KEY = 'q'
};

static const char METHOD[] =
    "Each profile's speed is fitted to one of the paper's serial times, marked 'fitted'. The "
    "other times are predictions. They use the neighbourhood balancer, the kind that the paper "
    "used. The paper does not give its clique graph or its partition count's base cases, so for "
    "those only speed-ups compare.";

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    (void)argument;
    if (key != QUICK_KEY) {
        return ARGP_ERR_UNKNOWN;
    }
    ((lab_divide_plan *)state->input)->sizes = ONE_AND_SIXTEEN;
    return 0;
}

static void start_line(lab_table *table, const lab_divide_row *row, double nodes, double published,
                       double ours)
{
    lab_table_number(table, row->table);
    lab_table_text(table, "%s", row->program);
    lab_table_text(table, "%s", row->machine);
    if (nodes > 0) {
        lab_table_number(table, nodes);
    } else {
        lab_table_text(table, "serial");
    }
    lab_table_number(table, published);
    lab_table_number(table, ours);
    lab_table_number(table, row->same_work ? 100 * (ours / published - 1) : NAN);
    lab_table_text(table, "%s", nodes == 0 && row->prices_machine ? "fitted" : "");
}

static void add_lines(lab_table *table, const lab_divide_row *row, const lab_divide_result *ours)
{
    start_line(table, row, 0, row->serial_seconds, ours->serial_seconds);
    for (int i = 0; i <= LAB_DIVIDE_BALANCERS; i++) {
        lab_table_number(table, NAN);
    }
    for (int size = 0; size < LAB_DIVIDE_SIZES; size++) {
        if (isnan(ours->seconds[size][0])) {
            continue;
        }
        start_line(table, row, 1 << size, row->seconds[size], ours->seconds[size][0]);
        lab_table_number(table, row->serial_seconds / row->seconds[size]);
        for (int i = 0; i < LAB_DIVIDE_BALANCERS; i++) {
            lab_table_number(table, ours->serial_seconds / ours->seconds[size][i]);
        }
    }
}

static lab_table *tabulate(const lab_divide_result *results)
{
    lab_table *table =
        lab_table_create((lab_column[]){{"table", "", LAB_COUNT},
                                        {"program", NULL, LAB_TEXT},
                                        {"machine", NULL, LAB_TEXT},
                                        {"nodes", NULL, LAB_COUNT},
                                        {"published_seconds", "paper s", LAB_RATIO},
                                        {"seconds", "ours s", LAB_RATIO},
                                        {"error_percent", "error", LAB_PERCENT},
                                        {"role", NULL, LAB_TEXT},
                                        {"published_speed_up", "speed-up: paper", LAB_RATIO},
                                        {0}});
    for (int i = 0; i < LAB_DIVIDE_BALANCERS; i++) {
        lab_table_column(table, (lab_column){lab_divide_balancers[i], NULL, LAB_RATIO});
    }
    for (int row = 0; row < LAB_DIVIDE_ROWS; row++) {
        add_lines(table, &lab_divide_paper[row], &results[row]);
    }
    return table;
}

static void draw(lab_page *page, const lab_divide_row *row, const lab_divide_result *ours)
{
    char *name = hc_format("%s-%s", row->program, row->machine);
    char *title = hc_format("Table %d: %s on %s", row->table, row->program, row->machine);
    lab_figure *figure = lab_figure_create(name, title, (lab_axis){"nodes", LAB_LOG2},
                                           (lab_axis){"speed-up", LAB_LOG2});
    lab_figure_series(figure, LAB_GUIDE, "ideal");
    for (int size = 0; size < LAB_DIVIDE_SIZES; size++) {
        lab_figure_point(figure, 1 << size, 1 << size);
    }
    for (int i = 0; i < LAB_DIVIDE_BALANCERS; i++) {
        lab_figure_series(figure, LAB_LINE, "%s", lab_divide_balancers[i]);
        for (int size = 0; size < LAB_DIVIDE_SIZES; size++) {
            lab_figure_point(figure, 1 << size, ours->serial_seconds / ours->seconds[size][i]);
        }
    }
    lab_figure_series(figure, LAB_MEASURED, "paper")->look = 0;
    for (int size = 0; size < LAB_DIVIDE_SIZES; size++) {
        lab_figure_point(figure, 1 << size, row->serial_seconds / row->seconds[size]);
    }
    lab_page_figure(page, figure, "Speed-up over the serial program: %.1f s here, %.1f s there.",
                    ours->serial_seconds, row->serial_seconds);
    free(title);
    free(name);
}

static void publish(const lab_options *options, const lab_divide_result *results,
                    const lab_table *times, const lab_table *claims)
{
    lab_page *page = lab_page_create(options, "Gursoy and Kale's divide and conquer, replayed");
    lab_page_text(page, "%s", METHOD);
    lab_page_heading(page, "Claims");
    lab_page_table(page, "claims", claims);
    lab_page_heading(page, "Speed-ups");
    for (int row = 0; row < LAB_DIVIDE_ROWS; row++) {
        draw(page, &lab_divide_paper[row], &results[row]);
        if (lab_divide_paper[row].prices_machine) {
            lab_page_machine(page, lab_divide_paper[row].machine);
        }
    }
    lab_page_heading(page, "Tables 1 to 4");
    lab_page_table(page, "times", times);
    lab_page_finish(page);
}

int lab_replay_divide(int argc, char **argv)
{
    static const struct argp_option OPTIONS[] = {
        {"quick", QUICK_KEY, NULL, 0, "Run on 1 and 16 nodes only", 0}, {0}};
    static const struct argp ARGP = {
        .options = OPTIONS,
        .parser = parse_option,
        .doc = "Reruns the iPSC/2 and nCUBE/2 rows of Gursoy and Kale's Tables 1 to 4."};
    lab_divide_plan plan = {
        .rows = EVERY_ROW, .sizes = EVERY_SIZE, .balancer_count = LAB_DIVIDE_BALANCERS};
    lab_options options = {.machine = "ipsc2"};
    lab_options_parse(&options, LAB_SET | LAB_CSV | LAB_OUT | LAB_JOBS, &ARGP, &plan, argc, argv);

    lab_divide_result results[LAB_DIVIDE_ROWS];
    lab_divide_run(&options, plan, results);
    lab_table *times = tabulate(results);
    lab_table *claims = lab_divide_claims(results);
    lab_table_print(times, options.csv);
    if (!options.csv) {
        puts("\n'ours' uses the neighbourhood balancer. The last four columns are speed-ups.\n"
             "The paper does not fix the work of partitions and clique, so only their speed-ups "
             "compare.\n");
        lab_table_print(claims, false);
    }
    publish(&options, results, times, claims);
    lab_table_destroy(claims);
    lab_table_destroy(times);
    lab_options_release(&options);
    return 0;
}
