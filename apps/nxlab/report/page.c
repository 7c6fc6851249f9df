/* The parts of page/report.html. */
#include "apps/nxlab/report/page.h"

#include <stdlib.h>

#include "apps/nxlab/frame/html.h"
#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/report/pack.h"
#include "apps/nxlab/report/tables.h"
#include "apps/nxlab/report/words.h"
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
} report;

static void write_title(const void *subject, FILE *stream)
{
    lab_html(stream, "%s", ((const report *)subject)->trace->command);
}

static void write_machine(const void *subject, FILE *stream)
{
    char *name = lab_machine_name(((const report *)subject)->trace);
    lab_html(stream, "%s", name);
    free(name);
}

/* Frees the value. */
static void write_figure(FILE *stream, char *value, const char *meaning)
{
    lab_html(stream, "<li><b>%s</b>", value);
    fprintf(stream, " %s\n", meaning);
    free(value);
}

static void write_figures(const void *subject, FILE *stream)
{
    const lab_tally *tally = ((const report *)subject)->tally;
    double work = lab_tally_work(tally->total.spent) - lab_tally_work(tally->nodes[HC_HOST].spent);
    write_figure(stream, lab_seconds_text((double)tally->trace->end / 1e9), "virtual time");
    write_figure(stream, hc_format("%.0f%%", lab_tally_percent(tally, work / tally->trace->nodes)),
                 "of the nodes' time is computing");
    write_figure(stream, lab_count_text(tally->total.messages, ""), "messages");
    write_figure(stream, lab_count_text(tally->total.bytes, ""), "bytes");
}

static void write_warning(const void *subject, FILE *stream)
{
    char *warning = lab_findings_warning(((const report *)subject)->trace);
    if (warning) {
        lab_html(stream, "<p class=\"warning\">%s</p>", warning);
    }
    free(warning);
}

static void write_findings(const void *subject, FILE *stream)
{
    const report *self = subject;
    for (size_t i = 0; i < self->findings->count; i++) {
        const lab_finding *finding = &self->findings->all[i];
        fprintf(stream,
                "<li><span class=\"share\"><i style=\"width: %.1f%%; background: var(--a%d)\">"
                "</i></span>",
                finding->percent, finding->activity);
        lab_html(stream, "<p><b>%s</b> %s</p>\n", finding->claim, finding->detail);
    }
}

/* Destroys the table. */
static void write_table(FILE *stream, lab_table *table)
{
    lab_table_write_html(table, stream);
}

static void write_path(const void *subject, FILE *stream)
{
    write_table(stream, lab_tabulate_path(((const report *)subject)->tally));
}

static void write_calls(const void *subject, FILE *stream)
{
    write_table(stream, lab_tabulate_calls(((const report *)subject)->tally, SHOWN_CALLS));
}

static void write_lines(const void *subject, FILE *stream)
{
    const hc_timeline *trace = ((const report *)subject)->trace;
    if (trace->line_count) {
        fputs("<section class=\"wide\">\n<h2>Lines that use memory most</h2>\n", stream);
        write_table(stream, lab_tabulate_lines(trace, SHOWN_CALLS));
        fputs("<p class=\"note\">Summed over the nodes. A regular loop is counted at its first "
              "line that uses an array. <a href=\"lines.csv\">lines.csv</a></p>\n</section>\n",
              stream);
    }
}

static void write_channels(const void *subject, FILE *stream)
{
    write_table(stream, lab_tabulate_channels(((const report *)subject)->tally, SHOWN_CHANNELS));
}

static void write_provenance(const void *subject, FILE *stream)
{
    const report *self = subject;
    const hc_timeline *trace = self->trace;
    fprintf(stream, "<p>nxcube version " HC_VERSION ", model revision %d", trace->model_revision);
    lab_html(stream, ", %s%s. All times are virtual.</p>\n<p>Command: <code>%s</code></p>\n",
             *trace->seed ? "seed " : "no seed", trace->seed, self->command);
    lab_html(stream, "<details><summary>Profile: %s</summary><pre>%s</pre></details>",
             trace->machine, trace->profile);
}

static void write_names(const void *subject, FILE *stream)
{
    const report *self = subject;
    fputs("<ol id=\"activities\" hidden>", stream);
    for (hc_activity activity = 0; activity < HC_ACTIVITIES; activity++) {
        lab_html(stream, "<li>%s</li>", lab_activity_name(self->trace, activity));
    }
    fputs("</ol>\n<ol id=\"calls\" hidden>", stream);
    for (size_t call = 0; call < self->trace->call_count; call++) {
        lab_html(stream, "<li>%s</li>", lab_call_name(self->trace, call));
    }
    fputs("</ol>", stream);
}

static void write_data(const void *subject, FILE *stream)
{
    lab_pack(((const report *)subject)->tally, stream);
}

void lab_report_write_page(const lab_options *options, const lab_tally *tally,
                           const lab_findings *findings)
{
    static const lab_html_part PARTS[] = {{"title", write_title},
                                          {"machine", write_machine},
                                          {"figures", write_figures},
                                          {"warning", write_warning},
                                          {"findings", write_findings},
                                          {"path", write_path},
                                          {"calls", write_calls},
                                          {"channels", write_channels},
                                          {"provenance", write_provenance},
                                          {"names", write_names},
                                          {"data", write_data},
                                          {"lines", write_lines},
                                          {0}};
    lab_html_write_page(options->out, "report.html", PARTS,
                        &(report){tally, tally->trace, findings, options->command});
}
