#include "hypercube/describe/mistakes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/describe/groups.h"
#include "hypercube/support/memory.h"

enum {
    MOST_UNRECEIVED = 1000 /* at one node */
};

typedef struct {
    hc_executable *program;
    uint32_t site;
    int32_t lines_on;
} place;

/* Takes over `text`. What follows a semicolon in it is a clause that leads to `other`. */
static void add(hc_groups *groups, int32_t address, char *text, place first, place other)
{
    int line = 0;
    int other_line = 0;
    const char *file = hc_executable_source(first.program, first.site, &line);
    const char *other_file = hc_executable_source(other.program, other.site, &other_line);
    int length = (int)strcspn(text, ";");
    char *at = file ? hc_format(", at %s:%d", file, line + first.lines_on) : NULL;
    char *other_at = other_file ? hc_format(" at %s:%d", other_file, other_line) : NULL;
    bool has_clause = other_at || text[strlen(text) - 1] == ',';
    hc_groups_add(groups, address,
                  hc_format("%.*s%s%.*s%s", length, text, at ? at : "",
                            has_clause ? (int)strlen(text + length) - !other_at : 0, text + length,
                            other_at ? other_at : ""));
    free(other_at);
    free(at);
    free(text);
}

static const char *name_of(int32_t address, char (*room)[32])
{
    snprintf(*room, sizeof *room, "node %d", address);
    return address == HC_HOST ? "the host" : *room;
}

static hc_executable *program_of(const hc_result *result, int32_t address)
{
    size_t i = address < result->nodes ? (size_t)address : 0;
    while (i < result->row_count && result->rows[i].address != address) {
        i++;
    }
    return i < result->row_count ? result->rows[i].program : NULL;
}

static void add_message(hc_groups *groups, const hc_result *result, const hc_pending *message,
                        char *text)
{
    add(groups, message->sender, text,
        (place){program_of(result, message->sender), message->site, 0}, (place){0});
}

/* A node that failed or was killed is not to blame for its mail. */
static void add_lost_messages(hc_groups *groups, const hc_result *result, const hc_node_result *row)
{
    char room[32];
    const char *receiver = name_of(row->address, &room);
    const hc_account *account = &row->account;
    if (account->forced_dropped) {
        const hc_pending *lost = &account->first_forced_dropped;
        add_message(groups, result, lost,
                    hc_format("sent a message of force type %d that was lost, since %s had no "
                              "receive posted",
                              lost->type, receiver));
    }
    if (result->status != HC_STATUS_SUCCESS || (account->started && account->ending != HC_EXITED)) {
        return;
    }
    for (size_t i = 0; i < row->pending_count && i < MOST_UNRECEIVED; i++) {
        const hc_pending *message = &row->pending[i];
        bool repeats = i && message->sender == message[-1].sender &&
                       message->site == message[-1].site && message->type == message[-1].type;
        if (message->type != HC_EVENT_TYPE && message->type < HC_FIRST_SYSTEM_TYPE && !repeats) {
            add_message(groups, result, message,
                        hc_format("sent a message of type %d that %s never received", message->type,
                                  receiver));
        }
    }
}

/* As "gdsum on 80 bytes". The caller frees it. */
static char *operation_of(const char *call, const hc_record *record)
{
    return record->length ? hc_format("%s on %d bytes", call, record->length)
                          : hc_format("%s", call);
}

static const char *difference_of(const hc_agreement *agreement, const hc_remark *other)
{
    if (strcmp(other->text, agreement->call) != 0 ||
        other->record.length != agreement->first.length) {
        return "";
    }
    return strcmp(other->text, "gopf") == 0    ? " with another function"
           : strcmp(other->text, "gcolx") == 0 ? " with other lengths"
                                               : " with integers of another size";
}

static void add_disagreements(hc_groups *groups, const hc_result *result)
{
    const hc_agreement *agreement = &result->agreement;
    place first = {agreement->program, agreement->first.site, 0};
    char *expected = operation_of(agreement->call, &agreement->first);
    for (size_t i = 0; i < agreement->dissent.count; i++) {
        const hc_remark *other = &agreement->dissent.all[i];
        char *made = operation_of(other->text, &other->record);
        add(groups, other->record.node,
            hc_format("called %s%s; node %d called %s,", made, difference_of(agreement, other),
                      agreement->first.node, expected),
            (place){other->program, other->record.site, 0}, first);
        free(made);
    }
    bool is_stuck =
        agreement->awaited && !agreement->dissent.count && result->status == HC_STATUS_DEADLOCK;
    for (int32_t node = 0; is_stuck && node < result->nodes; node++) {
        const hc_account *account = &result->rows[node].account;
        if (account->started && account->ending == HC_EXITED) {
            add(groups, node,
                hc_format("ended without a global operation; node %d called %s,",
                          agreement->first.node, expected),
                (place){0}, first);
        }
    }
    free(expected);
}

static bool say(hc_groups *groups, const hc_reader *reader)
{
    bool has_any = groups->count;
    hc_groups_say(groups, reader, HC_LINE_MISTAKE);
    return has_any;
}

bool hc_describe_mistakes(const hc_reader *reader, const hc_result *result)
{
    hc_groups groups = {0};
    for (size_t i = 0; i < result->mistakes.count; i++) {
        const hc_remark *remark = &result->mistakes.all[i];
        const hc_record *record = &remark->record;
        add(&groups, record->node, hc_format("%s", remark->text),
            (place){remark->program, record->site, record->type},
            (place){remark->program, (uint32_t)record->value, 0});
    }
    add_disagreements(&groups, result);
    for (size_t i = 0; i < result->row_count; i++) {
        add_lost_messages(&groups, result, &result->rows[i]);
    }
    return say(&groups, reader);
}

/* If others poll, the run meets its time limit, long after such a send began. */
bool hc_describe_need_of_buffers(const hc_reader *reader, const hc_result *unbuffered)
{
    hc_groups groups = {0};
    for (size_t i = 0; i < unbuffered->row_count; i++) {
        const hc_node_result *row = &unbuffered->rows[i];
        const hc_record *block = &row->account.block;
        bool is_stuck =
            unbuffered->outcome == HC_DEADLOCKED ||
            (unbuffered->outcome == HC_OUT_OF_TIME && block->time < unbuffered->end / 2);
        if (is_stuck && row->account.started && row->account.ending == HC_UNFINISHED &&
            block->flags & HC_SENDING && block->type < HC_FIRST_SYSTEM_TYPE) {
            add(&groups, row->address,
                hc_format("got past %s only because its message of %d bytes was buffered",
                          row->account.call, block->length),
                (place){row->program, block->site, 0}, (place){0});
        }
    }
    bool has_any = say(&groups, reader);
    if (has_any) {
        hc_say(reader, HC_LINE_DETAIL, "see it hang with: --set pool=0");
    }
    return has_any;
}
