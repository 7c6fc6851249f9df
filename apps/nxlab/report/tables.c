#include "apps/nxlab/report/tables.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/report/words.h"
#include "hypercube/describe/groups.h"
#include "hypercube/support/memory.h"

static const double SECOND = 1e9;

/* Rows go by `cost`, and those that tie by `tie_break`. */
typedef struct {
    size_t index;
    double cost;
    double tie_break;
} ranked;

static int compare_ranks(const void *first, const void *second)
{
    const ranked *one = first;
    const ranked *other = second;
    if (one->cost != other->cost) {
        return one->cost > other->cost ? -1 : 1;
    }
    if (one->tie_break != other->tie_break) {
        return one->tie_break > other->tie_break ? -1 : 1;
    }
    return (one->index > other->index) - (one->index < other->index);
}

static void add_times(lab_table *table, const lab_account *account)
{
    LAB_NUMBERS(table, lab_tally_work(account->spent) / SECOND,
                lab_tally_sum(account->spent, HC_IS_SENDING, HC_IS_IN_SYSTEM) / SECOND,
                lab_tally_sum(account->spent, HC_IS_POLLING, HC_IS_WAITING) / SECOND,
                account->messages, account->bytes);
}

static lab_table *create_with_times(const char *subject, const char *computing)
{
    return lab_table_create((lab_column[]){{subject, NULL, LAB_TEXT},
                                           {"path_percent", "of the path", LAB_PERCENT},
                                           {"compute_seconds", computing, LAB_SECONDS},
                                           {"nx_seconds", "in NX", LAB_SECONDS},
                                           {"wait_seconds", "waiting", LAB_SECONDS},
                                           {"messages", NULL, LAB_COUNT},
                                           {"bytes", NULL, LAB_COUNT},
                                           {0}});
}

static double on_path(const lab_account *account)
{
    return lab_tally_sum(account->on_path, HC_IS_COMPUTING, HC_IS_BLOCKED);
}

lab_table *lab_tabulate_calls(const lab_tally *tally, size_t most)
{
    size_t count = 0;
    ranked *rows = hc_allocate(tally->trace->call_count, sizeof *rows);
    for (size_t call = HC_NO_CALL + 1; call < tally->trace->call_count; call++) {
        const lab_account *account = &tally->calls[call];
        rows[count++] = (ranked){call, on_path(account),
                                 lab_tally_sum(account->spent, HC_IS_COMPUTING, HC_IS_WAITING)};
    }
    qsort(rows, count, sizeof *rows, compare_ranks);
    lab_table *table = create_with_times("call", "computing before");
    for (size_t i = 0; i < count && i < most; i++) {
        lab_table_text(table, "%s", lab_call_name(tally->trace, rows[i].index));
        lab_table_number(table, lab_tally_percent(tally, rows[i].cost));
        add_times(table, &tally->calls[rows[i].index]);
    }
    free(rows);
    return table;
}

/* A pipelined line may never wait for memory, so each of its passes counts as a miss does. */
lab_table *lab_tabulate_lines(const hc_timeline *trace, size_t most)
{
    ranked *rows = hc_allocate(trace->line_count + 1, sizeof *rows);
    for (size_t i = 0; i < trace->line_count; i++) {
        const hc_timeline_line *line = &trace->lines[i];
        rows[i] = (ranked){i, (double)line->misses + (double)line->pipelined_passes,
                           (double)line->stalled};
    }
    qsort(rows, trace->line_count, sizeof *rows, compare_ranks);
    lab_table *table =
        lab_table_create((lab_column[]){{"line", NULL, LAB_TEXT},
                                        {"misses", "cache misses", LAB_COUNT},
                                        {"memory_seconds", "waiting for memory", LAB_SECONDS},
                                        {"pipelined", NULL, LAB_TEXT},
                                        {"pipelined_passes", "", LAB_COUNT},
                                        {0}});
    for (size_t i = 0; i < trace->line_count && i < most; i++) {
        const hc_timeline_line *line = &trace->lines[rows[i].index];
        lab_table_text(table, "%s", line->place);
        LAB_NUMBERS(table, (double)line->misses, (double)line->stalled / SECOND);
        lab_table_text(table, "%s", line->pipelined_passes ? "yes" : "no");
        lab_table_number(table, (double)line->pipelined_passes);
    }
    free(rows);
    return table;
}

lab_table *lab_tabulate_nodes(const lab_tally *tally)
{
    lab_table *table = create_with_times("node", "computing");
    for (int32_t row = 0; row < hc_timeline_rows(tally->trace); row++) {
        const lab_account *account = &tally->nodes[hc_timeline_address(tally->trace, row)];
        lab_table_text(table, row < tally->trace->nodes ? "%d" : "host", row);
        lab_table_number(table, lab_tally_percent(tally, on_path(account)));
        add_times(table, account);
    }
    return table;
}

lab_table *lab_tabulate_channels(const lab_tally *tally, size_t most)
{
    size_t count = 0;
    ranked *rows = hc_allocate(HC_CHANNELS, sizeof *rows);
    for (size_t channel = 0; channel < HC_CHANNELS; channel++) {
        const lab_channel_use *use = &tally->channels[channel];
        if (use->messages > 0 || use->waited > 0) {
            rows[count++] = (ranked){channel, use->waited, use->busy};
        }
    }
    qsort(rows, count, sizeof *rows, compare_ranks);
    lab_table *table = lab_table_create((lab_column[]){{"channel", "channel or port", LAB_TEXT},
                                                       {"wait_seconds", "waited for", LAB_SECONDS},
                                                       {"busy_percent", "busy", LAB_PERCENT},
                                                       {"messages", NULL, LAB_COUNT},
                                                       {"users", "used by", LAB_TEXT},
                                                       {0}});
    for (size_t i = 0; i < count && i < most; i++) {
        const lab_channel_use *use = &tally->channels[rows[i].index];
        char *name = lab_channel_name(tally->trace, (int32_t)rows[i].index);
        lab_table_text(table, "%s", name);
        LAB_NUMBERS(table, use->waited / SECOND, lab_tally_percent(tally, use->busy),
                    use->messages);
        char *users = lab_users_text(use);
        lab_table_text(table, "%s", users);
        free(users);
        free(name);
    }
    free(rows);
    return table;
}

static void link_to_node(lab_table *table, int32_t address)
{
    lab_table_link(table, address == HC_HOST ? "#node=host" : "#node=%d", address);
}

static void add_node(lab_table *table, int32_t address)
{
    lab_table_text(table, address == HC_HOST ? "host" : "%d", address);
    link_to_node(table, address);
}

lab_table *lab_tabulate_pairs(const lab_tally *tally, size_t most)
{
    ranked *rows = hc_allocate(tally->pair_count + 1, sizeof *rows);
    for (size_t i = 0; i < tally->pair_count; i++) {
        rows[i] = (ranked){i, tally->pairs[i].bytes, tally->pairs[i].messages};
    }
    qsort(rows, tally->pair_count, sizeof *rows, compare_ranks);
    lab_table *table = lab_table_create((lab_column[]){{"from", NULL, LAB_TEXT},
                                                       {"to", NULL, LAB_TEXT},
                                                       {"messages", NULL, LAB_COUNT},
                                                       {"bytes", NULL, LAB_COUNT},
                                                       {"percent", "of all bytes", LAB_PERCENT},
                                                       {"call", "the longest is sent by", LAB_TEXT},
                                                       {0}});
    for (size_t i = 0; i < tally->pair_count && i < most; i++) {
        const lab_pair *pair = &tally->pairs[rows[i].index];
        add_node(table, pair->from);
        add_node(table, pair->to);
        LAB_NUMBERS(table, pair->messages, pair->bytes, 100 * pair->bytes / tally->total.bytes);
        lab_table_text(table, "%s", lab_call_name(tally->trace, pair->call));
    }
    free(rows);
    return table;
}

static const char *const MARK_NAMES[] = {
    [HC_MARK_LOADED] = "loaded",         [HC_MARK_EXITED] = "ended",
    [HC_MARK_FAILED] = "failed",         [HC_MARK_KILLED] = "killed",
    [HC_MARK_UNFINISHED] = "unfinished", [HC_MARK_SCRIPTED] = "scripted"};

static lab_table *create_for_marks(void)
{
    return lab_table_create((lab_column[]){{"seconds", "time", LAB_SECONDS},
                                           {"node", "where", LAB_TEXT},
                                           {"event", NULL, LAB_TEXT},
                                           {"detail", NULL, LAB_TEXT},
                                           {0}});
}

static void end_mark(lab_table *table, const hc_timeline_mark *mark)
{
    lab_table_text(table, "%s", MARK_NAMES[mark->kind]);
    lab_table_text(table, "%s", mark->text);
}

lab_table *lab_tabulate_marks(const hc_timeline *trace)
{
    lab_table *table = create_for_marks();
    for (size_t i = 0; i < trace->mark_count; i++) {
        lab_table_number(table, (double)trace->marks[i].time / SECOND);
        add_node(table, trace->marks[i].address);
        end_mark(table, &trace->marks[i]);
    }
    return table;
}

static void take_subject(void *table, hc_line_kind kind, const char *text)
{
    (void)kind;
    lab_table_text(table, "%s", text);
}

lab_table *lab_tabulate_events(const hc_timeline *trace, size_t most, size_t *left_out)
{
    lab_table *table = create_for_marks();
    *left_out = 0;
    for (size_t first = 0, next = 0; first < trace->mark_count; first = next) {
        const hc_timeline_mark *mark = &trace->marks[first];
        while (next < trace->mark_count && trace->marks[next].time == mark->time &&
               trace->marks[next].kind == mark->kind &&
               strcmp(trace->marks[next].text, mark->text) == 0) {
            next++;
        }
        if (mark->kind == HC_MARK_EXITED || (mark->kind == HC_MARK_LOADED && mark->time == 0)) {
            continue;
        }
        if (lab_table_rows(table) == most) {
            ++*left_out;
            continue;
        }
        hc_groups nodes = {0};
        for (size_t i = first; i < next; i++) {
            hc_groups_add(&nodes, trace->marks[i].address, hc_format("%s", ""));
        }
        lab_table_number(table, (double)mark->time / SECOND);
        hc_groups_say(&nodes, &(hc_reader){take_subject, table}, HC_LINE_PLAIN);
        link_to_node(table, mark->address);
        end_mark(table, mark);
    }
    return table;
}

static void add_share(lab_table *table, const lab_tally *tally, const char *name, double time)
{
    lab_table_text(table, "%s", name);
    LAB_NUMBERS(table, time / SECOND, lab_tally_percent(tally, time));
}

lab_table *lab_tabulate_path(const lab_tally *tally)
{
    lab_table *table = lab_table_create((lab_column[]){{"activity", NULL, LAB_TEXT},
                                                       {"seconds", "time", LAB_SECONDS},
                                                       {"percent", "of the run", LAB_PERCENT},
                                                       {0}});
    for (hc_activity activity = 0; activity < HC_ACTIVITIES; activity++) {
        if (tally->total.on_path[activity] > 0) {
            add_share(table, tally, lab_activity_name(tally->trace, activity),
                      tally->total.on_path[activity]);
        }
    }
    add_share(table, tally, "the whole path", on_path(&tally->total));
    return table;
}

static void write_address(FILE *stream, int32_t address)
{
    fprintf(stream, address == HC_HOST ? "host," : "%d,", address);
}

void lab_write_path(const lab_tally *tally, FILE *stream)
{
    fputs("begin_ns,end_ns,activity,node,to,channel,call\n", stream);
    for (size_t i = 0; i < tally->path.count; i++) {
        const hc_path_segment *segment = &tally->path.segments[i];
        fprintf(stream, "%" PRId64 ",%" PRId64 ",%s,", segment->begin, segment->end,
                lab_activity_name(tally->trace, segment->activity));
        write_address(stream, segment->address);
        write_address(stream, segment->message ? segment->message->to : segment->address);
        char *channel = segment->activity == HC_IS_BLOCKED
                            ? lab_channel_name(tally->trace, segment->channel)
                            : NULL;
        fprintf(stream, "%s,", channel ? channel : "");
        free(channel);
        lab_write_csv(stream, lab_call_name(tally->trace, segment->call));
        fputc('\n', stream);
    }
}

void lab_write_traffic(const lab_tally *tally, FILE *stream)
{
    fputs("from,to,messages,bytes\n", stream);
    for (size_t i = 0; i < tally->pair_count; i++) {
        write_address(stream, tally->pairs[i].from);
        write_address(stream, tally->pairs[i].to);
        fprintf(stream, "%.0f,%.0f\n", tally->pairs[i].messages, tally->pairs[i].bytes);
    }
}
