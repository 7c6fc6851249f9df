/* What --out writes: index.html, and beside it each table's CSV and each figure's SVG, PDF, data
 * and gnuplot script. The page opens with its answer and its contents, and ends with the version,
 * model revision, command, seed and profile.
 *
 * Without --out there is no page: lab_page_create returns null, and the other calls then write
 * nothing. Text is never taken as markup. A failure to write ends nxlab. */
#ifndef LAB_PAGE_H
#define LAB_PAGE_H

#include "apps/nxlab/frame/figure.h"
#include "apps/nxlab/frame/options.h"
#include "apps/nxlab/frame/table.h"

typedef struct lab_page lab_page;

/* Call it once the results are in, since it removes an older page. `options` must outlast it. */
lab_page *lab_page_create(const lab_options *options, const char *title);

__attribute__((format(printf, 2, 3))) void lab_page_heading(lab_page *self, const char *format,
                                                            ...);
__attribute__((format(printf, 2, 3))) void lab_page_text(lab_page *self, const char *format, ...);

/* A paragraph of the answer, which opens the page whenever it is given. It keeps its lines. */
__attribute__((format(printf, 2, 3))) void lab_page_answer(lab_page *self, const char *format, ...);

/* Ends the answer's latest paragraph with a link to the figure of that name. */
void lab_page_cite(lab_page *self, const char *figure);

/* For markup of the caller's own, written with lab_html. Null while nothing is being written. */
FILE *lab_page_stream(lab_page *self);

/* What a column means, by the heading that people see. */
typedef struct {
    const char *heading;
    const char *meaning;
} lab_term;

/* Explains each column that the table shows. `terms` ends with {0}, and may be null. */
void lab_page_terms(lab_page *self, const lab_table *table, const lab_term *terms);

/* Shows the table, and writes NAME.csv unless `name` is null. No figure may have that name. The
 * address #NAME leads to either. */
void lab_page_table(lab_page *self, const char *name, const lab_table *table);

/* Writes NAME.csv and links to it, for a table too long to show. */
void lab_page_data(lab_page *self, const char *name, const lab_table *table);

/* Shows the figure. The format gives the caption. */
__attribute__((format(printf, 3, 4))) void lab_page_figure(lab_page *self, lab_figure *figure,
                                                           const char *format, ...);

/* Shows a picture that is already drawn, and writes it as NAME.svg. */
void lab_page_picture(lab_page *self, const char *name, const char *svg, const char *caption);

/* While `on`, the page takes nothing but figures, and does not show those. They are the draws',
 * and give bands to the figure of the same name that is shown later. */
void lab_page_rehearse(lab_page *self, bool on);

/* A paragraph for the page, and for the terminal unless that gets CSV. */
__attribute__((format(printf, 3, 4))) void lab_page_say(const lab_options *options, lab_page *self,
                                                        const char *format, ...);

/* Records a machine that was used. If none is, the page records the options' own. */
void lab_page_profile(lab_page *self, const hc_profile *profile);

/* The same for a machine by its name or file, with the user's settings. */
void lab_page_machine(lab_page *self, const char *machine);

/* Draws the figures, writes the page, and says where it is. */
void lab_page_finish(lab_page *self);

#endif
