#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "kernels/adaptive/checkpoint.h"

enum {
    FINGERPRINT = 77
};

static double numbers[3];
static char word[5];
static const adaptive_block BLOCKS[] = {{numbers, sizeof numbers}, {word, sizeof word}};
static const adaptive_application APPLICATION = {BLOCKS, 2, .most_unit_blocks = 2};

typedef struct {
    char *bytes;
    size_t size;
} file;

static int write_sample(void **state)
{
    static file sample;
    numbers[2] = 2.5;
    strcpy(word, "cube");
    adaptive_ledger ledger = {.last_number = 9, .operations = 1234};
    adaptive_unit *unit = adaptive_ledger_add(&ledger, 2);
    *unit =
        (adaptive_unit){.task = {42}, .steps = 5, .steps_done = 3, .worker = 6, .block_count = 1};
    unit->blocks[0] = 1;

    FILE *stream = open_memstream(&sample.bytes, &sample.size);
    adaptive_checkpoint_write(stream, &APPLICATION, FINGERPRINT, &ledger);
    adaptive_ledger_destroy(&ledger);
    *state = &sample;
    return fclose(stream);
}

static int free_sample(void **state)
{
    free(((file *)*state)->bytes);
    return 0;
}

static const char *read_into(adaptive_ledger *ledger, char *bytes, size_t size,
                             uint64_t fingerprint)
{
    FILE *stream = fmemopen(bytes, size, "r");
    const char *fault = adaptive_checkpoint_read(stream, &APPLICATION, fingerprint, ledger);
    fclose(stream);
    return fault;
}

static const char *fault_of(char *bytes, size_t size, uint64_t fingerprint)
{
    adaptive_ledger ledger = {0};
    const char *fault = read_into(&ledger, bytes, size, fingerprint);
    adaptive_ledger_destroy(&ledger);
    return fault;
}

static void restores_blocks_and_a_folded_unit(void **state)
{
    const file *sample = *state;
    numbers[2] = word[0] = 0;
    adaptive_ledger ledger = {0};
    assert_null(read_into(&ledger, sample->bytes, sample->size, FINGERPRINT));
    assert_true(numbers[2] == 2.5);
    assert_string_equal(word, "cube");
    assert_int_equal(ledger.count, 1);
    assert_int_equal(ledger.last_number, 9);
    assert_int_equal(ledger.operations, 1234);

    const adaptive_unit *unit = adaptive_ledger_waiting(&ledger);
    assert_non_null(unit);
    assert_int_equal(unit->task[0], 42);
    assert_int_equal(unit->steps_done, 3);
    assert_int_equal(unit->blocks[0], 1);
    adaptive_ledger_destroy(&ledger);
}

static void notices_any_changed_bit(void **state)
{
    const file *sample = *state;
    unsigned char *bytes = (unsigned char *)sample->bytes;
    for (size_t bit = 0; bit < 8 * sample->size; bit++) {
        bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
        assert_non_null(fault_of(sample->bytes, sample->size, FINGERPRINT));
        bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
    }
}

static void notices_any_other_length(void **state)
{
    const file *sample = *state;
    for (size_t size = 1; size <= sample->size + 1; size++) {
        assert_int_equal(fault_of(sample->bytes, size, FINGERPRINT) == NULL, size == sample->size);
    }
}

static void names_the_kind_of_stranger(void **state)
{
    const file *sample = *state;
    char later[64] = "nxcube checkpoint 2\n";
    char text[] = "%%MatrixMarket\n";
    assert_non_null(strstr(fault_of(sample->bytes, sample->size, 78), "another program"));
    assert_non_null(strstr(fault_of(later, sizeof later, FINGERPRINT), "another version"));
    assert_string_equal(fault_of(text, sizeof text, FINGERPRINT), "is not a checkpoint");
}

static void fingerprint_sees_two_changed_signs(void **state)
{
    (void)state;
    numbers[0] = numbers[1] = 1;
    uint64_t before = adaptive_fingerprint(&APPLICATION);
    numbers[0] = numbers[1] = -1;
    assert_int_not_equal(adaptive_fingerprint(&APPLICATION), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restores_blocks_and_a_folded_unit),
        cmocka_unit_test(notices_any_changed_bit),
        cmocka_unit_test(notices_any_other_length),
        cmocka_unit_test(names_the_kind_of_stranger),
        cmocka_unit_test(fingerprint_sees_two_changed_signs),
    };
    return cmocka_run_group_tests(tests, write_sample, free_sample);
}
