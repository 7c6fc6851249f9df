/* Holds the engine against the naive model, on random traffic that is submitted in random pieces.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "tests/hypercube/engine/player.h"

enum {
    SEEDS = 5,
    CALLS_EACH = 12,
    MOST_CALLS = ROUTES_MOST_NODES * CALLS_EACH,
    MOST_BYTES = 3000
};

/* Few types and a favourite receiver make for contention, and for receives that have a choice. */
static void invent_traffic(reference_call *calls, int32_t nodes, hc_random *random)
{
    static const int32_t types[] = {0, 1, 1, 77, HC_FIRST_FORCE_TYPE};
    static const int32_t selectors[] = {0, 1, 77, HC_FIRST_FORCE_TYPE, -1, -1, INT32_MIN | 3, -2};
    for (int32_t node = 0; node < nodes; node++) {
        hc_time time = 0;
        for (int32_t i = 0; i < CALLS_EACH; i++) {
            bool sends = player_draw(random, 2);
            time += (sends ? 30 * HC_MICROSECOND : 1) + player_draw(random, 400000000);
            *calls++ = (reference_call){
                .sends = sends,
                .node = node,
                .time = time,
                .type = sends ? types[player_draw(random, 5)] : selectors[player_draw(random, 8)],
                .to = player_draw(random, 4) ? player_draw(random, nodes) : nodes - 1,
                .bytes = 4 + player_draw(random, player_draw(random, 2) ? 100 : MOST_BYTES - 4)};
        }
    }
}

static hc_engine_options options_for(reference_rules rules)
{
    return player_options(
        (hc_machine){.alpha_short = 75 * HC_MICROSECOND,
                     .alpha_long = 136 * HC_MICROSECOND,
                     .beta = 400 * HC_NANOSECOND,
                     .hop_short = 11 * HC_MICROSECOND,
                     .hop_long = 33 * HC_MICROSECOND,
                     .short_limit_bytes = 100,
                     .send_share = 0.4,
                     .receive_share = 0.4,
                     .pool_bytes = rules.buffers ? INT32_MAX : 0,
                     .switching = rules.stores ? HC_STORE_AND_FORWARD : HC_CIRCUIT,
                     .handshake_circuits = rules.hold > 0,
                     .handshake_hold = rules.hold},
        rules.machine);
}

/* With buffers, only a deadlock in the network could keep a send from completing. */
static void compare(uint64_t seed, reference_rules rules)
{
    hc_random random = {seed};
    hc_engine_options options = options_for(rules);
    int count = options.nodes * CALLS_EACH;
    reference_call calls[MOST_CALLS] = {0};
    reference_result results[MOST_CALLS];
    reference_result expected[MOST_CALLS];
    invent_traffic(calls, options.nodes, &random);
    player_play(&options, calls, count, &random, results);
    reference_play(calls, (size_t)count, rules, expected);
    int received = 0;
    for (int i = 0; i < count; i++) {
        if (results[i].done != expected[i].done || results[i].match != expected[i].match) {
            fail_msg("%s %dx%d, seed %d, call %d: done at %lld with %d, not at %lld with %d",
                     rules.machine.topology, rules.machine.rows, rules.machine.columns, (int)seed,
                     i, (long long)results[i].done, results[i].match, (long long)expected[i].done,
                     expected[i].match);
        }
        assert_true(!calls[i].sends || !rules.buffers || results[i].done != REFERENCE_NEVER);
        received += !calls[i].sends && expected[i].done != REFERENCE_NEVER;
    }
    assert_in_range(received, count / 10, count / 2);
}

static void compare_all(reference_rules rules)
{
    const char *wanted = getenv("NAIVE_SEEDS");
    uint64_t seeds = wanted ? strtoull(wanted, NULL, 10) : SEEDS;
    uint64_t seed = 0;
    for (const routes_machine *machine = routes_machines; machine->rows; machine++) {
        rules.machine = *machine;
        for (uint64_t i = 0; i < seeds; i++) {
            compare(++seed, rules);
        }
    }
}

static void agrees_with_the_naive_model(void **state)
{
    (void)state;
    compare_all((reference_rules){.buffers = true});
}

static void agrees_when_nothing_is_buffered(void **state)
{
    (void)state;
    compare_all((reference_rules){.buffers = false});
}

static void agrees_when_requests_and_grants_hold_circuits(void **state)
{
    (void)state;
    compare_all((reference_rules){.buffers = true, .hold = 15 * HC_MICROSECOND});
    compare_all((reference_rules){.buffers = false, .hold = 27 * HC_MICROSECOND});
}

static void agrees_when_routers_store_and_forward(void **state)
{
    (void)state;
    compare_all((reference_rules){.buffers = true, .stores = true});
    compare_all((reference_rules){.buffers = true, .stores = true, .hold = 27 * HC_MICROSECOND});
}

static void ignore_reply(void *context, const hc_record *reply, const void *payload)
{
    (void)context;
    (void)reply;
    (void)payload;
}

static void refuses_requests_that_make_no_sense(void **state)
{
    (void)state;
    hc_engine_options options = options_for((reference_rules){.machine = *routes_machines});
    hc_engine *engine = hc_engine_create(&options, (hc_engine_client){.reply = ignore_reply});
    hc_engine_start(engine, HC_ANY, "", 1);
    assert_int_equal(hc_engine_advance(engine), HC_GOING);
    const hc_record nonsense[] = {{.kind = HC_RESUME},
                                  {.kind = HC_TURN, .node = options.nodes},
                                  {.kind = HC_TURN, .time = -1},
                                  {.kind = HC_SEND, .type = -1},
                                  {.kind = HC_SEND, .peer = HC_HOST + 1},
                                  {.kind = HC_POST, .length = -1}};
    for (size_t i = 0; i < sizeof nonsense / sizeof *nonsense; i++) {
        assert_false(hc_engine_submit(engine, &nonsense[i], NULL));
    }
    hc_engine_destroy(engine);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_the_naive_model),
        cmocka_unit_test(agrees_when_nothing_is_buffered),
        cmocka_unit_test(agrees_when_requests_and_grants_hold_circuits),
        cmocka_unit_test(agrees_when_routers_store_and_forward),
        cmocka_unit_test(refuses_requests_that_make_no_sense)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
