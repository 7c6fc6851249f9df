/* The agenda against a search of every event. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "hypercube/model/agenda.h"
#include "hypercube/support/random.h"

enum {
    EVENTS = 2000
};

static struct {
    hc_event event;
    hc_time time;
    uint64_t order;
    bool is_due;
} all[EVENTS];

static void happen(void *owner, hc_event *event, hc_time now)
{
    (void)owner;
    size_t first = EVENTS;
    for (size_t i = 0; i < EVENTS; i++) {
        if (all[i].is_due &&
            (first == EVENTS || all[i].time < all[first].time ||
             (all[i].time == all[first].time && all[i].order < all[first].order))) {
            first = i;
        }
    }
    assert_true(first < EVENTS && event == &all[first].event && now == all[first].time);
    all[first].is_due = false;
}

/* Few delays make long chains, and many make short ones. */
static void events_happen_in_order(void **state)
{
    (void)state;
    for (uint64_t delays = 1; delays < 1000; delays *= 3) {
        hc_agenda agenda = {0};
        size_t steps = 0;
        for (size_t i = 0; i < EVENTS; i++) {
            uint64_t luck = hc_random_mix(delays, i);
            all[i].event.happen = happen;
            all[i].time = agenda.latest + (hc_time)(luck % delays);
            all[i].order = hc_order(HC_PHASE_MACHINE, (int32_t)(luck >> 20 & 3), i);
            all[i].is_due = true;
            hc_agenda_add(&agenda, &all[i].event, all[i].time, all[i].order);
            for (uint64_t left = luck >> 40 & 15 ? 0 : 14; left && hc_agenda_first(&agenda);
                 left--, steps++) {
                hc_agenda_step(&agenda);
            }
        }
        for (; hc_agenda_first(&agenda); steps++) {
            hc_agenda_step(&agenda);
        }
        assert_int_equal(steps, EVENTS);
        hc_agenda_free(&agenda);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(events_happen_in_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
