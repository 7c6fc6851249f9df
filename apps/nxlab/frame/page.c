#include "apps/nxlab/frame/page.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/file.h"
#include "apps/nxlab/frame/gnuplot.h"
#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

static const char HEAD[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<style>\n"
    "body { font: 16px/1.5 system-ui, sans-serif; color: #222; background: #fff;\n"
    "       max-width: 62em; margin: 2em auto; padding: 0 1em }\n"
    "h2 { margin-top: 1.8em; border-bottom: 1px solid #ddd }\n"
    "table { border-collapse: collapse; font-size: 14px; display: block; overflow-x: auto }\n"
    "th, td { padding: .25em .7em; text-align: left; vertical-align: top;\n"
    "         border-bottom: 1px solid #e4e4e4 }\n"
    "th { border-bottom-color: #444 }\n"
    ".n { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }\n"
    "figure { margin: 2em 0 } img { max-width: 100% }\n"
    "figcaption, .files { font-size: 14px; color: #555 }\n"
    "pre { font-size: 12px; overflow-x: auto } a { color: #0072B2 }\n</style>\n";

/* A stream into memory. */
typedef struct {
    FILE *stream;
    char *text;
    size_t length;
} draft;

typedef struct {
    char *name;
    lab_job *job;
} drawing;

struct lab_page {
    const lab_options *options;
    draft body;
    draft profiles;
    lab_jobs *drawings;
    drawing *drawn;
    size_t figure_count;
};

static void draft_open(draft *self)
{
    self->stream = open_memstream(&self->text, &self->length);
    if (!self->stream) {
        lab_fail("out of memory");
    }
}

/* The caller frees the text. */
static char *draft_close(draft *self)
{
    if (fclose(self->stream) != 0) {
        lab_fail("out of memory");
    }
    return self->text;
}

static void write_element(FILE *stream, const char *tag, const char *text)
{
    fprintf(stream, "<%s>", tag);
    lab_write_html(stream, text);
    fprintf(stream, "</%s>\n", tag);
}

lab_page *lab_page_create(const lab_options *options, const char *title)
{
    if (!options->out) {
        return NULL;
    }
    /* If this run fails half way, an older page must not vouch for the mixture. */
    char *older = hc_format("%s/index.html", options->out);
    lab_file_refuse_input(older);
    unlink(older);
    free(older);

    lab_page *self = hc_allocate(1, sizeof *self);
    self->options = options;
    self->drawings = lab_jobs_create(options);
    draft_open(&self->body);
    draft_open(&self->profiles);
    fputs(HEAD, self->body.stream);
    write_element(self->body.stream, "title", title);
    write_element(self->body.stream, "h1", title);
    return self;
}

/* Frees the text. */
static void add_element(lab_page *self, const char *tag, char *text)
{
    if (self) {
        write_element(self->body.stream, tag, text);
    }
    free(text);
}

void lab_page_heading(lab_page *self, const char *format, ...)
{
    char *text;
    LAB_FORMAT(text, format);
    add_element(self, "h2", text);
}

void lab_page_text(lab_page *self, const char *format, ...)
{
    char *text;
    LAB_FORMAT(text, format);
    add_element(self, "p", text);
}

void lab_page_data(lab_page *self, const char *name, const lab_table *table)
{
    if (!self) {
        return;
    }
    lab_file file = lab_file_open("%s/%s.csv", self->options->out, name);
    lab_table_write_csv(table, file.stream);
    lab_file_close(&file);
    fprintf(self->body.stream, "<p class=\"files\"><a href=\"%s.csv\">%s.csv</a></p>\n", name,
            name);
}

void lab_page_table(lab_page *self, const char *name, const lab_table *table)
{
    if (self) {
        lab_table_write_html(table, self->body.stream);
    }
    if (name) {
        lab_page_data(self, name, table);
    }
}

static void queue_drawing(lab_page *self, const lab_figure *figure)
{
    lab_file file = lab_file_open("%s/%s.csv", self->options->out, figure->name);
    lab_gnuplot_data(figure, file.stream);
    lab_file_close(&file);
    file = lab_file_open("%s/%s.gp", self->options->out, figure->name);
    lab_gnuplot_script(figure, file.stream);
    lab_file_close(&file);

    lab_job *job = lab_jobs_add(self->drawings, "gnuplot");
    job->folder = self->options->out;
    lab_job_words(job, "--default-settings -e svg='/dev/stdout';pdf='" LAB_JOB_EXTRA "' ./%s.gp",
                  figure->name);
    self->drawn = hc_reallocate(self->drawn, self->figure_count + 1, sizeof *self->drawn);
    self->drawn[self->figure_count++] = (drawing){hc_format("%s", figure->name), job};
}

/* gnuplot does not report a full disk, so its pictures come through pipes and are saved here. */
static void save_drawing(const lab_page *self, const drawing *it)
{
    lab_job_require(it->job);
    lab_file file = lab_file_open("%s/%s.svg", self->options->out, it->name);
    fputs(it->job->out, file.stream);
    lab_file_close(&file);
    file = lab_file_open("%s/%s.pdf", self->options->out, it->name);
    fwrite(it->job->extra, 1, it->job->extra_bytes, file.stream);
    lab_file_close(&file);
}

static void write_figure(FILE *stream, const lab_figure *figure, const char *caption)
{
    static const char *const FILES[][2] = {
        {"svg", "SVG"}, {"pdf", "PDF"}, {"csv", "data"}, {"gp", "gnuplot script"}};
    fprintf(stream, "<figure><img src=\"%s.svg\" alt=\"", figure->name);
    lab_write_html(stream, figure->title);
    fputs("\">\n<figcaption>", stream);
    lab_write_html(stream, caption);
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        fprintf(stream, "%s<a href=\"%s.%s\">%s</a>", i ? ", " : " (", figure->name, FILES[i][0],
                FILES[i][1]);
    }
    fputs(")</figcaption></figure>\n", stream);
}

void lab_page_figure(lab_page *self, lab_figure *figure, const char *format, ...)
{
    if (self) {
        char *caption;
        LAB_FORMAT(caption, format);
        queue_drawing(self, figure);
        write_figure(self->body.stream, figure, caption);
        free(caption);
    }
    lab_figure_destroy(figure);
}

void lab_page_profile(lab_page *self, const hc_profile *profile)
{
    if (!self) {
        return;
    }
    draft values;
    draft_open(&values);
    hc_profile_write(profile, values.stream);
    char *text = draft_close(&values);
    fputs("<details><summary>Profile: ", self->profiles.stream);
    lab_write_html(self->profiles.stream, hc_profile_name(profile));
    fputs("</summary>\n", self->profiles.stream);
    write_element(self->profiles.stream, "pre", text);
    fputs("</details>\n", self->profiles.stream);
    free(text);
}

void lab_page_machine(lab_page *self, const char *machine)
{
    if (self) {
        hc_profile *profile = lab_options_load(self->options, machine);
        lab_page_profile(self, profile);
        hc_profile_destroy(profile);
    }
}

static void add_record(lab_page *self)
{
    FILE *stream = self->body.stream;
    fprintf(stream,
            "<h2>How this was made</h2>\n<p>nxcube version " HC_VERSION ", model revision %d",
            HC_MODEL_REVISION);
    if (self->options->seed != LAB_NO_SEED) {
        fprintf(stream, ", seed %" PRId64, self->options->seed);
    }
    fputs(". All times are virtual.</p>\n<p>Command: ", stream);
    write_element(stream, "code", self->options->command);
    fputs("</p>\n", stream);
    if (ftell(self->profiles.stream) == 0) {
        lab_page_profile(self, self->options->profile);
    }
    char *profiles = draft_close(&self->profiles);
    fprintf(stream, "%s</html>\n", profiles);
    free(profiles);
}

void lab_page_finish(lab_page *self)
{
    if (!self) {
        return;
    }
    lab_jobs_run(self->drawings, "figures");
    for (size_t i = 0; i < self->figure_count; i++) {
        save_drawing(self, &self->drawn[i]);
        free(self->drawn[i].name);
    }
    add_record(self);
    char *text = draft_close(&self->body);
    lab_file file = lab_file_open("%s/index.html", self->options->out);
    fputs(text, file.stream);
    lab_file_close(&file);
    lab_flush();
    fprintf(stderr, "nxlab: wrote %s/index.html\n", self->options->out);
    free(text);
    lab_jobs_destroy(self->drawings);
    free(self->drawn);
    free(self);
}
