#include "hypercube/describe/describe.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/describe/groups.h"
#include "hypercube/describe/standing.h"
#include "hypercube/support/memory.h"

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

/* It continues "node 3 ...". The caller frees it. */
static char *text_of(const hc_remark *remark, bool is_alone)
{
    const hc_record *record = &remark->record;
    if (record->kind == HC_EXIT && record->type == HC_EXITED) {
        return hc_format("exited with status %d", (int)record->value);
    }
    char *place = hc_executable_place(remark->program, record->site);
    bool aborted = record->kind == HC_EXIT && record->type == HC_KILLED;
    char *text = record->kind == HC_POLLING
                     ? hc_format("%s %s%s, and nobody is left to send; Ctrl-C or --time-limit ends "
                                 "the run",
                                 is_alone ? "polls" : "kept polling", remark->text, place)
                     : hc_format("%s%s%s", aborted ? "aborted by " : "", remark->text, place);
    free(place);
    return text;
}

static hc_groups groups_of(const hc_remarks *remarks, size_t first)
{
    hc_groups groups = {0};
    for (size_t i = first; i < remarks->count; i++) {
        const hc_remark *remark = &remarks->all[i];
        hc_groups_add(&groups, remark->record.node, text_of(remark, remarks->count == 1));
    }
    return groups;
}

void hc_describe_notice(void *reader, const hc_notice *notice)
{
    const hc_executable *program = notice->program;
    if (notice->kind == HC_NOTICE_ISOLATED) {
        hc_say(reader, HC_LINE_NOTE, "%s uses %s, so %s isolated in a process of its own",
               basename(program->path), program->obstacle,
               program->is_host || program->controls ? "it is" : "each node is");
    } else if (notice->kind == HC_NOTICE_SPREAD) {
        hc_say(reader, HC_LINE_NOTE,
               "%s is a 32-bit program, and its nodes need the addresses of %d boards",
               basename(program->path), notice->boards);
    } else if (notice->kind == HC_NOTICE_START_BOARDS) {
        hc_say(reader, HC_LINE_PLAIN, "start each of %d boards with:", notice->boards);
        hc_say(reader, HC_LINE_DETAIL, "%s %s", notice->board, notice->folder);
    } else if (notice->kind == HC_NOTICE_AWAITING) {
        hc_say(reader, HC_LINE_NOTE, "%d of %d boards have joined; waiting for the rest",
               notice->joined, notice->boards);
    } else {
        hc_groups groups = groups_of(&notice->remarks, 0);
        hc_groups_say(&groups, reader,
                      notice->kind == HC_NOTICE_POLLING ? HC_LINE_NOTE : HC_LINE_CAUSE);
    }
}

static void warn_of_messages(hc_groups *warnings, const hc_node_result *row, bool succeeded)
{
    const hc_account *account = &row->account;
    if (account->forced_dropped) {
        hc_groups_add(warnings, row->address,
                      hc_format("dropped %" PRId64 " message%s of a force type, for which no "
                                "receive was posted",
                                account->forced_dropped, plural(account->forced_dropped)));
    }
    const hc_pending *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < row->pending_count; i++) {
        if (row->pending[i].type != HC_EVENT_TYPE && count++ == 0) {
            first = &row->pending[i];
        }
    }
    if (first && succeeded && (!account->started || account->ending == HC_EXITED)) {
        char *message = hc_describe_pending(first);
        hc_groups_add(warnings, row->address,
                      hc_format("%snever received %zu message%s: %s%s",
                                account->started ? "" : "had no program, and ", count,
                                plural((int64_t)count), message, count > 1 ? ", ..." : ""));
        free(message);
    }
}

/* A profile's list goes on with its last value, so only a change means another dimension. */
static void warn_of_dimensions(const hc_reader *reader, const hc_machine *machine)
{
    int32_t lacking = machine->topology == HC_RING ? 1 : 2;
    for (int32_t i = lacking; i < HC_MAX_DIMENSION && machine->topology != HC_HYPERCUBE; i++) {
        if (machine->dimension_latency[i] != machine->dimension_latency[i - 1] ||
            machine->dimension_beta[i] != machine->dimension_beta[i - 1]) {
            hc_say(reader, HC_LINE_WARNING,
                   "the profile's values for dimension %d need a hypercube; a %s has only %s", i,
                   hc_topology_names[machine->topology],
                   lacking == 1 ? "dimension 0" : "dimensions 0 and 1");
            return;
        }
    }
}

static void say_time(const hc_reader *reader, const hc_profile *profile, const hc_result *result)
{
    const hc_topology *topology = &result->topology;
    char shape[64] = "";
    if (topology->shape.rows) {
        snprintf(shape, sizeof shape, " (%dx%d %s)", topology->shape.rows, topology->shape.columns,
                 hc_topology_names[topology->kind]);
    }
    hc_say(reader, HC_LINE_PLAIN,
           "%.6f s on %d node%s of %s%s%s, with %" PRId64 " message%s of %" PRId64 " bytes in all",
           hc_seconds(result->end), result->nodes, plural(result->nodes), hc_profile_name(profile),
           shape,
           result->nodes > hc_profile_machine(profile)->largest_nodes
               ? " (an extrapolation: none so large was built)"
               : "",
           result->total.messages_sent, plural(result->total.messages_sent),
           result->total.bytes_sent);
}

static void say_why_it_stopped(const hc_reader *reader, const hc_run_config *config,
                               const hc_result *result)
{
    double seconds = hc_seconds(result->end);
    if (result->outcome == HC_OUT_OF_BUFFERS) {
        hc_say(reader, HC_LINE_CAUSE,
               "stopped at %.6f s: messages not yet received passed the limit of %g MB "
               "(--pending raises it)",
               seconds, (double)config->engine.pending_limit_bytes / (1 << 20));
    } else if (result->outcome == HC_OUT_OF_TIME) {
        hc_say(reader, HC_LINE_CAUSE, "reached the time limit of %g s", seconds);
    } else if (result->outcome == HC_GOING) {
        hc_say(reader, HC_LINE_CAUSE, "interrupted at %.6f s", seconds);
    } else if (result->failures.count || result->has_refused) {
        hc_say(reader, HC_LINE_CAUSE, "the others then waited for ever, from %.6f s", seconds);
    } else {
        hc_say(reader, HC_LINE_CAUSE, "deadlock at %.6f s", seconds);
    }
    hc_describe_standing(reader, result);
    int64_t lost = result->total.dropped - result->total.forced_dropped;
    if (lost) {
        hc_say(reader, HC_LINE_PLAIN,
               "%" PRId64 " message%s had been lost, to a fault or a killcube", lost, plural(lost));
    }
}

static bool has_refused(const hc_node_result *row)
{
    return row->account.ending == HC_EXITED && row->account.code == HC_STATUS_BAD_INPUT;
}

/* A program that refuses its input says why, and needs no more said. */
static bool is_refusal_explained(const hc_result *result)
{
    for (size_t i = 0; i < result->row_count; i++) {
        if (has_refused(&result->rows[i]) && result->rows[i].wrote_errors) {
            return true;
        }
    }
    return false;
}

void hc_describe_result(const hc_reader *reader, const hc_run_config *config,
                        const hc_result *result)
{
    bool succeeded = result->status == HC_STATUS_SUCCESS;
    bool is_explained = result->status == HC_STATUS_BAD_INPUT && is_refusal_explained(result);
    hc_groups warnings = groups_of(&result->warnings, 0);
    hc_groups failures = groups_of(&result->failures, result->failures_noted);
    for (const hc_node_result *row = result->rows; row < result->rows + result->row_count; row++) {
        if (!config->setup.checking) {
            warn_of_messages(&warnings, row, succeeded);
        }
        if (result->status == HC_STATUS_BAD_INPUT && !is_explained && has_refused(row)) {
            hc_groups_add(&failures, row->address,
                          hc_format("exited with status %d", HC_STATUS_BAD_INPUT));
        }
    }
    warn_of_dimensions(reader, &config->engine.machine);
    hc_groups_say(&warnings, reader, HC_LINE_WARNING);
    hc_groups_say(&failures, reader, HC_LINE_CAUSE);
    if (result->breakage.text[0]) {
        hc_say(reader, HC_LINE_CAUSE, "%s", result->breakage.text);
    } else if (succeeded && !config->quiet) {
        if (result->outcome != HC_FINISHED) {
            hc_say(reader, HC_LINE_NOTE, "the host ended, and left nodes waiting for a message");
            hc_describe_standing(reader, result);
        }
        say_time(reader, config->profile, result);
    } else if (!succeeded && !is_explained && result->outcome != HC_FINISHED) {
        say_why_it_stopped(reader, config, result);
    }
}
