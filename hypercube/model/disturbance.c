#include "hypercube/model/disturbance.h"

#include "hypercube/support/hints.h"
#include "hypercube/support/random.h"

static bool within(hc_range range, int32_t value)
{
    return range.first <= value && value <= range.last;
}

static hc_time draw_time(uint64_t seed, uint64_t label, hc_time least, hc_time most)
{
    return least + hc_time_round(hc_random_share(seed, label) * (double)(most - least));
}

HC_APART hc_fate hc_disturbance_fate(const hc_disturbance *self, int32_t sender, int32_t receiver,
                                     int32_t type, uint64_t serial)
{
    uint64_t seed = hc_random_mix(hc_random_mix(self->seed, (uint64_t)sender), serial);
    hc_fate fate = {.lateness = draw_time(seed, 0, 0, self->jitter)};
    for (size_t i = 0; i < self->faults.message_count && type >= 0; i++) {
        const hc_message_fault *rule = &self->faults.messages[i];
        if (!within(rule->types, type) || !within(rule->senders, sender) ||
            !within(rule->receivers, receiver) ||
            hc_random_share(seed, 2 * i + 1) >= rule->probability) {
            continue;
        }
        if (rule->kind == HC_FAULT_DROP) {
            fate.lost = true;
            continue;
        }
        hc_time delay = draw_time(seed, 2 * i + 2, rule->least_delay, rule->most_delay);
        fate.lateness = hc_earlier(fate.lateness + delay, HC_TIME_LIMIT);
        fate.may_be_overtaken |= rule->kind == HC_FAULT_REORDER;
    }
    return fate;
}

double hc_disturbance_speed(const hc_disturbance *self, int32_t address)
{
    double speed =
        1 + self->speed_spread * (2 * hc_random_share(~self->seed, (uint64_t)address) - 1);
    for (size_t i = 0; i < self->faults.slow_count; i++) {
        if (within(self->faults.slow[i].nodes, address)) {
            speed /= self->faults.slow[i].factor;
        }
    }
    return speed;
}
