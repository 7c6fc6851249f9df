#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "hypercube/wire/wire.h"

static hc_batch two_records(void)
{
    hc_batch batch = {0};
    hc_batch_add(&batch, &(hc_record){.kind = HC_OUTPUT, .node = 3, .payload_bytes = 5}, "hello");
    hc_batch_add(&batch, &(hc_record){.kind = HC_BLOCK, .node = 3, .time = HC_NEVER}, NULL);
    return batch;
}

static void check_crossing(hc_wire *from, hc_wire *to, uint32_t *board)
{
    hc_batch batch = two_records();
    assert_true(hc_wire_send(from, *board, &batch));
    assert_int_equal(batch.size, 0);
    hc_frame frame = hc_wire_receive(to, board);
    hc_record record;
    assert_memory_equal(hc_frame_read(&frame, &record), "hello", 5);
    assert_true(record.kind == HC_OUTPUT && record.node == 3);
    assert_non_null(hc_frame_read(&frame, &record));
    assert_true(record.kind == HC_BLOCK && record.time == HC_NEVER);
    assert_null(hc_frame_read(&frame, &record));
    assert_int_equal(frame.left, 0);
    hc_batch_free(&batch);
}

static void batches_cross_within_a_process(void **state)
{
    (void)state;
    hc_wire *one = NULL;
    hc_wire *other = NULL;
    hc_wire_create_pair(&one, &other);
    check_crossing(one, other, &(uint32_t){0});
    check_crossing(other, one, &(uint32_t){0});
    hc_wire_destroy(one);
    hc_wire_destroy(other);
}

static void a_listener_knows_its_boards_apart(void **state)
{
    (void)state;
    hc_error error;
    hc_wire *engine = hc_wire_listen(&error);
    hc_wire *board = hc_wire_create_board(7);
    assert_true(hc_wire_connect(board, hc_wire_endpoint(engine), &error));
    uint32_t number = 0;
    check_crossing(board, engine, &number);
    assert_int_equal(number, 7);
    check_crossing(engine, board, &number);
    assert_false(hc_wire_send(engine, 8, &(hc_batch){0}));
    hc_wire_destroy(board);
    hc_wire_destroy(engine);
}

static void a_frame_cut_short_is_noticed(void **state)
{
    (void)state;
    hc_batch batch = two_records();
    for (size_t size = 1; size < batch.size; size++) {
        hc_frame frame = {batch.bytes, size};
        hc_record record;
        while (hc_frame_read(&frame, &record)) {
        }
        assert_int_equal(frame.left == 0, size == batch.size - sizeof record);
    }
    hc_batch_free(&batch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(batches_cross_within_a_process),
                                       cmocka_unit_test(a_listener_knows_its_boards_apart),
                                       cmocka_unit_test(a_frame_cut_short_is_noticed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
