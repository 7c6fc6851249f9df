#include "apps/nxlab/report/tables.h"

#include <inttypes.h>
#include <stdlib.h>

#include "apps/nxlab/frame/text.h"
#include "apps/nxlab/report/words.h"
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
                                                       {0}});
    for (size_t i = 0; i < count && i < most; i++) {
        const lab_channel_use *use = &tally->channels[rows[i].index];
        char *name = lab_channel_name(tally->trace, (int32_t)rows[i].index);
        lab_table_text(table, "%s", name);
        LAB_NUMBERS(table, use->waited / SECOND, lab_tally_percent(tally, use->busy),
                    use->messages);
        free(name);
    }
    free(rows);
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

typedef struct {
    int32_t pair;
    int32_t bytes;
} transfer;

static int compare_pairs(const void *one, const void *other)
{
    return ((const transfer *)one)->pair - ((const transfer *)other)->pair;
}

void lab_write_traffic(const lab_tally *tally, FILE *stream)
{
    size_t count = tally->trace->message_count;
    transfer *all = hc_allocate(count + 1, sizeof *all);
    for (size_t i = 0; i < count; i++) {
        const hc_timeline_message *message = &tally->trace->messages[i];
        all[i] = (transfer){message->from * (HC_HOST + 1) + message->to, message->bytes};
    }
    qsort(all, count, sizeof *all, compare_pairs);
    fputs("from,to,messages,bytes\n", stream);
    for (size_t first = 0, next = 0; first < count; first = next) {
        int64_t bytes = 0;
        for (; next < count && all[next].pair == all[first].pair; next++) {
            bytes += all[next].bytes;
        }
        write_address(stream, all[first].pair / (HC_HOST + 1));
        write_address(stream, all[first].pair % (HC_HOST + 1));
        fprintf(stream, "%zu,%" PRId64 "\n", next - first, bytes);
    }
    free(all);
}
