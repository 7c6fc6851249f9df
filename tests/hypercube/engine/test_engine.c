/* Holds the engine against the naive model, on random traffic that is submitted in random pieces.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "hypercube/engine/engine.h"
#include "hypercube/support/random.h"
#include "tests/hypercube/engine/reference.h"

enum {
    SEEDS = 40,
    CALLS_EACH = 12,
    CALLS = REFERENCE_NODES * CALLS_EACH,
    MOST_BYTES = 3000
};

typedef struct {
    uint64_t seed;
    uint64_t draws;
    reference_call calls[CALLS];
    reference_result results[CALLS];
    int32_t submitted[REFERENCE_NODES];
    bool running[REFERENCE_NODES];
    hc_time clock[REFERENCE_NODES];
    hc_time horizon[REFERENCE_NODES];
} trial;

static int32_t draw(trial *self, int32_t choices)
{
    return (int32_t)(hc_random_mix(self->seed, self->draws++) % (uint64_t)choices);
}

/* Few types and a favourite receiver make for contention, and for receives that have a choice. */
static void invent_traffic(trial *self)
{
    static const int32_t types[] = {0, 1, 1, 77, HC_FIRST_FORCE_TYPE};
    static const int32_t selectors[] = {0, 1, 77, HC_FIRST_FORCE_TYPE, -1, -1, INT32_MIN | 3, -2};
    for (int32_t node = 0; node < REFERENCE_NODES; node++) {
        hc_time time = 0;
        for (int32_t i = 0; i < CALLS_EACH; i++) {
            bool sends = draw(self, 2);
            time += (sends ? 30 * HC_MICROSECOND : 1) + draw(self, 400000000);
            self->calls[node * CALLS_EACH + i] = (reference_call){
                .sends = sends,
                .node = node,
                .time = time,
                .type = sends ? types[draw(self, 5)] : selectors[draw(self, 8)],
                .to = draw(self, 4) ? draw(self, REFERENCE_NODES) : REFERENCE_NODES - 1,
                .bytes = 4 + draw(self, draw(self, 2) ? 100 : MOST_BYTES - 4)};
            self->results[node * CALLS_EACH + i].done = REFERENCE_NEVER;
        }
    }
}

static void on_reply(void *context, const hc_record *reply, const void *payload)
{
    trial *self = context;
    if (reply->kind == HC_RESUME) {
        self->running[reply->node] = true;
        self->clock[reply->node] = reply->time;
        self->horizon[reply->node] = reply->value;
    } else if (reply->kind == HC_COMPLETE) {
        assert_true(reply->time >= self->horizon[reply->node]);
        self->results[reply->ticket].done = reply->time;
        if (reply->payload_bytes) {
            memcpy(&self->results[reply->ticket].match, payload, sizeof(int32_t));
        }
    }
}

static void submit_call(trial *self, hc_engine *engine, int32_t node)
{
    int32_t index = node * CALLS_EACH + self->submitted[node]++;
    const reference_call *call = &self->calls[index];
    int32_t data[MOST_BYTES / sizeof(int32_t)] = {index};
    hc_record request = {.kind = call->sends ? HC_SEND : HC_POST,
                         .node = node,
                         .time = call->time,
                         .ticket = index,
                         .type = call->type,
                         .peer = call->sends ? call->to : HC_ANY,
                         .peer_pid = HC_ANY,
                         .length = MOST_BYTES,
                         .payload_bytes = call->sends ? (uint32_t)call->bytes : 0};
    assert_true(hc_engine_submit(engine, &request, data));
    self->clock[node] = call->time;
    self->horizon[node] = hc_earlier(self->horizon[node], call->time);
}

/* A node makes some of its calls and pauses; after the last it waits for ever. */
static void run_node(trial *self, hc_engine *engine, int32_t node)
{
    for (int32_t left = 1 + draw(self, 4); left && self->submitted[node] < CALLS_EACH; left--) {
        submit_call(self, engine, node);
    }
    hc_record block = {.kind = HC_BLOCK,
                       .node = node,
                       .time = self->clock[node],
                       .ticket = HC_NO_TICKET,
                       .value = self->submitted[node] < CALLS_EACH ? self->clock[node] : HC_NEVER};
    self->running[node] = false;
    assert_true(hc_engine_submit(engine, &block, NULL));
}

static hc_engine *start_engine(trial *self, reference_rules rules)
{
    hc_engine_options options = {.machine = {.alpha_short = 75 * HC_MICROSECOND,
                                             .alpha_long = 136 * HC_MICROSECOND,
                                             .beta = 400 * HC_NANOSECOND,
                                             .hop_short = 11 * HC_MICROSECOND,
                                             .hop_long = 33 * HC_MICROSECOND,
                                             .short_limit_bytes = 100,
                                             .send_share = 0.4,
                                             .receive_share = 0.4,
                                             .pool_bytes = rules.buffers ? INT32_MAX : 0,
                                             .handshake_circuits = rules.hold > 0,
                                             .handshake_hold = rules.hold,
                                             .channel_contention = true,
                                             .speed = 1},
                                 .nodes = REFERENCE_NODES,
                                 .time_limit = HC_TIME_LIMIT};
    hc_engine *engine =
        hc_engine_create(&options, (hc_engine_client){.context = self, .reply = on_reply});
    hc_engine_start(engine, HC_ANY, "", 1);
    return engine;
}

static int compare(uint64_t seed, reference_rules rules)
{
    trial self = {.seed = seed};
    invent_traffic(&self);
    hc_engine *engine = start_engine(&self, rules);
    while (hc_engine_advance(engine) == HC_GOING) {
        for (int32_t node = 0; node < REFERENCE_NODES; node++) {
            if (self.running[node] && draw(&self, 3) == 0) {
                run_node(&self, engine, node);
            }
        }
    }
    hc_engine_destroy(engine);

    reference_result expected[CALLS];
    reference_play(self.calls, CALLS, rules, expected);
    int received = 0;
    for (int i = 0; i < CALLS; i++) {
        if (self.results[i].done != expected[i].done ||
            self.results[i].match != expected[i].match) {
            fail_msg("seed %d, call %d: done at %lld with %d, not at %lld with %d", (int)seed, i,
                     (long long)self.results[i].done, self.results[i].match,
                     (long long)expected[i].done, expected[i].match);
        }
        received += !self.calls[i].sends && expected[i].done != REFERENCE_NEVER;
    }
    return received;
}

static void compare_all(reference_rules rules)
{
    int received = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        received += compare(seed, rules);
    }
    assert_in_range(received, SEEDS * CALLS / 6, SEEDS * CALLS / 2);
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

static void refuses_requests_that_make_no_sense(void **state)
{
    (void)state;
    trial self = {0};
    hc_engine *engine = start_engine(&self, (reference_rules){0});
    assert_int_equal(hc_engine_advance(engine), HC_GOING);
    const hc_record nonsense[] = {{.kind = HC_RESUME},
                                  {.kind = HC_TURN, .node = REFERENCE_NODES},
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
        cmocka_unit_test(refuses_requests_that_make_no_sense)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
