#include "apps/nxlab/papers/jacobi/figures.h"

#include <inttypes.h>
#include <stdlib.h>

#include "apps/nxlab/frame/text.h"

static const char *const VERSION_NAMES[LAB_JACOBI_VERSIONS] = {"overlap", "no overlap",
                                                               "gcolx (stand-in)"};
static const lab_axis ORDER_AXIS = {"matrix order n", LAB_FROM_ZERO};

typedef double (*measure)(const lab_jacobi_point *point, int version);

__attribute__((format(printf, 4, 5))) static lab_figure *create(const char *name, lab_axis x,
                                                                lab_axis y, const char *format, ...)
{
    char *title;
    LAB_FORMAT(title, format);
    lab_figure *figure = lab_figure_create(name, title, x, y);
    free(title);
    return figure;
}

static double seconds(const lab_jacobi_point *point, int version)
{
    return point->versions[version]->seconds;
}

static double gain(const lab_jacobi_point *point, int version)
{
    (void)version;
    return lab_jacobi_overlap_gain(point);
}

/* The two readings of beta share a colour. A line for gcolx would hide the one without overlap. */
static lab_style style_of(int version, int reading)
{
    if (version == LAB_JACOBI_GCOLX) {
        return reading == 0 ? LAB_POINTS : LAB_MEASURED;
    }
    return reading == 0 ? LAB_LINE : LAB_DASHED;
}

static void plot(lab_figure *figure, const lab_jacobi_study *study, bool by_nodes, measure value,
                 int version)
{
    for (int i = 0; i < LAB_JACOBI_READINGS; i++) {
        const lab_jacobi_reading *reading = &study->readings[i];
        const lab_jacobi_curve *curve = by_nodes ? &reading->by_nodes : &reading->by_order;
        lab_figure_series(figure, style_of(version, i), "%s, %g us/byte", VERSION_NAMES[version],
                          reading->beta_us);
        for (const lab_jacobi_point *point = curve->points; point <= lab_jacobi_last(curve);
             point++) {
            const lab_jacobi_case *where = lab_jacobi_where(point);
            lab_figure_point(figure, (double)(by_nodes ? where->nodes : where->order),
                             value(point, version));
        }
    }
}

static void plot_versions(lab_figure *figure, const lab_jacobi_study *study, bool by_nodes,
                          measure value)
{
    for (int version = 0; version < LAB_JACOBI_VERSIONS; version++) {
        plot(figure, study, by_nodes, value, version);
    }
}

static void draw_speed_up(lab_page *page, const lab_jacobi_study *study)
{
    lab_figure *figure = create("figure-7", ORDER_AXIS, (lab_axis){"speed-up", LAB_FROM_ZERO},
                                "Figure 7: speed-up on %" PRId64 " nodes", study->nodes);
    plot_versions(figure, study, false, lab_jacobi_speed_up);
    lab_figure_series(figure, LAB_GUIDE, "P/2");
    lab_figure_point(figure, 0, (double)study->nodes / 2);
    lab_figure_point(figure, (double)study->order, (double)study->nodes / 2);
    lab_page_figure(page, figure,
                    "Against the sequential solver, which uses symmetry. Intel's algorithm for "
                    "gcolx is unknown; its stand-in is a dimension exchange, so its marks lie "
                    "on the curve without overlap.");
}

static void draw_times(lab_page *page, const lab_jacobi_study *study)
{
    lab_figure *figure = create("figure-8", ORDER_AXIS, (lab_axis){"time (s)", LAB_FROM_ZERO},
                                "Figure 8: time on %" PRId64 " nodes", study->nodes);
    plot_versions(figure, study, false, seconds);
    lab_page_figure(page, figure, "All sweeps, without the distribution of the matrix.");
}

static void draw_efficiency(lab_page *page, const lab_jacobi_study *study)
{
    lab_figure *figure =
        create("figure-9", (lab_axis){"nodes P", LAB_LOG2}, (lab_axis){"efficiency", LAB_FROM_ZERO},
               "Figure 9: efficiency at n = %" PRId64, study->order);
    plot_versions(figure, study, true, lab_jacobi_efficiency);
    lab_page_figure(page, figure,
                    "The parallel solver does twice the arithmetic of the sequential one, which "
                    "in turn has to copy each rotated column to its row.");
}

static void draw_gain(lab_page *page, const lab_jacobi_study *study)
{
    lab_figure *figure =
        create("figure-10", ORDER_AXIS, (lab_axis){"time saved (%)", LAB_FROM_ZERO},
               "Figure 10: gain from overlap on %" PRId64 " nodes", study->nodes);
    plot(figure, study, false, gain, LAB_JACOBI_OVERLAP);
    if (study->nodes == LAB_JACOBI_PAPER_NODES) {
        lab_figure_series(figure, LAB_POINTS, "the paper's text");
        lab_figure_point(figure, LAB_JACOBI_PAPER_BREAK_EVEN_ORDER, 0);
        lab_figure_point(figure, LAB_JACOBI_PAPER_ORDER, LAB_JACOBI_PAPER_GAIN);
    }
    lab_page_figure(page, figure, "As a share of the time without overlap.");
}

static void draw_rotations(lab_page *page, const lab_jacobi_study *study)
{
    const lab_jacobi_point *point = lab_jacobi_figure_11(study);
    const lab_jacobi_run *runs[] = {point->versions[LAB_JACOBI_OVERLAP], point->sequential};
    lab_figure *figure = create("figure-11", (lab_axis){"sweep", LAB_LINEAR},
                                (lab_axis){"rotations performed", LAB_FROM_ZERO},
                                "Figure 11: rotations at n = %" PRId64, runs[0]->what.order);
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

void lab_jacobi_draw_paper(lab_page *page, const lab_jacobi_study *study)
{
    draw_speed_up(page, study);
    draw_times(page, study);
    draw_efficiency(page, study);
    draw_gain(page, study);
    draw_rotations(page, study);
}

void lab_jacobi_draw_ideas(lab_page *page, const lab_jacobi_study *study)
{
    lab_figure *figure = create(
        "future-work-times", (lab_axis){"", LAB_NAMES}, (lab_axis){"time (s)", LAB_FROM_ZERO},
        "Future work at n = %" PRId64 " on %" PRId64 " nodes", study->order, study->nodes);
    lab_figure_series(figure, LAB_BARS, "%s", "");
    for (int i = 0; i < LAB_JACOBI_IDEAS; i++) {
        lab_figure_bar(figure, study->ideas[i].name, study->ideas[i].run->seconds);
    }
    lab_page_figure(page, figure, "The first bar is the paper's overlapped version.");
}
