/* Partners meet nearest first, as in a cube's dimension exchange. In an early step they may each
 * fold only half of the vector, so that less crosses the long distances, and swap the finished
 * halves at the end. Either way the same values are folded in the same order. */
#include "nx/core/collective.h"
#include "nx/core/plans.h"

typedef struct {
    nx_meeting meeting;
    const nx_reduction *how;
    char *work;
} job;

static void swap(char *a, char *b, int32_t bytes)
{
    for (int32_t i = 0; i < bytes; i++) {
        char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

static bool is_empty_part(const job *self, int32_t bytes)
{
    return bytes == 0 && self->meeting.whole_bytes > 0;
}

static bool exchange_parts(const job *self, int32_t bit, nx_trade trade)
{
    const nx_group *all = &self->meeting.group;
    trade.out_bytes = is_empty_part(self, trade.out_bytes) ? NX_NOTHING : trade.out_bytes;
    trade.in_bytes = is_empty_part(self, trade.in_bytes) ? NX_NOTHING : trade.in_bytes;
    return nx_exchange(&self->meeting, nx_member_of(all, all->rank ^ bit), trade);
}

/* Sends `trade.out`, and folds what comes back with `trade.in`. */
static bool fold_with_partner(const job *self, int32_t bit, nx_trade trade)
{
    char *kept = trade.in;
    trade.in = self->work;
    if (!exchange_parts(self, bit, trade)) {
        return false;
    }
    if (self->meeting.group.rank & bit) {
        swap(kept, self->work, trade.in_bytes);
    }
    if (!is_empty_part(self, trade.in_bytes)) {
        self->how->fold(kept, self->work, trade.in_bytes, self->how->context);
    }
    return true;
}

static bool combine(const job *self, int32_t bit, char *x, int32_t bytes, int32_t halvings)
{
    if (halvings == 0) {
        for (; bit < self->meeting.group.ranks && !is_empty_part(self, bytes); bit *= 2) {
            if (!fold_with_partner(self, bit, (nx_trade){x, bytes, x, bytes})) {
                return false;
            }
        }
        return true;
    }
    int32_t unit = self->how->element_bytes;
    int32_t upper_bytes = bytes / unit / 2 * unit;
    bool keeps_upper = self->meeting.group.rank & bit;
    char *kept = keeps_upper ? x + bytes - upper_bytes : x;
    char *given = keeps_upper ? x : x + bytes - upper_bytes;
    int32_t kept_bytes = keeps_upper ? upper_bytes : bytes - upper_bytes;
    int32_t given_bytes = bytes - kept_bytes;
    return is_empty_part(self, bytes) ||
           (fold_with_partner(self, bit, (nx_trade){given, given_bytes, kept, kept_bytes}) &&
            combine(self, 2 * bit, kept, kept_bytes, halvings - 1) &&
            exchange_parts(self, bit, (nx_trade){kept, kept_bytes, given, given_bytes}));
}

static bool reduce(int32_t type, const nx_reduction *how, void *x, void *work, int32_t bytes)
{
    job self = {{nx_group_of(0, 1, hc_running->cube_nodes), type, bytes}, how, work};
    const nx_meeting *meeting = &self.meeting;
    const nx_group *all = &meeting->group;
    int32_t twin = all->me ^ 1;
    if (nx_is_paired(all) && all->me % 2) {
        return nx_pass(meeting, twin, twin, (nx_trade){x, bytes, x, bytes});
    }
    if (nx_is_paired(all)) {
        if (!nx_pass(meeting, twin, twin, (nx_trade){NULL, NX_NOTHING, work, bytes})) {
            return false;
        }
        how->fold(x, work, bytes, how->context);
    }
    int32_t halvings =
        bytes ? nx_plan_halvings(all, bytes / how->element_bytes, how->element_bytes) : 0;
    return combine(&self, 1, x, bytes, halvings) &&
           (!nx_is_paired(all) ||
            nx_pass(meeting, twin, twin, (nx_trade){x, bytes, NULL, NX_NOTHING}));
}

int32_t nx_reduce(const nx_reduction *how, void *x, void *work, int32_t bytes)
{
    return nx_is_on_node() && reduce(NX_FIRST_REDUCE_TYPE + how->operation, how, x, work, bytes)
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
    static const nx_reduction nothing = {.fold = fold_nothing};
    return nx_is_on_node() && reduce(NX_BARRIER_TYPE, &nothing, NULL, NULL, 0) ? 0 : -1;
}
