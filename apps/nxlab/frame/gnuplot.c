#include "apps/nxlab/frame/gnuplot.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/provenance.h"
#include "apps/nxlab/frame/text.h"

/* Okabe and Ito's colours without the yellow, then three of Tol's: all stay distinct under the
 * common kinds of colour blindness. Marks are gnuplot's point types. */
static const char *const COLOURS[] = {"0072B2", "D55E00", "009E73", "CC79A7", "E69F00",
                                      "56B4E9", "000000", "882255", "999933", "332288"};
static const int MARKS[] = {7, 5, 9, 13, 11, 15, 1, 2, 3};

enum {
    COLOUR_COUNT = sizeof COLOURS / sizeof *COLOURS,
    MARK_COUNT = sizeof MARKS / sizeof *MARKS,
    FIRST_FILLED_MARK = 5, /* the type before a filled one is its outline */
    MAX_TICKS = 14,
    MAX_NOTED_ROWS = 14,
    MAX_KEY_ROWS = 14, /* in the usual size */
    FOOT_BYTES = 160,  /* in a line */
    FOOT_LINES = 6,
    NAME_ROOM = 80 /* characters that fit side by side along the x axis */
};

#define BAR_GROUP_WIDTH 0.8

void lab_gnuplot_data(const lab_figure *figure, FILE *stream)
{
    const lab_figure_axis *axes[] = {&figure->x, &figure->y};
    for (size_t a = 0; a < 2; a++) {
        const char *place = a == 0 ? "column" : "row";
        lab_write_csv(stream, axes[a]->scale == LAB_NAMES ? place : axes[a]->label);
        fputc(',', stream);
    }
    fputs("series", stream);
    fputs(figure->x.scale == LAB_NAMES ? ",column_name" : "", stream);
    fputs(figure->y.scale == LAB_NAMES ? ",row_name" : "", stream);
    fputs(figure->has_bands ? ",low,high" : "", stream);
    lab_provenance_end_header(stream, lab_provenance_has_column(figure->y.label) ? "nxlab_" : "");
    for (const lab_series *s = figure->series; s < figure->series + figure->series_count; s++) {
        for (const lab_point *point = s->points; point < s->points + s->count; point++) {
            fprintf(stream, "%.12g,%.12g,", point->x, point->y);
            lab_write_csv(stream, s->title);
            for (size_t a = 0; a < 2; a++) {
                if (axes[a]->scale == LAB_NAMES) {
                    fputc(',', stream);
                    lab_write_csv(stream, axes[a]->names[(size_t)(a == 0 ? point->x : point->y)]);
                }
            }
            if (figure->has_bands) {
                fprintf(stream, isnan(point->low) ? ",," : ",%.12g,%.12g", point->low, point->high);
            }
            lab_provenance_end_row(stream);
        }
    }
}

/* Between single quotes gnuplot expands nothing. A doubled quote at the start confuses its
 * scanner, so apostrophes become typographic ones. */
static void write_string(FILE *stream, const char *before, const char *text, const char *after)
{
    fprintf(stream, "%s'", before);
    for (; *text; text++) {
        if (*text == '\'') {
            fputs("\u2019", stream);
        } else {
            fputc((unsigned char)*text < ' ' ? ' ' : *text, stream);
        }
    }
    fprintf(stream, "'%s", after);
}

typedef struct {
    double least;
    double most;
} range;

static range range_of(const lab_figure *figure, char axis)
{
    range found = {INFINITY, -INFINITY};
    for (const lab_series *s = figure->series; s < figure->series + figure->series_count; s++) {
        for (size_t i = 0; i < s->count; i++) {
            double value = axis == 'x' ? s->points[i].x : s->points[i].y;
            found = (range){fmin(found.least, value), fmax(found.most, value)};
            if (axis == 'y') {
                found = (range){fmin(found.least, s->points[i].low),
                                fmax(found.most, s->points[i].high)};
            }
        }
    }
    return found.least <= found.most ? found : (range){1, 1};
}

/* The label of a tick is a format, in which gnuplot would look for the tick's value. */
static void write_tick_label(FILE *stream, const char *before, const char *name)
{
    char *label = NULL;
    lab_append(&label, "%s", "");
    for (; *name; name++) {
        lab_append(&label, "%c%s", *name, *name == '%' ? "%" : "");
    }
    write_string(stream, before, label, "");
    free(label);
}

static void write_names(FILE *stream, char axis, const lab_figure_axis *self)
{
    size_t longest = 0;
    fprintf(stream, "set %crange [-0.5:%g]\nset %ctics scale 0 (", axis,
            fmax((double)self->name_count, 1) - 0.5, axis);
    for (size_t i = 0; i < self->name_count; i++) {
        write_tick_label(stream, i ? ", " : "", self->names[i]);
        fprintf(stream, " %zu", i);
        longest = strlen(self->names[i]) > longest ? strlen(self->names[i]) : longest;
    }
    bool crowded = axis == 'x' && (longest + 1) * self->name_count > NAME_ROOM;
    fprintf(stream, ")%s\nset grid no%ctics\n", crowded ? " rotate by 35 right" : "", axis);
}

static void write_powers_of_two(FILE *stream, char axis, lab_scale scale, range data)
{
    int first = (int)floor(log2(data.least));
    int last = (int)ceil(log2(data.most));
    fprintf(stream, "set logscale %c 2\nset %crange [%.9g:%.9g]\nset %ctics (", axis, axis,
            ldexp(1, first) / 1.15, (axis == 'x' ? data.most : ldexp(1, last)) * 1.15, axis);
    for (int power = first; power <= last; power += 1 + (last - first) / MAX_TICKS) {
        double value = ldexp(1, power);
        char *label = NULL;
        if (scale == LAB_LOG_BYTES) {
            label = lab_bytes_text(value);
        } else {
            lab_append(&label, "%.8g", value);
        }
        fprintf(stream, "%s'%s' %.17g", power > first ? ", " : "", label, value);
        free(label);
    }
    fputs(")\n", stream);
}

/* A narrow range is marked at 1, 2 and 5, since it may hold no power of ten. */
static void write_powers_of_ten(FILE *stream, char axis, range data)
{
    static const double STEPS[] = {1, 2, 5};
    range shown = {data.least / 1.6, data.most * 1.6};
    fprintf(stream, "set logscale %c 10\nset %crange [%.9g:%.9g]\nset format %c '%%g'\n", axis,
            axis, shown.least, shown.most, axis);
    if (shown.most / shown.least > 300) {
        return;
    }
    fprintf(stream, "set %ctics (", axis);
    const char *separator = "";
    for (int power = (int)floor(log10(shown.least)); power <= log10(shown.most); power++) {
        for (size_t i = 0; i < 3; i++) {
            fprintf(stream, "%s%e", separator, STEPS[i] * pow(10, power));
            separator = ", ";
        }
    }
    fputs(")\n", stream);
}

static void write_linear(FILE *stream, char axis, bool from_zero, range data)
{
    if (from_zero) {
        data = (range){fmin(data.least, 0), fmax(data.most, 0)};
    }
    double span = data.most > data.least ? data.most - data.least : fabs(data.most);
    double margin = span > 0 ? span / 25 : 1;
    fprintf(stream, "set %crange [%.15g:%.15g]\nset format %c '%%g'\n", axis,
            from_zero && data.least == 0 ? 0 : data.least - margin, data.most + margin, axis);
}

static void write_axis(FILE *stream, const lab_figure *figure, char axis)
{
    const lab_figure_axis *self = axis == 'x' ? &figure->x : &figure->y;
    write_string(stream, axis == 'x' ? "set xlabel " : "set ylabel ", self->label, "\n");
    if (self->scale == LAB_NAMES) {
        write_names(stream, axis, self);
    } else if (self->scale == LAB_LOG2 || self->scale == LAB_LOG_BYTES) {
        write_powers_of_two(stream, axis, self->scale, range_of(figure, axis));
    } else if (self->scale == LAB_LOG10) {
        write_powers_of_ten(stream, axis, range_of(figure, axis));
    } else {
        write_linear(stream, axis, self->scale == LAB_FROM_ZERO, range_of(figure, axis));
    }
}

/* How many series of that style come before `end`. */
static size_t count_style(const lab_figure *figure, const lab_series *end, lab_style style)
{
    size_t count = 0;
    for (const lab_series *s = figure->series; s < end; s++) {
        count += s->style == style;
    }
    return count;
}

static double bar_width(const lab_figure *figure)
{
    return BAR_GROUP_WIDTH /
           (double)count_style(figure, figure->series + figure->series_count, LAB_BARS);
}

static double bar_shift(const lab_figure *figure, const lab_series *series)
{
    return ((double)count_style(figure, series, LAB_BARS) + 0.5) * bar_width(figure) -
           BAR_GROUP_WIDTH / 2;
}

static void write_bars(FILE *stream, const lab_figure *figure, const lab_series *series)
{
    fprintf(stream, "using ($1%+f):2:(%f) with boxes fs solid border lc 'white' fc '#%s'",
            bar_shift(figure, series), bar_width(figure), COLOURS[series->look % COLOUR_COUNT]);
}

/* A line gets a shaded band, and anything else whiskers. */
static void write_band(FILE *stream, const lab_figure *figure, const lab_series *series,
                       const char *rows)
{
    bool wide = false;
    for (size_t i = 0; i < series->count; i++) {
        wide |= series->points[i].low < series->points[i].high;
    }
    if (!wide) {
        return;
    }
    const char *colour = COLOURS[series->look % COLOUR_COUNT];
    int low = figure->x.scale == LAB_NAMES ? 5 : 4;
    bool is_bar = series->style == LAB_BARS;
    fprintf(stream, ", \\\n    data %s using ", rows);
    if (series->count > 1 &&
        (series->style == LAB_LINE || series->style == LAB_CURVE || series->style == LAB_DASHED)) {
        fprintf(stream, "1:%d:%d with filledcurves fs transparent solid 0.14 noborder fc '#%s'",
                low, low + 1, colour);
    } else {
        fprintf(stream,
                "($1%+f):%d:(0):($%d-$%d) with vectors heads size screen 0.004,90 fixed lc '#%s'",
                is_bar ? bar_shift(figure, series) : 0, low, low + 1, low,
                is_bar ? "222222" : colour);
    }
    fputs(" notitle", stream);
}

static void write_style(FILE *stream, const lab_figure *figure, const lab_series *series)
{
    const char *colour = COLOURS[series->look % COLOUR_COUNT];
    int mark = MARKS[series->look % MARK_COUNT];
    int outline = mark >= FIRST_FILLED_MARK ? mark - 1 : mark;
    size_t dashes = 1 + series->look / COLOUR_COUNT;
    /* Left to choose its own columns, gnuplot drops each row whose title is empty. */
    fputs(series->style >= LAB_BARS ? "" : "using 1:2 ", stream);
    switch (series->style) {
    case LAB_LINE:
        fprintf(stream, "with linespoints lc '#%s' lw 1.6 dt %zu pt %d", colour, dashes, mark);
        break;
    case LAB_CURVE:
        fprintf(stream, "with lines lc '#%s' lw 1.6 dt %zu", colour, dashes);
        break;
    case LAB_POINTS:
        fprintf(stream, "with points lc '#%s' pt %d", colour, mark);
        break;
    case LAB_MEASURED:
        fprintf(stream, "with points lc '#%s' lw 1.5 pt %d ps 1.3", colour, outline);
        break;
    case LAB_DASHED:
        fprintf(stream, "with linespoints lc '#%s' lw 1.6 dt 2 pt %d", colour, outline);
        break;
    case LAB_GUIDE:
        fprintf(stream, "with lines lc '#666666' lw 1.2 dt %zu",
                2 + (*series->title ? count_style(figure, series, LAB_GUIDE) : 0));
        break;
    case LAB_BARS:
        write_bars(stream, figure, series);
        break;
    case LAB_LAYERS:
        fprintf(stream, "using 1:2:(0.7) with boxes fs solid border lc 'white' fc '#%s'", colour);
        break;
    case LAB_CELLS:
        fprintf(stream, "using 1:2:(0.48):(0.46) with boxxyerror fs transparent solid %s fc '#%s'",
                series->is_faint ? "0.06 border dt 3" : "0.45 noborder", colour);
        break;
    }
}

/* Of the usual width. */
static double width_of(const lab_figure *figure)
{
    return figure->is_narrow ? 0.55 : 1;
}

static void write_cell_label(FILE *stream, const lab_figure *figure, const char *rows,
                             const char *text, double rise, double size)
{
    double fitting = 125.0 * width_of(figure) / (double)(figure->x.name_count * (strlen(text) + 1));
    fprintf(stream, ", \\\n    data %s using 1:($2%+g):", rows, rise);
    write_string(stream, "(", text, ") with labels notitle");
    fprintf(stream, " font ',%d'", (int)fmax(4, fmin(size, 9 * fitting)));
}

static void write_cell_labels(FILE *stream, const lab_figure *figure, const lab_series *series,
                              const char *rows)
{
    size_t count = figure->y.name_count;
    bool is_noted = *series->note && count <= MAX_NOTED_ROWS;
    double rise = is_noted ? 0.2 * fmin(1, (double)count / 8) : 0;
    write_cell_label(stream, figure, rows, series->title, rise, count <= 8 ? 15 : 11);
    if (is_noted) {
        write_cell_label(stream, figure, rows, series->note, -rise, count <= 8 ? 12 : 9);
    }
}

static void write_plot(FILE *stream, const lab_figure *figure)
{
    size_t row = 0;
    fputs("plot", stream);
    for (const lab_series *s = figure->series; s < figure->series + figure->series_count; s++) {
        if (s->count == 0) {
            continue;
        }
        char rows[64];
        snprintf(rows, sizeof rows, "skip 1 every ::%zu::%zu", row, row + s->count - 1);
        fprintf(stream, "%s \\\n    data %s ", row ? "," : "", rows);
        write_style(stream, figure, s);
        write_string(stream, " title ", s->title, "");
        if (s->style == LAB_CELLS) {
            write_cell_labels(stream, figure, s, rows);
        }
        write_band(stream, figure, s, rows);
        row += s->count;
    }
    fputs(row ? "\n" : " NaN notitle\n", stream);
}

/* The data has the whole of a command that is too long for these lines. */
static void write_foot(FILE *stream, const lab_figure *figure)
{
    const double line_height = 0.024;
    char *text = lab_provenance_text();
    lab_append(&text, "%s", figure->has_bands ? "   (Bands: 90% of draws.)" : "");
    int lines = 0;
    for (const char *rest = text; *rest && lines < FOOT_LINES; lines++) {
        size_t bytes = strnlen(rest, (size_t)(FOOT_BYTES * width_of(figure)));
        const char *space = rest[bytes] ? memrchr(rest + 1, ' ', bytes) : NULL;
        bytes = space ? (size_t)(space - rest) : bytes;
        while ((rest[bytes] & 0xC0) == 0x80) {
            bytes++;
        }
        char *line = hc_format("%.*s%s", (int)bytes, rest,
                               lines + 1 == FOOT_LINES && rest[bytes] ? " ..." : "");
        fprintf(stream, "foot%d = ", lines);
        write_string(stream, "", line, "\n");
        free(line);
        rest += bytes + strspn(rest + bytes, " ");
    }
    for (int i = 0; i < lines; i++) {
        fprintf(stream, "set label foot%d at screen 0.012,%g font ',9' tc '#666666'\n", i,
                (lines - i - 0.2) * line_height);
    }
    fprintf(stream, "set origin 0,%g\nset size 1,%g\n", lines * line_height,
            1 - lines * line_height);
    free(text);
}

void lab_gnuplot_script(const lab_figure *figure, FILE *stream)
{
    fprintf(stream,
            "# Written by nxlab " HC_VERSION
            ". To draw it again, run gnuplot on it in its folder.\n"
            "name = '%s'\n"
            "data = name . '.csv'\n"
            "if (!exists('svg')) { svg = name . '.svg'; pdf = name . '.pdf' }\n"
            "set encoding utf8\n"
            "set datafile separator comma\n"
            "set terminal svg size %g,480 font 'Helvetica,Arial,sans-serif,14' noenhanced "
            "background 'white'\n"
            "set output svg\n"
            "set border 3 lc '#444444'\n"
            "set tics nomirror out scale 0.6,0.3 textcolor 'black'\n"
            "set grid xtics ytics lt 1 lc '#E4E4E4'\n"
            "set key outside right top Left reverse samplen 2.5 spacing 1.1\n"
            "set pointsize 0.7\n",
            figure->name, 800 * width_of(figure));
    write_string(stream, "set title ", figure->title, "\n");
    write_foot(stream, figure);
    write_axis(stream, figure, 'x');
    write_axis(stream, figure, 'y');
    fputs(figure->series_count > MAX_KEY_ROWS ? "set key font ',11' spacing 1\n" : "", stream);
    /* The cells of a map carry their names. */
    fputs(figure->y.scale == LAB_NAMES ? "unset key\n" : "", stream);
    write_plot(stream, figure);
    fprintf(stream,
            "set terminal pdfcairo size %gin,4.8in font 'Helvetica,14' noenhanced\n"
            "set output pdf\n"
            "replot\n"
            "unset output\n",
            8 * width_of(figure));
}
