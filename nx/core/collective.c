#include "nx/core/collective.h"

#include <stdlib.h>
#include <string.h>

#include "hypercube/support/memory.h"
#include "nx/core/call.h"
#include "nx/core/messages.h"

enum {
    BARRIER_TYPE = HC_FIRST_SYSTEM_TYPE,
    COLLECT_TYPE,
    LENGTHS_TYPE,
    FIRST_REDUCE_TYPE,
    NOTHING = -1 /* as a length: no message goes that way */
};

/* A node's place among the largest power of two of them. */
typedef struct {
    int32_t me;
    int32_t size;
    int32_t pairs;
    int32_t rank;
} place;

static place my_place(void)
{
    int32_t nodes = hc_running->cube_nodes;
    place result = {.me = hc_running->address, .size = 1 << (31 - __builtin_clz((unsigned)nodes))};
    result.pairs = nodes - result.size;
    result.rank = result.me < 2 * result.pairs ? result.me / 2 : result.me - result.pairs;
    return result;
}

/* The node that acts for a rank, which is also the first of those that it acts for. */
static int32_t node_of(const place *self, int32_t rank)
{
    return rank < self->pairs ? 2 * rank : rank + self->pairs;
}

static bool is_paired(const place *self)
{
    return self->me < 2 * self->pairs;
}

static bool is_on_node(void)
{
    return hc_running->address != HC_HOST ||
           nx_refuse(EPERM, "the host takes no part in global operations") == 0;
}

/* A ready message is empty. Its envelope gives the length to come, negated, in place of a pid. So
 * partners find that they disagree even where only one of them expects such a message. */
static int32_t send_ready(int32_t type, int32_t partner, int32_t bytes)
{
    int32_t pid = nx_self()->pid;
    nx_self()->pid = -bytes;
    int32_t id = nx_message_send((nx_envelope){type, partner, 0, 0}, NULL, 0);
    nx_self()->pid = pid;
    return id;
}

static bool brings(int32_t receive, int32_t due_bytes, bool ready_is_due)
{
    nx_envelope message;
    nx_message_wait(receive, &message);
    bool is_ready = message.pid < 0;
    int32_t bytes = is_ready ? -message.pid : message.count;
    if (bytes == due_bytes && is_ready == ready_is_due) {
        return true;
    }
    nx_refuse(EINVAL, "the nodes disagree on the length: node %d sent %d bytes where %d were due",
              message.node, bytes, due_bytes);
    return false;
}

static int32_t post(int32_t type, int32_t partner, void *in, int32_t bytes)
{
    return nx_message_post((nx_envelope){type, partner, HC_ANY, bytes}, in, 0);
}

static void send_and_wait(int32_t type, int32_t partner, const void *out, int32_t bytes)
{
    nx_message_wait(nx_message_send((nx_envelope){type, partner, 0, bytes}, out, 0),
                    &(nx_envelope){0});
}

static bool exchange(int32_t type, int32_t partner, const void *out, int32_t out_bytes, void *in,
                     int32_t in_bytes)
{
    int32_t receive = in_bytes == NOTHING ? HC_NO_TICKET : post(type, partner, in, in_bytes);
    if (out_bytes != NOTHING) {
        send_and_wait(type, partner, out, out_bytes);
    }
    return receive == HC_NO_TICKET || brings(receive, in_bytes, false);
}

/* For partners that send at the same time. Two long messages would flow in turn unless they began
 * in step, so each partner posts its receive, says so, and then needs no grant. */
static bool exchange_at_once(int32_t type, int32_t partner, const void *out, int32_t out_bytes,
                             void *in, int32_t in_bytes)
{
    const hc_machine *machine = &hc_setup.machine;
    if (!machine->paired_globals || out_bytes <= machine->short_limit_bytes ||
        in_bytes <= machine->short_limit_bytes) {
        return exchange(type, partner, out, out_bytes, in, in_bytes);
    }
    int32_t forced = type - HC_FIRST_SYSTEM_TYPE + HC_FIRST_SYSTEM_FORCE_TYPE;
    int32_t receive = post(forced, partner, in, in_bytes);
    int32_t ready = post(type, partner, NULL, 0);
    nx_message_wait(send_ready(type, partner, out_bytes), &(nx_envelope){0});
    if (!brings(ready, in_bytes, true)) {
        nx_ask(&(hc_record){.kind = HC_CANCEL, .value = receive}, NULL, NULL);
        nx_ticket_close(receive);
        return false;
    }
    send_and_wait(forced, partner, out, out_bytes);
    return brings(receive, in_bytes, false);
}

static void swap(char *a, char *b, int32_t bytes)
{
    for (int32_t i = 0; i < bytes; i++) {
        char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

static bool reduce(int32_t type, void *x, void *work, int32_t bytes, nx_folder *fold,
                   const void *context)
{
    place self = my_place();
    if (is_paired(&self) && self.me % 2) {
        return exchange(type, self.me - 1, x, bytes, x, bytes);
    }
    if (is_paired(&self)) {
        if (!exchange(type, self.me + 1, NULL, NOTHING, work, bytes)) {
            return false;
        }
        fold(x, work, bytes, context);
    }
    for (int32_t bit = 1; bit < self.size; bit *= 2) {
        if (!exchange_at_once(type, node_of(&self, self.rank ^ bit), x, bytes, work, bytes)) {
            return false;
        }
        if (self.rank & bit) {
            swap(x, work, bytes);
        }
        fold(x, work, bytes, context);
    }
    return !is_paired(&self) || exchange(type, self.me + 1, x, bytes, NULL, NOTHING);
}

int32_t nx_reduce(int32_t operation, void *x, void *work, int32_t bytes, nx_folder *fold,
                  const void *context)
{
    return is_on_node() && reduce(FIRST_REDUCE_TYPE + operation, x, work, bytes, fold, context)
               ? 0
               : -1;
}

static void fold_nothing(void *lower, void *higher, int32_t bytes, const void *context)
{
    (void)lower;
    (void)higher;
    (void)bytes;
    (void)context;
}

int32_t nx_barrier(void)
{
    return is_on_node() && reduce(BARRIER_TYPE, NULL, NULL, 0, fold_nothing, NULL) ? 0 : -1;
}

/* The bytes of nodes `first` up to `end`. */
static int32_t span(const void *lengths, size_t width, int32_t first, int32_t end)
{
    int32_t bytes = 0;
    for (int32_t node = first; node < end; node++) {
        bytes += nx_element(lengths, width, (size_t)node);
    }
    return bytes;
}

/* `held` is the run of `y` that this node has so far. It starts as the node's own piece. */
static bool collect(int32_t type, const void *lengths, size_t width, char *y, char *held,
                    int32_t held_bytes)
{
    place self = my_place();
    if (is_paired(&self) && self.me % 2) {
        return exchange(type, self.me - 1, held, held_bytes, y,
                        span(lengths, width, 0, hc_running->cube_nodes));
    }
    if (is_paired(&self)) {
        int32_t bytes = span(lengths, width, self.me + 1, self.me + 2);
        if (!exchange(type, self.me + 1, NULL, NOTHING, held + held_bytes, bytes)) {
            return false;
        }
        held_bytes += bytes;
    }
    for (int32_t bit = 1; bit < self.size; bit *= 2) {
        int32_t first = (self.rank ^ bit) & -bit;
        int32_t bytes = span(lengths, width, node_of(&self, first), node_of(&self, first + bit));
        char *theirs = self.rank & bit ? held - bytes : held + held_bytes;
        if (!exchange_at_once(type, node_of(&self, self.rank ^ bit), held, held_bytes, theirs,
                              bytes)) {
            return false;
        }
        held = self.rank & bit ? theirs : held;
        held_bytes += bytes;
    }
    return !is_paired(&self) || exchange(type, self.me + 1, y, held_bytes, NULL, NOTHING);
}

static int32_t join(int32_t type, const void *x, const void *lengths, size_t width, void *y)
{
    if (!is_on_node()) {
        return -1;
    }
    if (!lengths) {
        return nx_refuse(EFAULT, "the list of lengths is a null pointer");
    }
    int64_t total = 0;
    for (int32_t node = 0; node < hc_running->cube_nodes; node++) {
        int32_t length = nx_element(lengths, width, (size_t)node);
        if (length < 0) {
            return nx_refuse(EINVAL, "the length %d for node %d is negative", length, node);
        }
        total += length;
    }
    if (total > HC_MAX_MESSAGE_BYTES) {
        return nx_refuse(EMSGSIZE, "%lld bytes in all are more than the limit of %d MB",
                         (long long)total, HC_MAX_MESSAGE_BYTES >> 20);
    }
    int32_t bytes = nx_element(lengths, width, (size_t)hc_running->address);
    if ((bytes && !x) || (total && !y)) {
        return nx_refuse(EFAULT, "the buffer is a null pointer");
    }
    char *mine = (char *)y + span(lengths, width, 0, hc_running->address);
    if (bytes && mine != x) {
        memmove(mine, x, (size_t)bytes);
        nx_spend(bytes * hc_setup.machine.copy_per_byte);
    }
    return collect(type, lengths, width, y, mine, bytes) ? 0 : -1;
}

int32_t nx_collect(const void *x, const void *lengths, size_t width, void *y)
{
    return join(COLLECT_TYPE, x, lengths, width, y);
}

int32_t *nx_collect_lengths(int32_t length)
{
    size_t nodes = (size_t)hc_running->cube_nodes;
    int32_t *lengths = hc_allocate(2 * nodes, sizeof *lengths);
    for (size_t node = 0; node < nodes; node++) {
        lengths[nodes + node] = sizeof length;
    }
    if (join(LENGTHS_TYPE, &length, lengths + nodes, sizeof *lengths, lengths) < 0) {
        free(lengths);
        return NULL;
    }
    return lengths;
}
