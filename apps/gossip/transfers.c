/* The strictest machine that NX allows, for the checked runs of a user's strategy. The linker's
 * --wrap puts these in place of the calls.
 *
 * A receive's data reaches its buffer only when the node learns that it is done, so a strategy that
 * reads too early gets stale bytes whatever the timing. A send's buffer must not change until then,
 * and nothing may be open when the strategy returns. */
#include <nx.h>
#include <stdlib.h>
#include <string.h>

#include "apps/gossip/trial.h"
#include "kernels/program/program.h"

#define WRAPPED(result, name, parameters)                                                          \
    result real_##name parameters __asm__("__real_" #name);                                        \
    result strict_##name parameters __asm__("__wrap_" #name);                                      \
    result strict_##name parameters

typedef struct transfer {
    struct transfer *next;
    long id;
    long node; /* of a send */
    bool is_send;
    bool ignored;
    void *buffer;
    size_t bytes;
    long info[8];
    long *callers_info;
    char copy[];
} transfer;

static transfer *open_transfers;

static void close_transfers(long id, bool done)
{
    for (transfer **link = &open_transfers, *it; (it = *link);) {
        if (it->id != id) {
            link = &it->next;
            continue;
        }
        if (done && it->is_send && it->bytes && memcmp(it->buffer, it->copy, it->bytes) != 0) {
            gossip_trial_fail("changed the buffer of its isend to node %ld before it had ended",
                              it->node);
        }
        if (done && !it->is_send && it->bytes) {
            memcpy(it->buffer, it->copy, (size_t)it->info[1]);
        }
        if (done && it->callers_info) {
            memcpy(it->callers_info, it->info, sizeof it->info);
        }
        *link = it->next;
        free(it);
    }
}

WRAPPED(long, msgdone, (long id))
{
    long done = real_msgdone(id);
    if (done) {
        close_transfers(id, true);
    }
    return done;
}

/* A send may be ignored if the strategy knows by other means that it has ended. */
static void inspect(void)
{
    while (open_transfers) {
        const transfer *it = open_transfers;
        if (!it->is_send) {
            gossip_trial_fail("returned with an irecv that it had not waited for");
        }
        if (!it->ignored || !strict_msgdone(it->id)) {
            gossip_trial_fail("returned before its isend to node %ld had ended; msgwait for it",
                              it->node);
        }
    }
}

static transfer *open_transfer(void *buffer, long bytes)
{
    size_t size = bytes > 0 ? (size_t)bytes : 0;
    transfer *it = program_allocate(1, sizeof *it + size);
    *it = (transfer){.next = open_transfers, .buffer = buffer, .bytes = size};
    gossip_trial_inspect = inspect;
    return open_transfers = it;
}

WRAPPED(long, isend, (long type, const void *buffer, long bytes, long node, long pid))
{
    long id = real_isend(type, buffer, bytes, node, pid);
    transfer *it = open_transfer((void *)buffer, bytes);
    it->is_send = true;
    it->node = node;
    if (it->bytes) {
        memcpy(it->copy, buffer, it->bytes);
    }
    return it->id = id;
}

WRAPPED(long, irecvx, (long type, void *buffer, long bytes, long node, long ptype, long *info))
{
    transfer *it = open_transfer(buffer, bytes);
    it->callers_info = info;
    return it->id = real_irecvx(type, it->copy, bytes, node, ptype, it->info);
}

WRAPPED(long, irecv, (long type, void *buffer, long bytes))
{
    return strict_irecvx(type, buffer, bytes, -1, -1, NULL);
}

WRAPPED(void, msgwait, (long id))
{
    real_msgwait(id);
    close_transfers(id, true);
}

WRAPPED(void, msgcancel, (long id))
{
    real_msgcancel(id);
    close_transfers(id, false);
}

WRAPPED(void, msgignore, (long id))
{
    bool has_data = false;
    for (transfer *it = open_transfers; it; it = it->next) {
        it->ignored = it->ignored || it->id == id;
        has_data = has_data || (it->id == id && it->bytes);
    }
    if (!has_data) {
        real_msgignore(id);
        close_transfers(id, false);
    }
}

WRAPPED(long, msgmerge, (long first, long second))
{
    long id = real_msgmerge(first, second);
    for (transfer *it = open_transfers; it; it = it->next) {
        it->id = it->id == first || it->id == second ? id : it->id;
    }
    return id;
}
