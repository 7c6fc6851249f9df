#include "nx/core/partners.h"

#include <stdlib.h>

#include "nx/core/call.h"
#include "nx/core/messages.h"

nx_group nx_group_of(int32_t first, int32_t stride, int32_t count)
{
    nx_group self = {.first = first,
                     .stride = stride,
                     .count = count,
                     .me = (hc_running->address - first) / stride,
                     .ranks = 1 << (31 - __builtin_clz((unsigned)count))};
    self.pairs = count - self.ranks;
    self.rank = nx_is_paired(&self) ? self.me / 2 : self.me - self.pairs;
    return self;
}

bool nx_is_on_node(void)
{
    return hc_running->address != HC_HOST ||
           nx_refuse(EPERM, "the host takes no part in global operations") == 0;
}

static int32_t node_of(const nx_meeting *self, int32_t member)
{
    return self->group.first + member * self->group.stride;
}

static int32_t claim_of(const nx_meeting *self, int32_t bytes)
{
    return self->whole_bytes == NX_NOTHING ? bytes : self->whole_bytes;
}

/* In place of a pid, an envelope claims the length that its sender has in mind, and a ready
 * message's claim is negated. So partners find that they disagree even where their lengths have led
 * them to different steps. */
static void send_and_wait(nx_envelope envelope, const void *out, int32_t claim)
{
    int32_t pid = nx_self()->pid;
    nx_self()->pid = claim;
    int32_t id = nx_message_send(envelope, out, 0);
    nx_self()->pid = pid;
    nx_message_wait(id, &(nx_envelope){0});
}

static bool brings(int32_t receive, int32_t due_claim)
{
    nx_envelope message;
    nx_message_wait(receive, &message);
    return message.pid == due_claim ||
           nx_refuse(EINVAL,
                     "the nodes disagree on the length: node %d sent %d bytes where %d were due",
                     message.node, abs(message.pid), abs(due_claim)) == 0;
}

static int32_t post(int32_t type, int32_t node, void *in, int32_t bytes)
{
    return nx_message_post((nx_envelope){type, node, HC_ANY, bytes}, in, 0);
}

bool nx_pass(const nx_meeting *self, int32_t to, int32_t from, nx_trade trade)
{
    int32_t receive = trade.in_bytes == NX_NOTHING
                          ? HC_NO_TICKET
                          : post(self->type, node_of(self, from), trade.in, trade.in_bytes);
    if (trade.out_bytes != NX_NOTHING) {
        send_and_wait((nx_envelope){self->type, node_of(self, to), 0, trade.out_bytes}, trade.out,
                      claim_of(self, trade.out_bytes));
    }
    return receive == HC_NO_TICKET || brings(receive, claim_of(self, trade.in_bytes));
}

/* Two long messages would flow in turn unless they began in step, so each partner posts its
 * receive, says so with an empty message, and then needs no grant. */
bool nx_exchange(const nx_meeting *self, int32_t partner, nx_trade trade)
{
    const hc_machine *machine = &hc_setup.machine;
    if (!machine->paired_globals || trade.out_bytes <= machine->short_limit_bytes ||
        trade.in_bytes <= machine->short_limit_bytes) {
        return nx_pass(self, partner, partner, trade);
    }
    int32_t node = node_of(self, partner);
    int32_t forced = self->type - HC_FIRST_SYSTEM_TYPE + HC_FIRST_SYSTEM_FORCE_TYPE;
    int32_t receive = post(forced, node, trade.in, trade.in_bytes);
    int32_t ready = post(self->type, node, NULL, 0);
    int32_t out_claim = claim_of(self, trade.out_bytes);
    int32_t in_claim = claim_of(self, trade.in_bytes);
    send_and_wait((nx_envelope){self->type, node, 0, 0}, NULL, -out_claim);
    if (!brings(ready, -in_claim)) {
        nx_ask(&(hc_record){.kind = HC_CANCEL, .value = receive}, NULL, NULL);
        nx_ticket_close(receive);
        return false;
    }
    send_and_wait((nx_envelope){forced, node, 0, trade.out_bytes}, trade.out, out_claim);
    return brings(receive, in_claim);
}
