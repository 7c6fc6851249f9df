/* The indexed search for a pending message, against a walk over all of them. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "hypercube/engine/mailbox.h"
#include "hypercube/support/random.h"

enum {
    MESSAGES = 3000,
    SENDERS = 6,
    TYPES = 36
};

static hc_message messages[MESSAGES];
static bool taken[MESSAGES];

static int32_t below(int32_t limit)
{
    static uint64_t draws;
    return (int32_t)(hc_random_mix(1, draws++) % (uint64_t)limit);
}

static hc_message *earliest(const hc_record *receive, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const hc_record *send = &messages[i].send->record;
        int32_t class = send->type < 30 ? send->type : 30;
        bool fits =
            receive->type < 0 ? (uint32_t)receive->type >> class & 1 : receive->type == send->type;
        if (!taken[i] && fits && (receive->peer == HC_ANY || receive->peer == send->node)) {
            return &messages[i];
        }
    }
    return NULL;
}

static void finds_the_earliest_that_fits(void **state)
{
    (void)state;
    hc_mailbox *mailbox = hc_mailbox_create();
    size_t found = 0;
    for (size_t i = 0; i < MESSAGES; i++) {
        messages[i].send = calloc(1, sizeof(hc_request));
        messages[i].send->record = (hc_record){.node = below(SENDERS), .type = below(TYPES)};
        hc_mailbox_add_message(mailbox, &messages[i]);
        int32_t mask = INT32_MIN | 1 << below(31) | 1 << below(31);
        hc_record receive = {.type = below(2) ? below(TYPES) : mask,
                             .peer = below(SENDERS + 1) - 1,
                             .peer_pid = HC_ANY};
        hc_message *message = hc_mailbox_find_message(mailbox, &receive);
        assert_ptr_equal(message, earliest(&receive, i + 1));
        if (message) {
            hc_mailbox_remove_message(mailbox, message);
            taken[message - messages] = true;
            found++;
        }
    }
    assert_in_range(found, MESSAGES / 4, MESSAGES - 1);
    hc_mailbox_destroy(mailbox);
    for (size_t i = 0; i < MESSAGES; i++) {
        free(messages[i].send);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(finds_the_earliest_that_fits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
