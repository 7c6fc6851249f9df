#include "hypercube/describe/standing.h"

#include <stdio.h>
#include <stdlib.h>

#include "hypercube/describe/groups.h"
#include "hypercube/support/memory.h"

enum {
    LISTED_MESSAGES = 3
};

/* It lasts until the next call. */
static const char *name_of(int32_t address)
{
    static char name[sizeof "node -2147483648"];
    sprintf(name, "node %d", address);
    return address == HC_HOST ? "the host" : address == HC_ANY ? "every node" : name;
}

char *hc_describe_pending(const hc_pending *message)
{
    char kind[32] = "part of a global operation";
    if (message->type < HC_FIRST_SYSTEM_TYPE) {
        sprintf(kind, "type %d", message->type);
    }
    return hc_format("%s from %s (%u byte%s)", kind, name_of(message->sender), message->bytes,
                     message->bytes == 1 ? "" : "s");
}

static void describe_arguments(FILE *text, const hc_record *block)
{
    if (block->type >= HC_FIRST_SYSTEM_TYPE) {
        return;
    }
    if (block->flags & HC_SENDING) {
        fprintf(text, "(type %d, %d bytes to %s)", block->type, block->length,
                name_of(block->peer));
    } else if (block->flags & HC_RECEIVING) {
        if (block->type < HC_ANY) {
            fprintf(text, "(mask 0x%08x", (uint32_t)block->type);
        } else if (block->type == HC_ANY) {
            fputs("(any type", text);
        } else {
            fprintf(text, "(type %d", block->type);
        }
        fprintf(text, block->peer == HC_ANY ? ")" : " from %s)", name_of(block->peer));
    }
}

static void describe_wait(FILE *text, const hc_node_result *row, hc_time end)
{
    const hc_account *account = &row->account;
    const hc_record *block = &account->block;
    /* It had only paused for the engine, or had run on past the end. */
    if (block->value <= block->time || block->time > end) {
        fputs("computing or polling", text);
        return;
    }
    char *place = hc_executable_place(row->program, block->site);
    fputs(account->call, text);
    describe_arguments(text, block);
    fputs(place, text);
    free(place);
}

/* A global operation's own messages would only hide the program's. */
static void describe_pending(FILE *text, const hc_node_result *row)
{
    size_t listed = 0;
    for (size_t i = 0; i < row->pending_count; i++) {
        if (row->pending[i].type < HC_FIRST_SYSTEM_TYPE && listed++ < LISTED_MESSAGES) {
            char *message = hc_describe_pending(&row->pending[i]);
            fprintf(text, "%s%s", listed == 1 ? "; pending: " : ", ", message);
            free(message);
        }
    }
    if (listed > LISTED_MESSAGES) {
        fprintf(text, " and %zu more", listed - LISTED_MESSAGES);
    }
}

char *hc_describe_node(const hc_node_result *row, hc_time end)
{
    const hc_account *account = &row->account;
    char *description = NULL;
    size_t bytes = 0;
    FILE *text = open_memstream(&description, &bytes);
    if (!account->started) {
        fputs("had no program", text);
    } else if (account->ending == HC_UNFINISHED) {
        describe_wait(text, row, end);
    } else if (account->ending == HC_EXITED) {
        fprintf(text, "had exited with status %d", account->code);
    } else {
        fputs(account->ending == HC_KILLED ? "had been killed" : "had failed", text);
    }
    describe_pending(text, row);
    fclose(text);
    return description;
}

char *hc_describe_ending(const hc_record *exit, const char *text, hc_executable *program)
{
    if (exit->type == HC_EXITED) {
        return hc_format("exited with status %d", (int)exit->value);
    }
    if (exit->type == HC_KILLED) {
        return exit->peer == HC_ANY ? hc_format("crashed, as the fault script says")
                                    : hc_format("killed by %s", name_of(exit->peer));
    }
    char *place = hc_executable_place(program, exit->site);
    char *description = hc_format("%s%s", text, place);
    free(place);
    return description;
}

void hc_describe_standing(const hc_reader *reader, const hc_result *result)
{
    hc_groups rows = {0};
    for (size_t i = 0; i < result->row_count; i++) {
        hc_groups_add(&rows, result->rows[i].address,
                      hc_describe_node(&result->rows[i], result->end));
    }
    hc_groups_say(&rows, reader, HC_LINE_DETAIL);
}
