/* The parts of results.html, and the files beside it. */
#include "apps/nxlab/frame/page.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/file.h"
#include "apps/nxlab/frame/gnuplot.h"
#include "apps/nxlab/frame/html.h"
#include "apps/nxlab/frame/jobs.h"
#include "apps/nxlab/frame/text.h"
#include "hypercube/support/memory.h"

/* A stream into memory. */
typedef struct {
    FILE *stream;
    char *text;
    size_t length;
} draft;

typedef struct {
    const char *name;
    lab_job *job;
} drawing;

struct lab_page {
    const lab_options *options;
    char *title;
    draft answer;
    draft contents;
    size_t heading_count;
    draft body;
    draft profiles;
    lab_jobs *drawings;
    drawing *drawn;
    size_t figure_count;
    bool rehearsing;
    lab_figure **rehearsed;
    size_t rehearsed_count;
};

static bool is_writing(const lab_page *self)
{
    return self && !self->rehearsing;
}

static void draft_open(draft *self)
{
    self->stream = open_memstream(&self->text, &self->length);
    if (!self->stream) {
        lab_fail("out of memory");
    }
}

static char *draft_close(draft *self)
{
    if (fclose(self->stream) != 0) {
        lab_fail("out of memory");
    }
    return self->text;
}

lab_page *lab_page_create(const lab_options *options, const char *title)
{
    if (!options->out) {
        return NULL;
    }
    lab_html_remove_page(options->out);
    lab_page *self = hc_allocate(1, sizeof *self);
    self->options = options;
    self->drawings = lab_jobs_create(options);
    draft_open(&self->body);
    draft_open(&self->profiles);
    draft_open(&self->answer);
    draft_open(&self->contents);
    self->title = hc_format("%s", title);
    return self;
}

/* Frees the text. */
static void add_paragraph(lab_page *self, bool of_answer, char *text)
{
    if (is_writing(self)) {
        lab_html((of_answer ? self->answer : self->body).stream,
                 of_answer ? "<p>%s" : "<p>%s</p>\n", text);
    }
    free(text);
}

void lab_page_heading(lab_page *self, const char *format, ...)
{
    char *text;
    LAB_FORMAT(text, format);
    if (is_writing(self)) {
        char *id = hc_format("part-%zu", ++self->heading_count);
        lab_html(self->body.stream, "<h2 id=\"%s\">%s</h2>\n", id, text);
        lab_html(self->contents.stream, "<li><a href=\"#%s\">%s</a>\n", id, text);
        free(id);
    }
    free(text);
}

void lab_page_answer(lab_page *self, const char *format, ...)
{
    char *text;
    LAB_FORMAT(text, format);
    add_paragraph(self, true, text);
}

void lab_page_cite(lab_page *self, const char *figure)
{
    if (is_writing(self)) {
        lab_html(self->answer.stream, " <a href=\"#%s\">Figure</a>", figure);
    }
}

FILE *lab_page_stream(lab_page *self)
{
    return is_writing(self) ? self->body.stream : NULL;
}

static const char *meaning_of(const char *heading, const lab_term *terms)
{
    for (; terms && terms->heading; terms++) {
        if (strcmp(terms->heading, heading) == 0) {
            return terms->meaning;
        }
    }
    return NULL;
}

void lab_page_terms(lab_page *self, const lab_table *table, const lab_term *terms)
{
    static const lab_term COMMON[] = {{"machine", "The profile that it ran on."},
                                      {"time", "Virtual time."},
                                      {"interval", "The middle 90% of our value in the draws."},
                                      {0}};
    if (!is_writing(self)) {
        return;
    }
    const char **headings = lab_table_headings(table);
    fputs("<dl>\n", self->body.stream);
    for (const char **it = headings; *it; it++) {
        const char *meaning = meaning_of(*it, terms);
        meaning = meaning ? meaning : meaning_of(*it, COMMON);
        if (meaning) {
            lab_html(self->body.stream, "<div><dt>%s</dt> <dd>%s</dd></div>\n", *it, meaning);
        }
    }
    fputs("</dl>\n", self->body.stream);
    free(headings);
}

void lab_page_text(lab_page *self, const char *format, ...)
{
    char *text;
    LAB_FORMAT(text, format);
    add_paragraph(self, false, text);
}

void lab_page_say(const lab_options *options, lab_page *self, const char *format, ...)
{
    char *text;
    LAB_FORMAT(text, format);
    if (!options->csv) {
        printf("\n%s\n", text);
    }
    add_paragraph(self, false, text);
}

/* A null `name` is for a table with no file. */
static void add_table(lab_page *self, const char *name, const lab_table *table, bool is_shown)
{
    if (!is_writing(self)) {
        return;
    }
    if (name) {
        lab_html(self->body.stream, "<span id=\"%s\"></span>", name);
    }
    if (is_shown) {
        lab_table_write_html(table, self->body.stream);
    }
    if (!name) {
        return;
    }
    lab_file file = lab_file_open("%s/%s.csv", self->options->out, name);
    lab_table_write_csv(table, file.stream);
    lab_file_close(&file);
    lab_html(self->body.stream, "<p class=\"files\"><a href=\"%s.csv\">%s.csv</a></p>\n", name,
             name);
}

void lab_page_data(lab_page *self, const char *name, const lab_table *table)
{
    add_table(self, name, table, false);
}

void lab_page_table(lab_page *self, const char *name, const lab_table *table)
{
    add_table(self, name, table, true);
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
    self->drawn[self->figure_count++] = (drawing){figure->name, job};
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
    lab_html(stream, "<figure id=\"%s\"><img src=\"%s.svg\" alt=\"%s\">\n<figcaption>%s",
             figure->name, figure->name, figure->title, caption);
    for (size_t i = 0; i < sizeof FILES / sizeof *FILES; i++) {
        lab_html(stream, "%s<a href=\"%s.%s\">%s</a>", i ? ", " : " (", figure->name, FILES[i][0],
                 FILES[i][1]);
    }
    fputs(")</figcaption></figure>\n", stream);
}

void lab_page_picture(lab_page *self, const char *name, const char *svg, const char *caption)
{
    if (is_writing(self)) {
        lab_file file = lab_file_open("%s/%s.svg", self->options->out, name);
        fprintf(file.stream, "%s\n", svg);
        lab_file_close(&file);
        lab_html(self->body.stream,
                 "<figure><img src=\"%s.svg\" alt=\"%s\">\n<figcaption>%s (<a href=\"%s.svg\">SVG"
                 "</a>)</figcaption></figure>\n",
                 name, caption, caption, name);
    }
}

void lab_page_rehearse(lab_page *self, bool on)
{
    if (self) {
        self->rehearsing = on;
    }
}

static void add_bands(const lab_page *self, lab_figure *figure)
{
    lab_figure **draws = hc_allocate(self->rehearsed_count + 1, sizeof *draws);
    size_t count = 0;
    for (size_t i = 0; i < self->rehearsed_count; i++) {
        if (strcmp(self->rehearsed[i]->name, figure->name) == 0) {
            draws[count++] = self->rehearsed[i];
        }
    }
    lab_figure_add_bands(figure, draws, count);
    free(draws);
}

void lab_page_figure(lab_page *self, lab_figure *figure, const char *format, ...)
{
    if (self && self->rehearsing) {
        self->rehearsed = hc_grow(self->rehearsed, self->rehearsed_count, sizeof *self->rehearsed);
        self->rehearsed[self->rehearsed_count++] = figure;
    } else if (self) {
        add_bands(self, figure);
        char *caption;
        LAB_FORMAT(caption, format);
        queue_drawing(self, figure);
        write_figure(self->body.stream, figure, caption);
        lab_html(self->contents.stream, "<li class=\"figure\"><a href=\"#%s\">%s</a>\n",
                 figure->name, figure->title);
        free(caption);
    }
}

void lab_page_profile(lab_page *self, const hc_profile *profile)
{
    if (!is_writing(self)) {
        return;
    }
    draft values;
    draft_open(&values);
    hc_profile_write(profile, values.stream);
    lab_html(self->profiles.stream,
             "<details><summary>Profile: %s</summary>\n<pre>%s</pre>\n</details>\n",
             hc_profile_name(profile), draft_close(&values));
}

void lab_page_machine(lab_page *self, const char *machine)
{
    if (is_writing(self)) {
        lab_page_profile(self, lab_options_load(self->options, machine));
    }
}

static void write_title(const void *subject, FILE *stream)
{
    lab_html(stream, "%s", ((const lab_page *)subject)->title);
}

static void write_answer(const void *subject, FILE *stream)
{
    const lab_page *self = subject;
    if (*self->answer.text) {
        fprintf(stream, "<section id=\"answer\">\n%s</section>\n", self->answer.text);
    }
}

static void write_contents(const void *subject, FILE *stream)
{
    fputs(((const lab_page *)subject)->contents.text, stream);
}

static void write_body(const void *subject, FILE *stream)
{
    fputs(((const lab_page *)subject)->body.text, stream);
}

static void write_provenance(const void *subject, FILE *stream)
{
    const lab_page *self = subject;
    fprintf(stream, "<p>nxcube version " HC_VERSION ", model revision %d", HC_MODEL_REVISION);
    if (self->options->seed != LAB_NO_SEED) {
        fprintf(stream, ", seed %" PRId64, self->options->seed);
    }
    lab_html(stream, ". All times are virtual.</p>\n<p>Command: <code>%s</code>\n</p>\n",
             self->options->command);
    fputs(self->profiles.text, stream);
}

void lab_page_finish(lab_page *self)
{
    if (!self) {
        return;
    }
    lab_jobs_run(self->drawings, "figures");
    for (size_t i = 0; i < self->figure_count; i++) {
        save_drawing(self, &self->drawn[i]);
    }
    if (ftell(self->profiles.stream) == 0) {
        lab_page_profile(self, self->options->profile);
    }
    draft_close(&self->answer);
    draft_close(&self->contents);
    draft_close(&self->body);
    draft_close(&self->profiles);
    lab_html_write_page(self->options->out, "results.html",
                        (lab_html_part[]){{"title", write_title},
                                          {"answer", write_answer},
                                          {"contents", write_contents},
                                          {"body", write_body},
                                          {"provenance", write_provenance},
                                          {0}},
                        self);
}
