#include "apps/nxrun/standing.h"

#include <stdio.h>
#include <stdlib.h>

#include "hypercube/support/memory.h"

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

static void describe_message(FILE *text, const hc_message *message)
{
    const hc_record *sent = &message->send->record;
    if (sent->type >= HC_FIRST_SYSTEM_TYPE) {
        fputs("part of a global operation from ", text);
    } else {
        fprintf(text, "type %d from ", sent->type);
    }
    name_node(text, sent->node);
    fprintf(text, " (%u byte%s)", sent->payload_bytes, sent->payload_bytes == 1 ? "" : "s");
}

char *nxrun_describe_message(const hc_message *message)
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

static void describe_wait(FILE *text, const nxrun_run *run, int32_t address)
{
    const hc_account *account = hc_engine_account(run->engine, address);
    const hc_record *block = &account->block;
    /* It had only paused for the engine, or had run on past the end. */
    if (block->value <= block->time || block->time > hc_engine_end(run->engine)) {
        fputs("computing or polling", text);
        return;
    }
    char *place = nxrun_program_place(run->programs[address], block->site);
    fputs(account->call, text);
    describe_arguments(text, block);
    fputs(place, text);
    free(place);
}

/* A global operation's own messages would only hide the program's. */
static void describe_pending(FILE *text, const nxrun_run *run, int32_t address)
{
    size_t count = 0;
    size_t listed = 0;
    hc_message **pending = hc_engine_pending(run->engine, address, &count);
    for (size_t i = 0; i < count; i++) {
        if (pending[i]->send->record.type < HC_FIRST_SYSTEM_TYPE && listed++ < LISTED_MESSAGES) {
            fputs(listed == 1 ? "; pending: " : ", ", text);
            describe_message(text, pending[i]);
        }
    }
    if (listed > LISTED_MESSAGES) {
        fprintf(text, " and %zu more", listed - LISTED_MESSAGES);
    }
    free(pending);
}

static char *describe(const nxrun_run *run, int32_t address)
{
    const hc_account *account = hc_engine_account(run->engine, address);
    char *description = NULL;
    size_t bytes = 0;
    FILE *text = open_memstream(&description, &bytes);
    if (!account->started) {
        fputs("had no program", text);
    } else if (account->ending == HC_UNFINISHED) {
        describe_wait(text, run, address);
    } else if (account->ending == HC_EXITED) {
        fprintf(text, "had exited with status %d", account->code);
    } else {
        fputs(account->ending == HC_KILLED ? "had been killed" : "had failed", text);
    }
    describe_pending(text, run, address);
    fclose(text);
    return description;
}

bool nxrun_takes_part(const nxrun_run *run, int32_t address)
{
    size_t pending = 0;
    if (address == HC_HOST) {
        free(hc_engine_pending(run->engine, address, &pending));
    }
    return address < hc_engine_nodes(run->engine) ||
           hc_engine_account(run->engine, address)->started || pending;
}

void nxrun_tabulate_standing(const nxrun_run *run)
{
    nxrun_remarks rows = {0};
    for (int32_t address = 0; address <= HC_HOST; address++) {
        if (nxrun_takes_part(run, address)) {
            nxrun_remarks_add(&rows, address, describe(run, address));
        }
    }
    nxrun_remarks_tabulate(&rows);
}
