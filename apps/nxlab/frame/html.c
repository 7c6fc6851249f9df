#include "apps/nxlab/frame/html.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/file.h"
#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"

void lab_html(FILE *stream, const char *markup, ...)
{
    va_list texts;
    va_start(texts, markup);
    for (const char *gap; (gap = strstr(markup, "%s")); markup = gap + 2) {
        fwrite(markup, 1, (size_t)(gap - markup), stream);
        for (const char *text = va_arg(texts, const char *); *text; text++) {
            fprintf(stream, strchr("<>&\"'", *text) ? "&#%d;" : "%c", *text);
        }
    }
    fputs(markup, stream);
    va_end(texts);
}

/* The caller frees it. */
static char *load_template(const char *name)
{
    char *relative = hc_format("pages/%s", name);
    char *path = hc_home_path(relative);
    char *text = NULL;
    FILE *file = fopen(path, "r");
    if (!file || getdelim(&text, &(size_t){0}, '\0', file) < 0) {
        lab_fail("cannot read %s: %s", path, strerror(errno));
    }
    fclose(file);
    free(path);
    free(relative);
    return text;
}

static void expand(FILE *stream, const char *name, const lab_html_part *parts, const void *subject)
{
    for (const lab_html_part *part = parts; part->name; part++) {
        if (strcmp(name, part->name) == 0) {
            part->write(subject, stream);
            return;
        }
    }
    char *text = load_template(name);
    char *rest = text;
    for (char *open, *close; (open = strstr(rest, "{{")) && (close = strstr(open, "}}"));) {
        *open = *close = '\0';
        fputs(rest, stream);
        expand(stream, open + 2, parts, subject);
        rest = close + 2;
    }
    fputs(rest, stream);
    free(text);
}

void lab_html_remove_page(const char *folder)
{
    char *path = hc_format("%s/index.html", folder);
    lab_file_refuse_input(path);
    unlink(path);
    free(path);
}

void lab_html_write_page(const char *folder, const char *template, const lab_html_part *parts,
                         const void *subject)
{
    lab_file file = lab_file_open("%s/index.html", folder);
    expand(file.stream, template, parts, subject);
    lab_file_close(&file);
    lab_flush();
    fprintf(stderr, "nxlab: wrote %s/index.html\n", folder);
}
