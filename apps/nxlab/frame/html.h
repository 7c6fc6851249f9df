/* How every page is written: from a template in lib/nxcube/pages/, whose parts the caller fills. */
#ifndef LAB_HTML_H
#define LAB_HTML_H

#include <stdio.h>

/* Writes the markup. Each %s in it stands for a text, which is escaped. No other % is special. */
__attribute__((format(printf, 2, 3))) void lab_html(FILE *stream, const char *markup, ...);

/* A template's {{name}} is the part of that name, or else another template. */
typedef struct {
    const char *name;
    void (*write)(const void *subject, FILE *stream);
} lab_html_part;

/* Call it before writing any other file there: if nxlab then fails, no older page vouches for a
 * mixture. */
void lab_html_remove_page(const char *folder);

/* Writes the folder's index.html and says so. `parts` ends with {0}. A failure ends nxlab. */
void lab_html_write_page(const char *folder, const char *template, const lab_html_part *parts,
                         const void *subject);

#endif
