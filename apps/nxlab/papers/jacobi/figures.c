/* The paper's Figures 7 to 11, and one of its future work. */
#include "apps/nxlab/papers/jacobi/study.h"

static const char *const VERSION_NAMES[VERSIONS] = {"overlap", "no overlap", "gcolx (stand-in)"};
static const lab_axis ORDER_AXIS = {"matrix order n", LAB_FROM_ZERO};
static const lab_axis TIME_AXIS = {"time (s)", LAB_FROM_ZERO};

/* The two readings of beta share a colour. A line for gcolx would hide the one without overlap. */
static const lab_style STYLES[VERSIONS][READINGS] = {
    {LAB_LINE, LAB_DASHED}, {LAB_LINE, LAB_DASHED}, {LAB_POINTS, LAB_MEASURED}};

static double seconds(const jacobi_point *point, int version)
{
    return point->versions[version]->seconds;
}

/* Draws the first `versions`. */
static void plot(lab_figure *figure, const jacobi_study *study, bool by_nodes,
                 jacobi_measure *value, int versions)
{
    for (int version = 0; version < versions; version++) {
        for (int i = 0; i < READINGS; i++) {
            const jacobi_reading *reading = &study->readings[i];
            const jacobi_curve *curve = by_nodes ? &reading->by_nodes : &reading->by_order;
            lab_figure_series(figure, STYLES[version][i], "%s, %g us/byte", VERSION_NAMES[version],
                              reading->beta_us);
            for (const jacobi_point *at = curve->points; at <= lab_jacobi_last(curve); at++) {
                lab_figure_point(figure, by_nodes ? at->nodes : at->order, value(at, version));
            }
        }
    }
}

static void draw_rotations(const jacobi_point *point, lab_page *page)
{
    const jacobi_run *runs[] = {point->versions[OVERLAP], point->sequential};
    lab_figure *figure = lab_figure_create(
        "figure-11", hc_format("Figure 11: rotations at n = %d", point->order),
        (lab_axis){"sweep", LAB_LINEAR}, (lab_axis){"rotations performed", LAB_FROM_ZERO});
    for (int i = 0; i < 2; i++) {
        lab_figure_series(figure, LAB_LINE, i == 0 ? "caterpillar track" : "row-cyclic");
        for (int sweep = 0; sweep < runs[i]->sweeps; sweep++) {
            lab_figure_point(figure, sweep + 1, runs[i]->sweep_rotations[sweep]);
        }
    }
    lab_page_figure(page, figure,
                    "With jacobi's default threshold. The caterpillar track is the parallel "
                    "solver's order, and row-cyclic the sequential one's.");
}

void lab_jacobi_draw_paper(const void *data, lab_page *page)
{
    const jacobi_study *study = data;
    int order = study->largest->order;
    int nodes = study->largest->nodes;
    lab_figure *figure =
        lab_figure_create("figure-7", hc_format("Figure 7: speed-up on %d nodes", nodes),
                          ORDER_AXIS, (lab_axis){"speed-up", LAB_FROM_ZERO});
    plot(figure, study, false, lab_jacobi_speed_up, VERSIONS);
    lab_figure_series(figure, LAB_GUIDE, "P/2");
    lab_figure_point(figure, 0, nodes / 2.0);
    lab_figure_point(figure, order, nodes / 2.0);
    lab_page_figure(page, figure,
                    "Against the sequential solver, which uses symmetry. Intel's algorithm for "
                    "gcolx is unknown; its stand-in is a dimension exchange, so its marks lie "
                    "on the curve without overlap.");

    figure = lab_figure_create("figure-8", hc_format("Figure 8: time on %d nodes", nodes),
                               ORDER_AXIS, TIME_AXIS);
    plot(figure, study, false, seconds, VERSIONS);
    lab_page_figure(page, figure, "All sweeps, without the distribution of the matrix.");

    figure =
        lab_figure_create("figure-9", hc_format("Figure 9: efficiency at n = %d", order),
                          (lab_axis){"nodes P", LAB_LOG2}, (lab_axis){"efficiency", LAB_FROM_ZERO});
    plot(figure, study, true, lab_jacobi_efficiency, VERSIONS);
    lab_page_figure(page, figure,
                    "The parallel solver does twice the arithmetic of the sequential one, which "
                    "in turn has to copy each rotated column to its row.");

    figure =
        lab_figure_create("figure-10", hc_format("Figure 10: gain from overlap on %d nodes", nodes),
                          ORDER_AXIS, (lab_axis){"time saved (%)", LAB_FROM_ZERO});
    plot(figure, study, false, lab_jacobi_gain, 1);
    if (nodes == PAPER_NODES) {
        lab_figure_series(figure, LAB_POINTS, "the paper's text");
        lab_figure_point(figure, PAPER_BREAK_EVEN_ORDER, 0);
        lab_figure_point(figure, PAPER_ORDER, PAPER_GAIN);
    }
    lab_page_figure(page, figure, "As a share of the time without overlap.");
    draw_rotations(study->figure_11, page);
}

void lab_jacobi_draw_ideas(const void *data, lab_page *page)
{
    const jacobi_study *study = data;
    const char *title = hc_format("Future work at n = %d on %d nodes", study->largest->order,
                                  study->largest->nodes);
    lab_figure *figure =
        lab_figure_create("future-work-times", title, (lab_axis){"", LAB_NAMES}, TIME_AXIS);
    lab_figure_series(figure, LAB_BARS, "%s", "");
    for (int i = 0; i < IDEAS; i++) {
        lab_figure_bar(figure, study->ideas[i].name, study->ideas[i].run->seconds);
    }
    lab_page_figure(page, figure, "The first bar is the paper's overlapped version.");
}
