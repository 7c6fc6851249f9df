#include "apps/nxlab/validate/show.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/html.h"
#include "calibration/published.h"
#include "hypercube/support/memory.h"

enum {
    BIN_PERCENT = 5,
    BINS_EACH_WAY = 20
};

static const lab_term TERMS[] = {
    {"row", "Its number in the figure and among the sources."},
    {"quantity", "What was measured."},
    {"role", "An input set a value or shaped the model; a prediction did not. A rough figure's "
             "source does not say just what it measured."},
    {"published", "The real machine's figure, or a bound on it."},
    {"ours", "The emulator's."},
    {"unit", "Of both."},
    {"error", "Ours less the published, as a share of the published."},
    {"verdict", "It agrees if it is within the aim, and a bound holds if ours is on its side. "
                "Undecided means that the draws differ."},
    {"linear scaling",
     "What scaling from an input of the same kind would predict, with no emulator."},
    {"its error", "The error of that."},
    {"same source", "Yes if we ran the very program that was measured, or it is one call."},
    {"inside", "Whether the interval holds the published figure."},
    {"width", "Of the interval, as a share of our value."},
    {"source", "Where it was published. It leads to how we found ours."},
    {0}};

static bool is_dotted(const lab_table *table, size_t row)
{
    return lab_table_says(table, row, "role", "prediction") &&
           lab_table_says(table, row, "relation", "equal");
}

/* Bins count from 1 each way, so that the aim is at the edge of one. */
static int bin_of(double error)
{
    int bin = (int)fmin(fmax(ceil(fabs(error) / BIN_PERCENT), 1), BINS_EACH_WAY);
    return error < 0 ? -bin : bin;
}

static void write_bin(FILE *stream, const lab_table *table, int bin)
{
    fputs(abs(bin) * BIN_PERCENT <= CAL_AIM_PERCENT ? "<div class=\"aim\">" : "<div>", stream);
    for (size_t row = 0; row < lab_table_rows(table); row++) {
        double error = lab_table_value(table, row, "error_percent");
        if (is_dotted(table, row) && bin_of(error) == bin) {
            char *name = hc_format("%s, %s: %+.1f%%", lab_table_cell(table, row, "machine"),
                                   lab_table_cell(table, row, "quantity"), error);
            fprintf(stream, "<a href=\"#row-%zu\"", row + 1);
            lab_html(stream, " title=\"%s\"></a>", name);
            free(name);
        }
    }
    fputs("</div>\n", stream);
}

void lab_validation_show_errors(lab_page *page, const lab_table *table)
{
    FILE *stream = lab_page_stream(page);
    bool has_any = false;
    for (size_t row = 0; row < lab_table_rows(table); row++) {
        has_any |= is_dotted(table, row);
    }
    if (!stream || !has_any) {
        return;
    }
    fputs("<figure><div class=\"dots\">\n", stream);
    for (int bin = -BINS_EACH_WAY; bin <= BINS_EACH_WAY; bin += bin == -1 ? 2 : 1) {
        write_bin(stream, table, bin);
    }
    fprintf(
        stream,
        "</div><div "
        "class=\"scale\"><span>&minus;%d%%</span><span>0</span><span>+%d%%</span></div>\n"
        "<figcaption>A dot for each prediction, by its error; the last column has all beyond it. "
        "The aim of %d%% is shaded. A dot leads to its row.</figcaption></figure>\n",
        BINS_EACH_WAY * BIN_PERCENT, BINS_EACH_WAY * BIN_PERCENT, CAL_AIM_PERCENT);
}

static size_t first_with_source_of(const lab_table *table, size_t row)
{
    size_t first = 0;
    while (!lab_table_says(table, first, "source", lab_table_cell(table, row, "source"))) {
        first++;
    }
    return first;
}

void lab_validation_show_table(lab_page *page, lab_table *table)
{
    lab_table *links = lab_table_create((lab_column[]){{NULL, "source", LAB_TEXT}, {0}});
    for (size_t row = 0; row < lab_table_rows(table); row++) {
        const char *source = lab_table_cell(table, row, "source");
        lab_table_text(links, "%.*s", (int)strcspn(source, ",;("), source);
        lab_table_link(links, "#method-%zu", row + 1);
    }
    lab_table_join(table, links, NULL, NULL);
    lab_page_terms(page, table, TERMS);
    lab_page_table(page, "validation", table);
}

static void show_source(lab_page *page, const lab_table *table, size_t first, char *const *methods)
{
    lab_html(lab_page_stream(page), "<h3>%s</h3>\n", lab_table_cell(table, first, "source"));
    lab_table *rows = lab_table_create((lab_column[]){{NULL, "row", LAB_COUNT},
                                                      {NULL, "quantity", LAB_TEXT},
                                                      {NULL, "ours is from", LAB_TEXT},
                                                      {NULL, "note", LAB_TEXT},
                                                      {0}});
    for (size_t row = first; row < lab_table_rows(table); row++) {
        if (lab_table_says(table, row, "source", lab_table_cell(table, first, "source"))) {
            lab_table_number(rows, (double)row + 1);
            lab_table_link(rows, "#row-%zu", row + 1);
            lab_table_anchor(rows, "method-%zu", row + 1);
            lab_table_text(rows, "%s", lab_table_cell(table, row, "quantity"));
            lab_table_text(rows, "%s", methods[row]);
            lab_table_text(rows, "%s", lab_table_cell(table, row, "note"));
        }
    }
    lab_page_table(page, NULL, rows);
}

void lab_validation_show_sources(lab_page *page, const lab_table *table, char *const *methods)
{
    lab_page_heading(page, "Sources");
    for (size_t row = 0; page && row < lab_table_rows(table); row++) {
        if (first_with_source_of(table, row) == row) {
            show_source(page, table, row, methods);
        }
    }
}
