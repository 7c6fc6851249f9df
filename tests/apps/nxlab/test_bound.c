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
    WIRE = 15,
    HORIZON = 700,
    TICKS = 5, /* in a microsecond, so a byte takes two */
    LAST_TICK = 8000
};

static const hc_machine MACHINE = {.alpha_short = LATENCY * HC_MICROSECOND,
                                   .alpha_long = 136 * HC_MICROSECOND,
                                   .beta = 400 * HC_NANOSECOND,
                                   .send_share = 0.4,
                                   .receive_share = 0.4,
                                   .channel_contention = 1};

/* cmocka's assert_float_equal passes on a NaN. */
#define assert_near(value, expected, margin) assert_true(fabs((value) - (expected)) <= (margin))

static double on(hc_machine machine, hc_shape shape, bool all_ports, lab_gossip_load load)
{
    hc_topology topology =
        hc_topology_of((hc_topology_kind)machine.topology, shape, (int32_t)load.nodes);
    return 1e6 * lab_gossip_bound(&machine, &topology, all_ports, load);
}

static double microseconds(bool all_ports, lab_gossip_load load)
{
    return on(MACHINE, (hc_shape){0}, all_ports, load);
}

static lab_gossip_load equal(lab_operation operation, int64_t nodes, double bytes)
{
    return (lab_gossip_load){operation, nodes, (double)nodes * bytes, bytes, bytes, 0};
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
        assert_near(microseconds(false, equal(LAB_BROADCAST, nodes, 1e-9)), t, 1e-3);
    }
}

/* Against a search, tick by tick, over every length of a node's last message. */
static void growth_is_that_of_the_best_last_message(void **state)
{
    (void)state;
    static int landed[LAST_TICK];
    static int held[LAST_TICK];
    for (int piece = 4; piece <= 40; piece += 12) {
        for (int t = 0; t < LAST_TICK; t++) {
            landed[t] = t ? landed[t - 1] : piece;
            int most = 0;
            for (int bytes = 1;
                 t - 2 * bytes >= TICKS * LATENCY && bytes <= held[t - 2 * bytes - TICKS * LATENCY];
                 most = bytes++) {
                landed[t] = (int)hc_later(landed[t], bytes + landed[t - 2 * bytes - TICKS * WIRE]);
            }
            held[t] = most ? (int)hc_earlier(landed[t], most + held[t - TICKS * GAP]) : piece;
        }
        for (int t = 0, nodes = 2; nodes <= 64; nodes++) {
            while (held[t] < nodes * piece) {
                t++;
            }
            double least =
                fmax((double)t / TICKS,
                     microseconds(false, equal(LAB_BROADCAST, nodes, 1e-9)) + 0.4 * piece);
            double bound = microseconds(false, equal(LAB_GOSSIP, nodes, piece));
            assert_true(bound <= least + 1e-6 && bound > 0.96 * least);
        }
    }
}

static void bytes_and_work(void **state)
{
    (void)state;
    lab_gossip_load load = equal(LAB_ALLTOALL, 8, 10000);
    assert_near(microseconds(false, load), 75 + 28000, 0.01);
    assert_near(microseconds(true, equal(LAB_GOSSIP, 8, 10000)), 75 + 28000.0 / 3, 0.01);
    assert_near(microseconds(false, equal(LAB_ALLREDUCE, 8, 10000)), 75 + 56000, 0.01);
    load.work_per_byte = 1e-6;
    assert_near(microseconds(false, load), 80000, 0.01);
}

static void the_network_limits_it(void **state)
{
    (void)state;
    hc_machine machine = MACHINE;
    hc_shape shape = {4, 8};
    machine.topology = HC_MESH;
    /* A corner has two channels, and 16 by 16 blocks cross the middle by four. */
    assert_near(on(machine, shape, true, equal(LAB_GOSSIP, 32, 1000)), 75 + 31 * 400 / 2.0, 0.01);
    assert_near(on(machine, shape, false, equal(LAB_ALLTOALL, 32, 1000)), 75 + 64 * 400, 0.01);
    machine.topology = HC_TORUS;
    assert_near(on(machine, shape, true, equal(LAB_GOSSIP, 32, 1000)), 75 + 31 * 400 / 4.0, 0.01);
    assert_near(on(machine, shape, false, equal(LAB_ALLTOALL, 32, 1000)), 75 + 32 * 400, 0.01);
    machine.topology = HC_RING;
    machine.hop_short = machine.hop_long = 50 * HC_MICROSECOND;
    assert_near(on(machine, (hc_shape){0}, false, equal(LAB_GOSSIP, 32, 1)), 75 + 15 * 50 + 0.4,
                0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(start_ups_follow_the_recurrence),
        cmocka_unit_test(growth_is_that_of_the_best_last_message),
        cmocka_unit_test(bytes_and_work),
        cmocka_unit_test(the_network_limits_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
