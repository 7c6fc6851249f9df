#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/support/random.h"
#include "kernels/matrix/matrix.h"

#define BANNER "%%MatrixMarket matrix "
#define COUNT(array) (sizeof(array) / sizeof *(array))

static bool read_text(const char *text, matrix_kind kind, matrix_dense *matrix, matrix_error *error)
{
    FILE *stream = fmemopen((void *)text, strlen(text), "r");
    bool read = matrix_read(matrix, stream, "m.mtx", kind, error);
    fclose(stream);
    return read;
}

static void expect_matrix(const char *text, matrix_kind kind, int order, const double *values)
{
    matrix_dense matrix;
    matrix_error error;
    if (!read_text(text, kind, &matrix, &error)) {
        fail_msg("%s\n%s", error.text, text);
    }
    assert_int_equal(matrix.order, order);
    for (int i = 0; i < order * order; i++) {
        assert_true(matrix.values[i] == values[i]);
    }
    free(matrix.values);
}

static void expect_refusal(const char *text, const char *place, const char *cause)
{
    matrix_dense matrix;
    matrix_error error;
    assert_false(read_text(text, MATRIX_SYMMETRIC, &matrix, &error));
    if (strstr(error.text, place) != error.text || strstr(error.text, cause) == NULL) {
        fail_msg("expected '%s' and '%s' in: %s", place, cause, error.text);
    }
}

static void every_spelling_gives_the_same_matrix(void **state)
{
    (void)state;
    static const char *const spellings[] = {
        BANNER "coordinate real symmetric\n2 2 2\n1 1 4\n2 1 -15\n",
        BANNER "coordinate integer symmetric\n2 2 2\n1 2 -15\n1 1 +4",
        BANNER "coordinate real symmetric\n2 2 3\n1 1 4\n2 1 -15\n1 2 -15\n",
        BANNER "coordinate real general\n2 2 3\n1 1 4.\n2 1 -1.5D+01\n1 2 -.15d2\n",
        BANNER "array real symmetric\n2 2\n4\n-15\n0\n",
        BANNER "array real general\n2 2\n4\n-15\n-15.000000000000002\n1e-999\n",
        BANNER "array\u00a0real symmetric\n2\u00a0 2\n\u00a04\n-15\u00a0\n\u00a0\n0\n",
        BANNER "array real symmetric\r2 2\r4\r-15\r0\r",
        "\xef\xbb\xbf%%MATRIXMARKET Matrix ARRAY Real SYMMETRIC\r\n% a note\r\n\r\n"
        " 2\t2 \r\n\r\n4 % another\r\n-15\r\n0\r\n\r\n",
        "\n%MatrixMarket matrix array integer hermitian\n2 2\n4\n-15\n0\n"};
    for (size_t i = 0; i < COUNT(spellings); i++) {
        expect_matrix(spellings[i], MATRIX_SYMMETRIC, 2, (double[]){4, -15, -15, 0});
    }
}

static void patterns_and_unsymmetric_matrices(void **state)
{
    (void)state;
    expect_matrix(BANNER "coordinate pattern symmetric\n2 2 2\n2 1\n2 2\n", MATRIX_SYMMETRIC, 2,
                  (double[]){0, 1, 1, 1});
    expect_matrix(BANNER "coordinate real general\n2 2 2\n1 2 7\n2 2 1\n", MATRIX_GENERAL, 2,
                  (double[]){0, 0, 7, 1});
    expect_matrix(BANNER "array real skew-symmetric\n3 3\n1\n2\n3\n", MATRIX_GENERAL, 3,
                  (double[]){0, 1, 2, -1, 0, 3, -2, -3, 0});
    expect_matrix(BANNER "coordinate real general\n1 1 0\n", MATRIX_SYMMETRIC, 1, (double[]){0});
}

static void refusals_name_the_line(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"\n", "m.mtx:1:", "is empty"},
        {"2 2\n1\n", "m.mtx:1:", "begins with"},
        {BANNER "array complex general\n", "m.mtx:1:", "'complex'"},
        {BANNER "array pattern general\n", "m.mtx:1:", "'pattern'"},
        {BANNER "array real general\n% only\n", "m.mtx:2:", "ends before the sizes"},
        {BANNER "array real general\n2 3\n", "m.mtx:2:", "square"},
        {BANNER "array real general\n0 0\n", "m.mtx:2:", "from 1 to 4096"},
        {BANNER "array real general\n4097 4097\n", "m.mtx:2:", "'4097'"},
        {BANNER "array real general\n99999999999999999999 1\n", "m.mtx:2:", "to 4096"},
        {BANNER "coordinate real general\n2 2 5\n", "m.mtx:2:", "entries is '5'"},
        {BANNER "array real general\n2 2\n1\n2\n", "m.mtx:4:", "after 2 of its 4"},
        {BANNER "array real general\n2 2\n1 2\n2 1\n", "m.mtx:3:", "one value a line"},
        {BANNER "array real symmetric\n1 1\n1\n\n2\n", "m.mtx:5:", "more entries"},
        {BANNER "array real general\n2 2\n1\n2\n3\n4\n", "m.mtx:5:", "(1, 2) is 3 and (2, 1) is 2"},
        {BANNER "coordinate real general\n2 2 1\n2 1 1e-300\n", "m.mtx:3:", "one triangle"},
        {BANNER "coordinate real skew-symmetric\n2 2 1\n2 1 1\n", "m.mtx:3:", "be symmetric"},
        {BANNER "coordinate real symmetric\n2 2 2\n2 1 1\n1 2 2\n", "m.mtx:4:", "on line 3"},
        {BANNER "coordinate real symmetric\n2 2 2\n1 1 1\n1 1 1\n", "m.mtx:4:", "on line 3"},
        {BANNER "coordinate real symmetric\n2 2 1\n0 1 1\n", "m.mtx:3:", "row is '0'"},
        {BANNER "coordinate real symmetric\n2 2 1\n1 3 1\n", "m.mtx:3:", "column is '3'"},
        {BANNER "coordinate real symmetric\n2 2 1\n1 1\n", "m.mtx:3:", "ROW COLUMN VALUE"},
        {BANNER "array real general\n1 1\nNaN\n", "m.mtx:3:", "not finite"},
        {BANNER "array real general\n1 1\n-inf\n", "m.mtx:3:", "not finite"},
        {BANNER "array real general\n1 1\n1D999\n", "m.mtx:3:", "not finite"},
        {BANNER "array real general\n1 1\n1,5\n", "m.mtx:3:", "'1,5' is not a number"},
        {BANNER "array real general\n1 1\n0x1d\n", "m.mtx:3:", "not a number"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        expect_refusal(cases[i][0], cases[i][1], cases[i][2]);
    }
}

static void only_comments_may_be_long(void **state)
{
    (void)state;
    char text[4096];
    snprintf(text, sizeof text, "%sarray real general\n%%%03000d\n1 1\n5\n", BANNER, 0);
    expect_matrix(text, MATRIX_SYMMETRIC, 1, (double[]){5});
    snprintf(text, sizeof text, "%sarray real general\n1 1\n%03000d\n", BANNER, 5);
    expect_refusal(text, "m.mtx:3:", "longer than 1024");
}

static void a_written_matrix_reads_back_exactly(void **state)
{
    (void)state;
    for (matrix_kind kind = MATRIX_GENERAL; kind <= MATRIX_SYMMETRIC; kind++) {
        matrix_dense matrix;
        assert_true(matrix_random(&matrix, 9, kind, 3));
        assert_int_equal(matrix.values[1] == matrix.values[9], kind == MATRIX_SYMMETRIC);
        char *text;
        size_t size;
        FILE *stream = open_memstream(&text, &size);
        matrix_write(&matrix, stream);
        fclose(stream);
        expect_matrix(text, kind, 9, matrix.values);
        free(text);
        free(matrix.values);
    }
}

static void the_generator_is_splitmix64(void **state)
{
    (void)state;
    hc_random random = {0};
    assert_true(hc_random_next(&random) == UINT64_C(0xe220a8397b1dcdaf));
    assert_true(hc_random_next(&random) == UINT64_C(0x6e789e6aa1b965f4));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_spelling_gives_the_same_matrix),
                                       cmocka_unit_test(patterns_and_unsymmetric_matrices),
                                       cmocka_unit_test(refusals_name_the_line),
                                       cmocka_unit_test(only_comments_may_be_long),
                                       cmocka_unit_test(a_written_matrix_reads_back_exactly),
                                       cmocka_unit_test(the_generator_is_splitmix64)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
