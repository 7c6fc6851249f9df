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
    SHOWN_CHANNELS = 8,
    SHOWN_EVENTS = 20
};

typedef struct {
    const lab_tally *tally;
    const hc_timeline *trace;
    const lab_findings *findings;
    const lab_story *story;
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
    write_figure(stream, lab_time_text((double)tally->trace->end), "virtual time");
    write_figure(stream, hc_format("%.0f%%", lab_tally_percent(tally, work / tally->trace->nodes)),
                 "of the nodes' time is computing");
    write_figure(stream, lab_count_text(tally->total.messages, ""), "messages");
    write_figure(stream, lab_count_text(tally->total.bytes, ""), "bytes");
}

static void write_headline(const report *self, FILE *stream)
{
    if (self->story->warning) {
        lab_html(stream, "<p class=\"headline warning\">%s</p>\n", self->story->warning);
        return;
    }
    char *time = lab_time_text((double)self->trace->end);
    lab_html(stream, "<p class=\"headline\">The run took %s", time);
    free(time);
    if (self->findings->count) {
        lab_html(stream, ", and %s of that is %s", self->findings->all->share,
                 self->findings->all->subject);
    }
    fputs(".</p>\n", stream);
}

static void write_answer(const void *subject, FILE *stream)
{
    const report *self = subject;
    write_headline(self, stream);
    if (*self->trace->account) {
        lab_html(stream, "<pre id=\"account\">%s</pre>\n", self->trace->account);
    }
    for (size_t i = 0; i < self->story->count; i++) {
        const lab_remark *it = &self->story->remarks[i];
        lab_html(stream, "<p class=\"remark\"><b>%s</b> %s", it->claim, it->detail);
        if (it->example) {
            fprintf(stream, " <a href=\"#message=%td\">Show it</a>",
                    it->example - self->trace->messages);
        } else if (it->end) {
            fprintf(stream, " <a href=\"#%.3f-%.3f,timeline\">Show that stretch</a>",
                    (double)it->begin / 1e3, (double)it->end / 1e3);
        }
        fputs("</p>\n", stream);
    }
}

static void write_findings(const report *self, FILE *stream)
{
    fprintf(stream,
            "<section class=\"wide\" id=\"time\">\n<h2>Where the time went%s</h2>\n"
            "<ol class=\"findings\">\n",
            self->story->warning ? ", until then" : "");
    for (size_t i = 0; i < self->findings->count; i++) {
        const lab_finding *it = &self->findings->all[i];
        fprintf(stream,
                "<li><span class=\"share\"><i style=\"width: %.1f%%; background: var(--a%d)\">"
                "</i></span>",
                lab_tally_percent(self->tally, it->time), it->activity);
        lab_html(stream, "<p><b>%s of the run is %s.</b> %s</p>\n", it->share, it->subject,
                 it->detail);
    }
    fputs("</ol>\n</section>\n", stream);
}

/* These two are the places before and after the timeline. */
static void write_findings_if_well(const void *subject, FILE *stream)
{
    if (!((const report *)subject)->story->warning) {
        write_findings(subject, stream);
    }
}

static void write_findings_if_not(const void *subject, FILE *stream)
{
    if (((const report *)subject)->story->warning) {
        write_findings(subject, stream);
    }
}

static void write_events(const void *subject, FILE *stream)
{
    size_t left_out = 0;
    lab_table *table =
        lab_tabulate_events(((const report *)subject)->trace, SHOWN_EVENTS, &left_out);
    if (lab_table_rows(table)) {
        fputs("<section class=\"wide\" id=\"events\">\n<h2>Loads, endings and events</h2>\n",
              stream);
        lab_table_write_html(table, stream);
        fputs("<p class=\"note\">", stream);
        if (left_out) {
            fprintf(stream, "There are %zu more. ", left_out);
        }
        fputs("An unfinished program is shown with what it awaited. "
              "<a href=\"events.csv\">events.csv</a></p>\n</section>\n",
              stream);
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
        fputs("<section class=\"wide\" id=\"memory\">\n<h2>Lines that use memory most</h2>\n",
              stream);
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

static void write_pairs(const void *subject, FILE *stream)
{
    write_table(stream, lab_tabulate_pairs(((const report *)subject)->tally, SHOWN_CHANNELS));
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
    fputs("</ol>\n<ol id=\"fates\" hidden>", stream);
    for (hc_message_fate fate = 0; fate < HC_FATES; fate++) {
        lab_html(stream, "<li>%s</li>", lab_fate_name(fate));
    }
    fputs("</ol>\n<ol id=\"marks\" hidden>", stream);
    for (size_t i = 0; i < self->trace->mark_count; i++) {
        if (lab_pack_has_new_text(self->trace, i)) {
            lab_html(stream, "<li>%s</li>", self->trace->marks[i].text);
        }
    }
    fputs("</ol>", stream);
}

static void write_data(const void *subject, FILE *stream)
{
    lab_pack(((const report *)subject)->tally, stream);
}

void lab_report_write_page(const lab_options *options, const lab_tally *tally,
                           const lab_findings *findings, const lab_story *story)
{
    static const lab_html_part PARTS[] = {{"title", write_title},
                                          {"machine", write_machine},
                                          {"figures", write_figures},
                                          {"answer", write_answer},
                                          {"events", write_events},
                                          {"pairs", write_pairs},
                                          {"findings if well", write_findings_if_well},
                                          {"findings if not", write_findings_if_not},
                                          {"path", write_path},
                                          {"calls", write_calls},
                                          {"channels", write_channels},
                                          {"provenance", write_provenance},
                                          {"names", write_names},
                                          {"data", write_data},
                                          {"lines", write_lines},
                                          {0}};
    lab_html_write_page(options->out, "report.html", PARTS,
                        &(report){tally, tally->trace, findings, story, options->command});
}
