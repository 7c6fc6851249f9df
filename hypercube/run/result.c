#include "hypercube/run/result.h"

#include <stdlib.h>

#include "hypercube/support/memory.h"

void hc_remarks_add(hc_remarks *self, const hc_record *record, hc_executable *program,
                    const char *text)
{
    self->all = hc_grow(self->all, self->count, sizeof *self->all);
    self->all[self->count++] = (hc_remark){*record, program, hc_format("%s", text)};
}

void hc_remarks_clear(hc_remarks *self)
{
    while (self->count) {
        free(self->all[--self->count].text);
    }
    free(self->all);
    self->all = NULL;
}

static void add_row(hc_result *self, const hc_engine *engine, int32_t address)
{
    hc_node_result row = {.address = address, .account = *hc_engine_account(engine, address)};
    hc_message **pending = hc_engine_pending(engine, address, &row.pending_count);
    if (address < self->nodes || row.account.started || row.pending_count) {
        row.pending = hc_allocate(row.pending_count, sizeof *row.pending);
        for (size_t i = 0; i < row.pending_count; i++) {
            row.pending[i] = hc_pending_of(pending[i]);
        }
        self->rows = hc_grow(self->rows, self->row_count, sizeof row);
        self->rows[self->row_count++] = row;
    }
    free(pending);
}

const hc_node_result *hc_result_host(const hc_result *self)
{
    const hc_node_result *last = &self->rows[self->row_count - 1];
    return last->address == HC_HOST ? last : NULL;
}

/* Period hosts often left their nodes waiting for more work, for the shell's killcube to clear. */
static bool only_await_the_host(const hc_result *self)
{
    const hc_node_result *host = hc_result_host(self);
    if (!host || !host->account.started || host->account.ending != HC_EXITED) {
        return false;
    }
    for (const hc_node_result *row = self->rows; row < host; row++) {
        const hc_record *block = &row->account.block;
        if (row->account.started && row->account.ending == HC_UNFINISHED &&
            !(block->flags & HC_RECEIVING && block->type < HC_FIRST_SYSTEM_TYPE)) {
            return false;
        }
    }
    return true;
}

static hc_status status_of(const hc_result *self)
{
    if (self->failures.count || self->breakage.text[0] || self->outcome == HC_GOING ||
        self->outcome == HC_OUT_OF_BUFFERS) {
        return HC_STATUS_FAILURE;
    }
    if (self->has_refused) {
        return HC_STATUS_BAD_INPUT;
    }
    if (self->outcome == HC_OUT_OF_TIME) {
        return HC_STATUS_OUT_OF_TIME;
    }
    return self->outcome == HC_FINISHED || only_await_the_host(self) ? HC_STATUS_SUCCESS
                                                                     : HC_STATUS_DEADLOCK;
}

/* Summed in seconds, since over thousands of nodes they can pass what an hc_time holds. */
static void add_waits(hc_result *self, const hc_account *account)
{
    self->channel_wait_seconds += hc_seconds(account->channel_waiting);
    self->own_port_wait_seconds += hc_seconds(account->own_port_waiting);
}

void hc_result_complete(hc_result *self, const hc_engine *engine)
{
    self->end = hc_engine_end(engine);
    self->nodes = hc_engine_nodes(engine);
    self->topology = hc_engine_topology(engine);
    add_waits(self, hc_engine_account(engine, HC_HOST));
    for (int32_t address = 0; address <= HC_HOST; address++) {
        const hc_account *account = hc_engine_account(engine, address);
        if (address < self->nodes || address == HC_HOST || account->started) {
            add_row(self, engine, address);
        }
        if (address < self->nodes) {
            add_waits(self, account);
        }
        self->total.messages_sent += account->messages_sent;
        self->total.bytes_sent += account->bytes_sent;
        self->total.dropped += account->dropped;
        self->total.forced_dropped += account->forced_dropped;
    }
    self->status = status_of(self);
}
