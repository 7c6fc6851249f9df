#include "hypercube/describe/standing.h"

#include <stdio.h>
#include <stdlib.h>

#include "hypercube/describe/groups.h"

enum {
    LISTED_MESSAGES = 3
};

static void name_node(FILE *text, int32_t address)
{
    if (address == HC_HOST) {
        fputs("the host", text);
    } else if (address == HC_ANY) {
        fputs("every node", text);
    } else {
        fprintf(text, "node %d", address);
    }
}

static void describe_message(FILE *text, const hc_pending *sent)
{
    if (sent->type >= HC_FIRST_SYSTEM_TYPE) {
        fputs("part of a global operation from ", text);
    } else {
        fprintf(text, "type %d from ", sent->type);
    }
    name_node(text, sent->sender);
    fprintf(text, " (%u byte%s)", sent->bytes, sent->bytes == 1 ? "" : "s");
}

char *hc_describe_pending(const hc_pending *message)
{
    char *description = NULL;
    size_t bytes = 0;
    FILE *text = open_memstream(&description, &bytes);
    describe_message(text, message);
    fclose(text);
    return description;
}

static void describe_arguments(FILE *text, const hc_record *block)
{
    if (block->type >= HC_FIRST_SYSTEM_TYPE) {
        return;
    }
    if (block->flags & HC_SENDING) {
        fprintf(text, "(type %d, %d bytes to ", block->type, block->length);
        name_node(text, block->peer);
        fputs(")", text);
    } else if (block->flags & HC_RECEIVING) {
        if (block->type < HC_ANY) {
            fprintf(text, "(mask 0x%08x", (uint32_t)block->type);
        } else if (block->type == HC_ANY) {
            fputs("(any type", text);
        } else {
            fprintf(text, "(type %d", block->type);
        }
        if (block->peer != HC_ANY) {
            fputs(" from ", text);
            name_node(text, block->peer);
        }
        fputs(")", text);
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
            fputs(listed == 1 ? "; pending: " : ", ", text);
            describe_message(text, &row->pending[i]);
        }
    }
    if (listed > LISTED_MESSAGES) {
        fprintf(text, " and %zu more", listed - LISTED_MESSAGES);
    }
}

static char *describe(const hc_node_result *row, hc_time end)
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

void hc_describe_standing(const hc_reader *reader, const hc_result *result)
{
    hc_groups rows = {0};
    for (size_t i = 0; i < result->row_count; i++) {
        hc_groups_add(&rows, result->rows[i].address, describe(&result->rows[i], result->end));
    }
    hc_groups_say(&rows, reader, HC_LINE_DETAIL);
}
