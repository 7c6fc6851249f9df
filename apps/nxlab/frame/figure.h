/* A figure's contents: curves, bars, or a map of categories. page.h draws it.
 *
 *     lab_figure *figure = lab_figure_create("speed-up", "Speed-up at n = 512",
 *         (lab_axis){"nodes", LAB_LOG2}, (lab_axis){"speed-up", LAB_FROM_ZERO});
 *     lab_figure_series(figure, LAB_LINE, "%s", strategy);
 *     lab_figure_point(figure, nodes, speed_up);
 *     lab_page_figure(page, figure, "The caption.");
 *
 * All text is copied, and is drawn as it is. A figure lasts until nxlab ends. */
#ifndef LAB_FIGURE_H
#define LAB_FIGURE_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    LAB_LINEAR,
    LAB_FROM_ZERO,
    LAB_LOG2,
    LAB_LOG10,
    LAB_LOG_BYTES, /* as LAB_LOG2, marked 256, 1K, 4K */
    LAB_NAMES      /* for lab_figure_bar and lab_figure_cell; in order of first use */
} lab_scale;

typedef struct {
    const char *label; /* with the unit */
    lab_scale scale;
} lab_axis;

/* Series differ in colour, mark and dashes, so that none depends on colour alone. */
typedef enum {
    LAB_LINE,     /* points, joined */
    LAB_CURVE,    /* a line without marks */
    LAB_POINTS,   /* marks alone */
    LAB_MEASURED, /* large open marks, in the colour of the series before */
    LAB_DASHED,   /* points joined by dashes, in the colour of the series before */
    LAB_GUIDE,    /* a thin grey dashed line: a bound, or an ideal */
    LAB_BARS,     /* side by side with the other series' bars */
    LAB_LAYERS,   /* bars in front of the series before: give a stack's running totals, top first */
    LAB_CELLS     /* made by lab_figure_cell */
} lab_style;

typedef struct {
    double x;
    double y;
    double low; /* the ends of its band, or NAN */
    double high;
} lab_point;

typedef struct {
    char *title;
    lab_style style;
    size_t look;   /* which colour and mark; the next unused, unless the caller changes it */
    char *note;    /* of cells: a second line, or "" */
    bool is_faint; /* of cells */
    lab_point *points;
    size_t count;
} lab_series;

typedef struct {
    char *label;
    lab_scale scale;
    char **names;
    size_t name_count;
} lab_figure_axis;

typedef struct {
    char *name; /* of its files: letters, digits, '-' and '_' */
    char *title;
    lab_figure_axis x;
    lab_figure_axis y;
    lab_series *series;
    size_t series_count;
    size_t looks_used;
    bool has_bands;
    bool is_narrow; /* for one column of a paper, or to stand beside others */
} lab_figure;

lab_figure *lab_figure_create(const char *name, const char *title, lab_axis x, lab_axis y);

/* Starts a series; an empty title keeps it out of the key. The result lasts until the next. */
__attribute__((format(printf, 3, 4))) lab_series *
lab_figure_series(lab_figure *self, lab_style style, const char *format, ...);

/* Adds to the latest series. A point that the axes cannot show, such as NAN, is left out. */
void lab_figure_point(lab_figure *self, double x, double y);

/* The same over a name on the x axis, for bars or any other style. */
void lab_figure_bar(lab_figure *self, const char *name, double y);

/* Fills a cell of a map, whose axes are both LAB_NAMES, with a category's colour and name, and a
 * note unless that is null. The result is the series of all such cells, and lasts until the next.
 */
lab_series *lab_figure_cell(lab_figure *self, const char *column, const char *row,
                            const char *category, const char *note);

/* Gives each point the middle 90% of the same point in `draws`, which have the same series. */
void lab_figure_add_bands(lab_figure *self, lab_figure *const *draws, size_t count);

#endif
