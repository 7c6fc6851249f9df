/* Holds the engine's wormholes against a model that moves every flit, on random traffic.
 *
 * What is compared is a message's time from its setting out to its arrival, without the processors'
 * shares of its start-up; the mean of those in a run; and the run's last arrival. Not all of these
 * can agree. Real routers hold a few flits, which free the sender's port early, and a small shift
 * decides which of two messages goes first. The engine's routers hold nothing.
 *
 * Each test prints its worst cases. FLIT_SEEDS=N tries more traffic. FLIT_PARTS=N cuts every flit
 * and tick into N, so that the routers hold that much less. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#include "tests/hypercube/engine/flits.h"
#include "tests/hypercube/engine/player.h"

enum {
    SENDS_EACH = 6,
    MOST_SENDS = ROUTES_MOST_NODES * SENDS_EACH
};

#define TOLERANCE 0.05

typedef struct {
    flits_rules rules;
    hc_time tick;
    int32_t flit_bytes;
    int32_t most_flits;
} hardware;

/* The errors are relative. */
typedef struct {
    double worst_message;
    double worst_mean; /* of a run's messages */
    double worst_end;  /* of a run */
    int messages;
    int runs;
    int missed_messages; /* beyond the tolerance */
    int missed_runs;     /* in their mean or their end */
} comparison;

typedef struct {
    hardware hardware;
    hc_random random;
    int count;
    flits_message messages[MOST_SENDS];
    int receive_of[MOST_SENDS];
    reference_call calls[2 * MOST_SENDS];
    reference_result results[2 * MOST_SENDS];
} trial;

/* Each node sends for about half of the time, and one is everybody's favourite. */
static void invent_messages(trial *self, int nodes)
{
    const hardware *it = &self->hardware;
    for (int node = 0; node < nodes; node++) {
        int64_t time = 0;
        for (int i = 0; i < SENDS_EACH; i++) {
            time +=
                it->rules.setup + player_draw(&self->random, it->most_flits * it->rules.port_ticks);
            int32_t most = player_draw(&self->random, 3) ? it->most_flits : it->most_flits / 20;
            self->messages[self->count++] = (flits_message){
                .from = node,
                .to = player_draw(&self->random, 8) ? player_draw(&self->random, nodes) : 0,
                .flits = 4 + player_draw(&self->random, most),
                .sent = time};
        }
    }
}

/* A node posts all its receives first. */
static void list_calls(trial *self, int nodes)
{
    int count = 0;
    for (int node = 0; node < nodes; node++) {
        for (int i = 0; i < self->count; i++) {
            if (self->messages[i].to == node) {
                self->receive_of[i] = count;
                self->calls[count++] = (reference_call){.node = node, .time = 1 + i, .type = i};
            }
        }
        for (int i = node * SENDS_EACH; i < (node + 1) * SENDS_EACH; i++) {
            const flits_message *message = &self->messages[i];
            self->calls[count++] =
                (reference_call){true, node,        message->sent * self->hardware.tick,
                                 i,    message->to, message->flits * self->hardware.flit_bytes};
        }
    }
}

static int setting(const char *name, int usual)
{
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : usual;
}

static void play_flits(trial *self, int parts)
{
    flits_rules rules = self->hardware.rules;
    rules.setup *= parts;
    rules.header_ticks *= rules.interleaves ? 1 : parts;
    flits_message cut[MOST_SENDS];
    for (int i = 0; i < self->count; i++) {
        cut[i] = self->messages[i];
        cut[i].flits *= parts;
        cut[i].sent *= parts;
    }
    assert_true(flits_play(cut, self->count, rules));
    for (int i = 0; i < self->count; i++) {
        self->messages[i].arrived = cut[i].arrived / parts;
    }
}

static void play(trial *self)
{
    const hardware *it = &self->hardware;
    const flits_rules *rules = &it->rules;
    hc_machine numbers = {
        .switching = HC_WORMHOLE,
        .alpha_short = 2 * it->tick * rules->setup,
        .send_share = 0.5,
        .beta = rules->port_ticks * it->tick / it->flit_bytes,
        .link_beta = rules->interleaves ? rules->link_ticks * it->tick / it->flit_bytes : 0,
        .hop_short = rules->header_ticks * it->tick,
        .short_limit_bytes = PLAYER_MOST_BYTES};
    numbers.alpha_long = numbers.alpha_short;
    hc_engine_options options = player_options(numbers, rules->machine);
    invent_messages(self, options.nodes);
    list_calls(self, options.nodes);
    player_play(&options, self->calls, 2 * self->count, &self->random, self->results);
    play_flits(self, setting("FLIT_PARTS", 1));
}

static void judge(const trial *self, comparison *into)
{
    double sums[2] = {0};
    double ends[2] = {0};
    for (int i = 0; i < self->count; i++) {
        hc_time done = self->results[self->receive_of[i]].done;
        assert_true(done != REFERENCE_NEVER);
        double both[2] = {(double)done / (double)self->hardware.tick,
                          (double)self->messages[i].arrived};
        double times[2];
        for (int which = 0; which < 2; which++) {
            times[which] = both[which] - (double)self->messages[i].sent;
            sums[which] += times[which];
            ends[which] = fmax(ends[which], both[which]);
        }
        double error = fabs(times[0] / times[1] - 1);
        into->worst_message = fmax(into->worst_message, error);
        into->missed_messages += error > TOLERANCE;
        into->messages++;
    }
    double mean = fabs(sums[0] / sums[1] - 1);
    double end = fabs(ends[0] / ends[1] - 1);
    into->worst_mean = fmax(into->worst_mean, mean);
    into->worst_end = fmax(into->worst_end, end);
    into->missed_runs += fmax(mean, end) > TOLERANCE;
    into->runs++;
}

/* Those that took half as long again as they would alone. */
static int count_delayed(const trial *self)
{
    const flits_rules *rules = &self->hardware.rules;
    int count = 0;
    for (const flits_message *each = self->messages; each < self->messages + self->count; each++) {
        count += 2 * (each->arrived - each->sent) >
                 3L * (rules->setup + each->flits * rules->port_ticks);
    }
    return count;
}

/* Where links are shared every run must agree, and where worms block, 19 in 20. */
static void compare(hardware it)
{
    comparison engine = {0};
    int delayed = 0;
    for (const routes_machine *machine = routes_machines; machine->rows; machine++) {
        it.rules.machine = *machine;
        for (int i = 0; i < setting("FLIT_SEEDS", 4); i++) {
            trial self = {.hardware = it, .random = {(uint64_t)engine.runs}};
            play(&self);
            judge(&self, &engine);
            delayed += count_delayed(&self);
        }
    }
    print_message("%d of %d messages and %d of %d runs are beyond 5%%. Worst: a message %.1f%%, "
                  "a mean %.1f%%, an end %.1f%%\n",
                  engine.missed_messages, engine.messages, engine.missed_runs, engine.runs,
                  100 * engine.worst_message, 100 * engine.worst_mean, 100 * engine.worst_end);
    assert_true(delayed > engine.messages / 2);
    assert_in_range(engine.missed_messages, 0, engine.messages / 20);
    assert_in_range(engine.missed_runs, 0, it.rules.interleaves ? 0 : engine.runs / 20);
}

/* 10 MB/s from a node, and 25 MB/s on a link. */
static void links_like_the_deltas(void **state)
{
    (void)state;
    flits_rules rules = {.setup = 375,
                         .port_ticks = 5,
                         .link_ticks = 2,
                         .header_ticks = 3,
                         .buffer_flits = 2,
                         .interleaves = true};
    compare((hardware){rules, 40 * HC_NANOSECOND, 2, 1500});
}

/* Here the links are the bottlenecks. */
static void shared_links_no_faster_than_nodes(void **state)
{
    (void)state;
    flits_rules rules = {.setup = 150,
                         .port_ticks = 2,
                         .link_ticks = 2,
                         .header_ticks = 1,
                         .buffer_flits = 2,
                         .interleaves = true};
    compare((hardware){rules, 100 * HC_NANOSECOND, 2, 1500});
}

static void worms_that_block_like_the_ncubes(void **state)
{
    (void)state;
    flits_rules rules = {
        .setup = 53, .port_ticks = 1, .link_ticks = 1, .header_ticks = 3, .buffer_flits = 2};
    compare((hardware){rules, 600 * HC_NANOSECOND, 1, 3000});
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(links_like_the_deltas),
                                       cmocka_unit_test(shared_links_no_faster_than_nodes),
                                       cmocka_unit_test(worms_that_block_like_the_ncubes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
