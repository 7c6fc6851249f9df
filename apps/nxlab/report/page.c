/* page/page.html is the page, with a {{name}} wherever a part below, or another file, goes. */
#include "apps/nxlab/report/page.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/report/pack.h"
#include "apps/nxlab/report/tables.h"
#include "apps/nxlab/report/words.h"
#include "hypercube/support/home.h"
#include "hypercube/support/memory.h"

enum {
    SHOWN_CALLS = 12,
    SHOWN_CHANNELS = 8
};

typedef struct {
    const lab_tally *tally;
    const hc_timeline *trace;
    const lab_findings *findings;
    const char *command;
    FILE *stream;
} page;

/* Frees the text. */
static void write_text(const page *self, const char *before, char *text, const char *after)
{
    fputs(before, self->stream);
    lab_write_html(self->stream, text);
    fputs(after, self->stream);
    free(text);
}

/* Destroys the table. */
static void write_table(const page *self, lab_table *table)
{
    lab_table_write_html(table, self->stream);
    lab_table_destroy(table);
}

static void write_title(const page *self)
{
    lab_write_html(self->stream, self->trace->command);
}

static void write_machine(const page *self)
{
    write_text(self, "", lab_count_text(self->trace->nodes, "node"), " of ");
    lab_write_html(self->stream, self->trace->machine);
}

static void write_figures(const page *self)
{
    const lab_account *total = &self->tally->total;
    double work = lab_tally_sum(total->spent, HC_IS_COMPUTING, HC_IS_HANDLING) -
                  lab_tally_sum(self->tally->nodes[HC_HOST].spent, HC_IS_COMPUTING, HC_IS_HANDLING);
    write_text(self, "<li><b>", lab_seconds_text((double)self->trace->end / 1e9),
               "</b> virtual time\n");
    write_text(self, "<li><b>",
               hc_format("%.0f%%", lab_tally_percent(self->tally, work / self->trace->nodes)),
               "</b> of the nodes' time is computing\n");
    write_text(self, "<li><b>", lab_count_text(total->messages, ""), "</b> messages\n");
    write_text(self, "<li><b>", lab_count_text(total->bytes, ""), "</b> bytes\n");
}

static void write_warning(const page *self)
{
    char *warning = lab_findings_warning(self->trace);
    if (warning) {
        write_text(self, "<p class=\"warning\">", warning, "</p>");
    }
}

static void write_findings(const page *self)
{
    for (size_t i = 0; i < self->findings->count; i++) {
        const lab_finding *finding = &self->findings->all[i];
        fprintf(self->stream,
                "<li><span class=\"share\"><i style=\"width: %.1f%%; background: var(--a%d)\">"
                "</i></span>",
                finding->percent, finding->activity);
        write_text(self, "<p><b>", hc_format("%s", finding->claim), "</b> ");
        write_text(self, "", hc_format("%s", finding->detail), "</p>\n");
    }
}

static void write_path(const page *self)
{
    write_table(self, lab_tabulate_path(self->tally));
}

static void write_calls(const page *self)
{
    write_table(self, lab_tabulate_calls(self->tally, SHOWN_CALLS));
}

static void write_channels(const page *self)
{
    write_table(self, lab_tabulate_channels(self->tally, SHOWN_CHANNELS));
}

static void write_record(const page *self)
{
    const hc_timeline *trace = self->trace;
    write_text(self, "<p>",
               hc_format("nxcube version " HC_VERSION ", model revision %d, %s%s. "
                         "All times are virtual.",
                         trace->model_revision, *trace->seed ? "seed " : "no seed", trace->seed),
               "</p>\n");
    write_text(self, "<p>Command: <code>", hc_format("%s", self->command), "</code></p>\n");
    write_text(self, "<details><summary>", hc_format("Profile: %s", trace->machine), "</summary>");
    write_text(self, "<pre>", hc_format("%s", trace->profile), "</pre></details>");
}

static void write_names(const page *self)
{
    fputs("<ol id=\"activities\" hidden>", self->stream);
    for (hc_activity activity = 0; activity < HC_ACTIVITIES; activity++) {
        write_text(self, "<li>", hc_format("%s", lab_activity_name(activity)), "</li>");
    }
    fputs("</ol>\n<ol id=\"calls\" hidden>", self->stream);
    for (size_t call = 0; call < self->trace->call_count; call++) {
        write_text(self, "<li>", hc_format("%s", lab_call_name(self->trace, call)), "</li>");
    }
    fputs("</ol>", self->stream);
}

static void write_data(const page *self)
{
    lab_pack(self->tally, self->stream);
}

static void write_part(const page *self, const char *name);

static void write_file(const page *self, const char *name)
{
    char *relative = hc_format("report/%s", name);
    char *path = hc_home_path(relative);
    char *text = NULL;
    FILE *file = fopen(path, "r");
    if (!file || getdelim(&text, &(size_t){0}, '\0', file) < 0) {
        lab_fail("cannot read %s: %s", path, strerror(errno));
    }
    fclose(file);
    char *rest = text;
    for (char *open, *close; (open = strstr(rest, "{{")) && (close = strstr(open, "}}"));) {
        *open = *close = '\0';
        fputs(rest, self->stream);
        write_part(self, open + 2);
        rest = close + 2;
    }
    fputs(rest, self->stream);
    free(text);
    free(path);
    free(relative);
}

static void write_part(const page *self, const char *name)
{
    static const struct {
        const char *name;
        void (*write)(const page *self);
    } PARTS[] = {
        {"title", write_title},     {"machine", write_machine},   {"figures", write_figures},
        {"warning", write_warning}, {"findings", write_findings}, {"path", write_path},
        {"calls", write_calls},     {"channels", write_channels}, {"record", write_record},
        {"names", write_names},     {"data", write_data}};
    for (size_t i = 0; i < sizeof PARTS / sizeof *PARTS; i++) {
        if (strcmp(name, PARTS[i].name) == 0) {
            PARTS[i].write(self);
            return;
        }
    }
    write_file(self, name);
}

void lab_report_write_page(const lab_tally *tally, const lab_findings *findings,
                           const char *command, FILE *stream)
{
    write_file(&(page){tally, tally->trace, findings, command, stream}, "page.html");
}
