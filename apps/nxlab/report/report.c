/* nxlab report */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "apps/nxlab/commands.h"
#include "apps/nxlab/frame/exit.h"
#include "apps/nxlab/frame/file.h"
#include "apps/nxlab/frame/html.h"
#include "apps/nxlab/frame/options.h"
#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/report/page.h"
#include "apps/nxlab/report/tables.h"
#include "apps/nxlab/report/words.h"
#include "hypercube/support/memory.h"
#include "hypercube/trace/reader.h"

enum {
    SHOWN_CALLS = 8
};

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    const char **path = state->input;
    if (key == ARGP_KEY_ARG && !*path) {
        *path = argument;
        return 0;
    }
    if (key == ARGP_KEY_NO_ARGS) {
        lab_refuse("name a trace, which 'nxrun --trace run.json PROGRAM' writes");
    }
    return ARGP_ERR_UNKNOWN;
}

static hc_timeline *load(const char *path)
{
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "r");
    struct stat status;
    if (!stream || fstat(fileno(stream), &status) != 0) {
        lab_refuse("cannot read %s: %s", path, strerror(errno));
    }
    if (status.st_size > HC_MAX_TRACE_BYTES) {
        lab_refuse("%s passes the limit of %d GB; trace less, as by nxrun's --time-limit", path,
                   (int)(HC_MAX_TRACE_BYTES >> 30));
    }
    hc_error error;
    hc_timeline *trace = hc_timeline_read(stream, path, &error);
    if (!trace) {
        lab_refuse("%s", error.text);
    }
    fclose(stream);
    return trace;
}

static void print_findings(const lab_findings *findings)
{
    for (size_t i = 0; i < findings->count; i++) {
        const lab_finding *it = &findings->all[i];
        printf("%zu. %s of the run is %s.\n   %s\n", i + 1, it->share, it->subject, it->detail);
    }
    putchar('\n');
}

static void print_remarks(const lab_story *story)
{
    for (size_t i = 0; i < story->count; i++) {
        printf("%s\n   %s\n%s", story->remarks[i].claim, story->remarks[i].detail,
               i + 1 == story->count ? "\n" : "");
    }
}

/* What went wrong comes before where the time went. */
static void print_answer(const hc_timeline *trace, const lab_story *story,
                         const lab_findings *findings)
{
    char *time = lab_time_text((double)trace->end);
    char *machine = lab_machine_name(trace);
    printf("%s: %s on %s\n", trace->command, time, machine);
    if (story->warning) {
        printf("%s\n%s\n", story->warning, trace->account);
        print_remarks(story);
        print_findings(findings);
    } else {
        putchar('\n');
        print_findings(findings);
        print_remarks(story);
    }
    free(machine);
    free(time);
}

static void save_table(const char *folder, const char *name, lab_table *table)
{
    lab_file file = lab_file_open("%s/%s", folder, name);
    lab_table_write_csv(table, file.stream);
    lab_file_close(&file);
}

static void save_data(const char *folder, const lab_tally *tally)
{
    save_table(folder, "calls.csv", lab_tabulate_calls(tally, SIZE_MAX));
    save_table(folder, "lines.csv", lab_tabulate_lines(tally->trace, SIZE_MAX));
    save_table(folder, "nodes.csv", lab_tabulate_nodes(tally));
    save_table(folder, "channels.csv", lab_tabulate_channels(tally, SIZE_MAX));
    save_table(folder, "events.csv", lab_tabulate_marks(tally->trace));
    lab_file path = lab_file_open("%s/path.csv", folder);
    lab_write_path(tally, path.stream);
    lab_file_close(&path);
    lab_file traffic = lab_file_open("%s/traffic.csv", folder);
    lab_write_traffic(tally, traffic.stream);
    lab_file_close(&traffic);
}

int lab_report(int argc, char **argv)
{
    static const struct argp ARGP = {
        .parser = parse_option,
        .args_doc = "TRACE.json",
        .doc = "Says where a run's time went, from the trace that 'nxrun --trace TRACE.json' wrote."
               "\v--out writes one page that works offline: what happened, the findings, a "
               "timeline, utilisation, "
               "the critical path, the costliest source lines, the traffic and the machine's "
               "channels. --csv prints the source lines. '-' reads the trace from standard input."};
    const char *path = NULL;
    lab_options options = {0};
    lab_options_parse(&options, LAB_CSV | LAB_OUT, &ARGP, &path, argc, argv);
    lab_file_protect(path);
    hc_timeline *trace = load(path);
    lab_tally *tally = lab_tally_create(trace);
    lab_findings findings = lab_findings_make(tally);
    lab_story story = lab_story_tell(tally);
    if (!options.csv) {
        print_answer(trace, &story, &findings);
    }
    lab_table *calls = lab_tabulate_calls(tally, options.csv ? SIZE_MAX : SHOWN_CALLS);
    lab_table_print(calls, options.csv);
    if (!options.csv && trace->line_count) {
        putchar('\n');
        lab_table_print(lab_tabulate_lines(trace, SHOWN_CALLS), false);
    }
    if (options.out) {
        lab_html_remove_page(options.out);
        save_data(options.out, tally);
        lab_report_write_page(&options, tally, &findings, &story);
    }
    return 0;
}
