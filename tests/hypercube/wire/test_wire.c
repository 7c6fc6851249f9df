#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hypercube/wire/backplane.h"
#include "hypercube/wire/zeromq.h"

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
    assert_true(from->send(from, *board, &batch, false));
    assert_int_equal(batch.size, 0);
    hc_frame frame = to->receive(to, board);
    const hc_record *record = hc_frame_read(&frame);
    assert_memory_equal(hc_payload_of(record), "hello", 5);
    assert_true(record->kind == HC_OUTPUT && record->node == 3);
    record = hc_frame_read(&frame);
    assert_true(record->kind == HC_BLOCK && record->time == HC_NEVER);
    assert_null(hc_frame_read(&frame));
    assert_int_equal(frame.left, 0);
    hc_batch_free(&batch);
}

static void a_listener_knows_its_boards_apart(void **state)
{
    (void)state;
    hc_error error;
    hc_wire *engine = hc_zeromq_calls.listen(&error);
    hc_wire *board = hc_zeromq_calls.join(engine->endpoint, 7, &error);
    uint32_t number = 0;
    check_crossing(board, engine, &number);
    assert_int_equal(number, 7);
    check_crossing(engine, board, &number);
    assert_false(engine->send(engine, 8, &(hc_batch){0}, false));
    board->destroy(board);
    engine->destroy(engine);
}

static char byte_of(size_t frame, size_t index)
{
    return (char)((frame * 7 + index) % 251);
}

static void echo(hc_plug plug, size_t frames)
{
    hc_wire *end = hc_backplane_join(plug);
    hc_batch batch = {0};
    end->send(end, 0, &batch, false);
    for (size_t i = 0; i < frames; i++) {
        hc_frame frame = end->receive(end, NULL);
        for (size_t k = 0; k < frame.left; k++) {
            *hc_batch_extend(&batch, 1) = frame.next[k];
        }
        end->send(end, 0, &batch, false);
    }
    _exit(end->receive(end, NULL).left != 0);
}

/* All are sent before any is read, and some are many times longer than a ring. */
static void frames_of_any_size_cross_a_backplane_in_order(void **state)
{
    (void)state;
    static const size_t sizes[] = {1, 0, (128 << 10) - 25, 3, 1000003, 0, 128 << 10, 64};
    const size_t count = sizeof sizes / sizeof *sizes;
    hc_wire *engine = hc_backplane_create();
    hc_plug plug;
    assert_true(hc_backplane_add(engine, 5, &plug));
    if (fork() == 0) {
        echo(plug, count);
    }
    uint32_t board = 0;
    assert_int_equal(engine->receive(engine, &board).left, 0);
    assert_int_equal(board, 5);
    hc_batch batch = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < sizes[i]; k++) {
            *hc_batch_extend(&batch, 1) = byte_of(i, k);
        }
        engine->send(engine, 5, &batch, false);
    }
    assert_true(hc_backplane_is_blocked(engine, 5));
    for (size_t i = 0; i < count; i++) {
        hc_frame frame = engine->receive(engine, &board);
        assert_int_equal(frame.left, sizes[i]);
        for (size_t k = 0; k < sizes[i]; k++) {
            assert_true(frame.next[k] == byte_of(i, k));
        }
    }
    assert_false(engine->wait(engine, -1, 1));
    engine->send(engine, 5, &batch, true);
    int status = -1;
    wait(&status);
    assert_int_equal(status, 0);
    close(plug.slot);
    hc_batch_free(&batch);
    engine->destroy(engine);
}

static void a_frame_cut_short_is_noticed(void **state)
{
    (void)state;
    hc_batch batch = two_records();
    for (size_t size = 1; size < batch.size; size++) {
        hc_frame frame = {batch.bytes, size};
        while (hc_frame_read(&frame)) {
        }
        assert_int_equal(frame.left == 0, size == batch.size - sizeof(hc_record));
    }
    hc_batch_free(&batch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_listener_knows_its_boards_apart),
        cmocka_unit_test(frames_of_any_size_cross_a_backplane_in_order),
        cmocka_unit_test(a_frame_cut_short_is_noticed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
