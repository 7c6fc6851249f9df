/* Holds the flows against a naive model, which works out every share afresh at every moment. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "hypercube/model/flows.h"
#include "hypercube/support/queues.h"
#include "hypercube/support/random.h"

enum {
    SEEDS = 60,
    FLOWS = 60,
    LINKS = 12,
    LEAST_BETA = 1000
};

typedef struct {
    hc_event event;
    hc_time start;
    hc_time duration;
    hc_time beta;
    bool crosses[LINKS];
    hc_time end;
    /* For the naive model, in bytes and picoseconds. */
    double left;
    double rate;
    double naive_end;
} fluid;

typedef struct {
    hc_flows *flows;
    hc_time betas[LINKS];
    fluid all[FLOWS];
} trial;

static hc_time draw(hc_random *random, hc_time choices)
{
    return (hc_time)(hc_random_next(random) % (uint64_t)choices);
}

/* Round numbers make for ties, in times and in shares. */
static void invent(trial *self, hc_random *random)
{
    hc_time grain = draw(random, 2) ? HC_MILLISECOND : 1;
    for (int link = 0; link < LINKS; link++) {
        self->betas[link] = 200 * (1 + draw(random, 5));
    }
    for (fluid *each = self->all; each < self->all + FLOWS; each++) {
        each->start = draw(random, 20 * HC_MILLISECOND / grain) * grain;
        each->duration = (1 + draw(random, 5 * HC_MILLISECOND / grain)) * grain;
        each->beta = LEAST_BETA * (draw(random, 4) ? 1 : 3);
        each->left = (double)each->duration / (double)each->beta;
        for (int link = 0; link < LINKS; link++) {
            each->crosses[link] = draw(random, 4) == 0;
        }
    }
}

static bool is_flowing(const fluid *self, double now)
{
    return (double)self->start <= now && self->naive_end == 0;
}

/* All rates rise together, and each stops at its own top, or when a link of its own is full. */
static void share(trial *self, double now)
{
    bool rises[FLOWS];
    for (int i = 0; i < FLOWS; i++) {
        rises[i] = is_flowing(&self->all[i], now);
        self->all[i].rate = 0;
    }
    for (double rise = 0; rise < INFINITY;) {
        double room[LINKS];
        for (int link = 0; link < LINKS; link++) {
            double spare = 1 / (double)self->betas[link];
            int rising = 0;
            for (int i = 0; i < FLOWS; i++) {
                spare -= self->all[i].crosses[link] ? self->all[i].rate : 0;
                rising += self->all[i].crosses[link] && rises[i];
            }
            room[link] = rising ? spare / rising : INFINITY;
        }
        double own[FLOWS];
        rise = INFINITY;
        for (int i = 0; i < FLOWS; i++) {
            own[i] = 1 / (double)self->all[i].beta - self->all[i].rate;
            for (int link = 0; link < LINKS; link++) {
                own[i] = self->all[i].crosses[link] ? fmin(own[i], room[link]) : own[i];
            }
            rise = rises[i] ? fmin(rise, own[i]) : rise;
        }
        for (int i = 0; i < FLOWS; i++) {
            self->all[i].rate += rises[i] ? rise : 0;
            rises[i] &= own[i] > rise;
        }
    }
}

static void play_naively(trial *self)
{
    double now = 0;
    while (now < INFINITY) {
        share(self, now);
        double next = INFINITY;
        for (const fluid *each = self->all; each < self->all + FLOWS; each++) {
            if (each->naive_end == 0) {
                next = fmin(next, is_flowing(each, now) ? now + each->left / each->rate
                                                        : (double)each->start);
            }
        }
        for (fluid *each = self->all; each < self->all + FLOWS; each++) {
            if (is_flowing(each, now) && (each->left -= each->rate * (next - now)) < 1e-6) {
                each->naive_end = next;
            }
        }
        now = next;
    }
}

static void on_start(void *owner, hc_event *event, hc_time now)
{
    trial *self = owner;
    fluid *it = HC_OWNER(event, fluid, event);
    hc_flow *flow = hc_flows_prepare(self->flows, it, it->duration, it->beta, LINKS);
    for (int link = 0; link < LINKS; link++) {
        if (it->crosses[link]) {
            hc_flows_cross(self->flows, flow, (hc_step){link, HC_EAST}, self->betas[link]);
        }
    }
    hc_flows_start(self->flows, flow, now);
}

static void on_ended(void *context, void *owner, hc_step bottleneck, hc_time now)
{
    (void)context;
    fluid *it = owner;
    it->end = now;
    assert_true(now - it->start == it->duration || it->crosses[bottleneck.router]);
}

/* Returns the time of the last event. */
static hc_time play(trial *self)
{
    hc_topology topology = hc_topology_of(HC_RING, (hc_shape){0}, LINKS);
    hc_agenda agenda = {0};
    self->flows =
        hc_flows_create(&topology, LEAST_BETA, &agenda, (hc_flows_client){self, on_ended});
    for (int i = 0; i < FLOWS; i++) {
        self->all[i].event = (hc_event){.happen = on_start, .owner = self};
        hc_agenda_add(&agenda, &self->all[i].event, self->all[i].start, (uint64_t)i);
    }
    while (hc_agenda_first(&agenda)) {
        hc_agenda_step(&agenda);
    }
    hc_flows_destroy(self->flows);
    hc_agenda_free(&agenda);
    return agenda.latest;
}

static void shares_are_max_min_fair(void **state)
{
    (void)state;
    int slowed = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        trial self = {0};
        invent(&self, &(hc_random){seed});
        hc_time last_event = play(&self);
        play_naively(&self);
        hc_time last_end = 0;
        for (const fluid *each = self.all; each < self.all + FLOWS; each++) {
            if (fabs((double)each->end / each->naive_end - 1) > 1e-6) {
                fail_msg("seed %d: a flow ends at %lld, not %.0f", (int)seed, (long long)each->end,
                         each->naive_end);
            }
            slowed += each->end > each->start + each->duration;
            last_end = hc_later(last_end, each->end);
        }
        assert_int_equal(last_event, last_end);
    }
    assert_in_range(slowed, SEEDS * FLOWS / 3, SEEDS * FLOWS - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(shares_are_max_min_fair)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
