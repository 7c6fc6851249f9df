#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "hypercube/support/queues.h"
#include "hypercube/support/random.h"

enum {
    ITEMS = 1000,
    KEYS = 300,
    STEPS = 20000
};

typedef struct {
    hc_link link;
    uint64_t key;
    uint64_t joined; /* the step, or 0 while it is in no queue */
} item;

static void check_queue(const hc_queues *queues, const item *items, uint64_t key)
{
    int missing = 0;
    for (int i = 0; i < ITEMS; i++) {
        missing += items[i].joined && items[i].key == key;
    }
    uint64_t previous = 0;
    for (hc_link *link = hc_queues_first(queues, key); link; link = hc_link_next(link)) {
        const item *each = HC_OWNER(link, item, link);
        assert_true(each->key == key && each->joined > previous);
        previous = each->joined;
        missing--;
    }
    assert_int_equal(missing, 0);
}

static void keeps_each_key_in_order_of_arrival(void **state)
{
    (void)state;
    static item items[ITEMS];
    hc_queues queues;
    hc_queues_init(&queues);
    for (uint64_t step = 1; step <= STEPS; step++) {
        item *each = &items[hc_random_mix(1, step) % ITEMS];
        if (each->joined) {
            hc_queues_remove(&queues, &each->link);
            each->joined = 0;
        } else {
            *each = (item){.key = hc_random_mix(2, step) % KEYS << 32, .joined = step};
            hc_queues_append(&queues, each->key, &each->link);
        }
        check_queue(&queues, items, each->key);
    }
    hc_queues_free(&queues);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(keeps_each_key_in_order_of_arrival)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
