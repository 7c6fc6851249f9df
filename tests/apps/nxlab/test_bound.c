#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>

#include "apps/nxlab/gossip/bound.h"

enum {
    LATENCY = 75,
    GAP = 30,
    HORIZON = 700
};

static const hc_machine MACHINE = {.alpha_short = LATENCY * HC_MICROSECOND,
                                   .alpha_long = 136 * HC_MICROSECOND,
                                   .beta = 400 * HC_NANOSECOND,
                                   .send_share = 0.4,
                                   .channel_contention = 1};

/* cmocka's assert_float_equal passes on a NaN. */
#define assert_near(value, expected, margin) assert_true(fabs((value) - (expected)) <= (margin))

static double microseconds(bool all_ports, lab_gossip_load load)
{
    return 1e6 * lab_gossip_bound_of(&MACHINE, all_ports, load).seconds;
}

/* Against the postal model's recurrence, N(t) = N(t - gap) + N(t - latency). */
static void start_ups_follow_the_recurrence(void **state)
{
    (void)state;
    int64_t reached[HORIZON];
    for (int t = 0; t < HORIZON; t++) {
        reached[t] = t < LATENCY ? 1 : reached[t - GAP] + reached[t - LATENCY];
    }
    int t = 0;
    for (int64_t nodes = 2; nodes <= 300; nodes++) {
        while (reached[t] < nodes) {
            t++;
        }
        assert_near(microseconds(false, (lab_gossip_load){nodes, 1e-9, 0, 0}), t, 1e-3);
    }
}

static void bytes_and_work(void **state)
{
    (void)state;
    lab_gossip_load load = {8, 80000, 10000, 0};
    assert_near(microseconds(false, load), 75 + 28000, 0.01);
    assert_near(microseconds(true, load), 75 + 28000.0 / 3, 0.01);
    load.work_per_byte = 1e-6;
    assert_near(microseconds(false, load), 80000, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(start_ups_follow_the_recurrence),
        cmocka_unit_test(bytes_and_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
