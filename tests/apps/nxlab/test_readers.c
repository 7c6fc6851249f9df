#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "apps/nxlab/frame/csv.h"
#include "apps/nxlab/frame/list.h"
#include "apps/nxlab/frame/text.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* Reads the two rows of "bytes" and "time_us" into `values`. */
static bool read_sample(const char *text, double values[4], hc_error *error)
{
    lab_csv *csv = lab_csv_parse("f.csv", text, strlen(text), "bytes|time_us", error);
    bool read = csv != NULL;
    for (size_t i = 0; read && i < 4; i++) {
        int column = lab_csv_column(csv, i % 2 ? "time_us" : "bytes", error);
        assert_int_equal(lab_csv_rows(csv), 2);
        read = column >= 0 && lab_csv_number(csv, i / 2, column, &values[i], error);
    }
    lab_csv_destroy(csv);
    return read;
}

static void every_spelling_reads_alike(void **state)
{
    (void)state;
    static const char *const FILES[] = {
        "bytes,time_us\n8,78.5\n4096,1774.25\n",
        "\uFEFFBytes,Time (\u00B5s)\r\n8,78.5\r\n4096,1774.25",
        "bytes,time_us\r8,78.5\r4096,1774.25\r",
        "sep=;\nbytes;time us\n8;78,5\n4.096;1.774,25\n",
        "Bytes, and how long they took\n,,\n\nTIME_US,note,BYTES,\n78.5,,8,\n,,,\n1774.25,x,4096\n",
        "\"bytes\",\"time_us\"\n\"8\",\"78.5\"\n\"4,096\",\"1,774.25\"\n",
        "bytes\ttime_us\n8\t7,85E+01\nbytes\ttime_us\n4\u00A0096\t1 774,25\n",
        "# bytes  time_us\n   8   78.5\n# again\n4096   1.77425D3\n",
        "note, bytes, time_us\n\"two\nlines, \"\"quoted\"\"\", 8, 78.5\n, 4096, 1774.25\n",
        "note,bytes,time_us\n\"old\" run,8,78.5\u00A0\n5\" disk,\"4096\",\" 1774.25 \"\n",
        "\"note\" \"bytes\" \"time_us\"\n\"\" 8 \t78.5 \n\"a b\"  4096 1774.25",
    };
    for (size_t i = 0; i < COUNT(FILES); i++) {
        double values[4] = {0};
        hc_error error;
        if (!read_sample(FILES[i], values, &error)) {
            fail_msg("file %zu: %s", i, error.text);
        }
        assert_memory_equal(values, ((double[]){8, 78.5, 4096, 1774.25}), sizeof values);
    }
}

static void doubtful_files_are_refused_with_the_cause(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"8,78\n16,81\n", "no header"},
        {"bytes,time_us\n\n", "f.csv:1: no rows"},
        {"bytes,seconds\n8,1\n16,2\n", "no column is named time_us"},
        {"bytes,time_us\n8,78,5\n16,81,5\n", "f.csv:2: 3 values under 2"},
        {"bytes;time_us\n8;78\n1.024;545\n",
         "f.csv:3: '1.024' under 'bytes' could be 1.024 or 1024"},
        {"bytes,time_us\n8,78\n\n16,nan\n", "f.csv:4: 'nan'"},
        {"bytes,time_us\n8,78\n16\n", "f.csv:3: '' under 'time_us'"},
        {"bytes,time_us\n8,\"78\n16,81\n", "f.csv:2: a quote"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        double values[4];
        hc_error error;
        assert_false(read_sample(CASES[i][0], values, &error));
        if (!strstr(error.text, CASES[i][1])) {
            fail_msg("case %zu: %s", i, error.text);
        }
    }
}

static void lists_expand(void **state)
{
    (void)state;
    static const int64_t EXPECTED[] = {3, 1, 2, 64, 128, 192, 1024, 4096, 16384, 0, 4};
    lab_list list;
    hc_error error;
    assert_true(lab_list_parse("3, 1-3,64-200:64,1K..16k:4,0..4", 0, 16384, &list, &error));
    assert_int_equal(list.count, COUNT(EXPECTED));
    assert_memory_equal(list.values, EXPECTED, sizeof EXPECTED);

    static const char *const BAD[] = {"",   "1,,2",   "0",     "-1",     "8-2",   "1.5",
                                      "2-", "1..8:1", "1-8:0", "1-2000", "16385", "x"};
    for (size_t i = 0; i < COUNT(BAD); i++) {
        assert_false(lab_list_parse(BAD[i], 1, 16384, &list, &error));
    }
}

static void text_stays_text_in_csv(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"plain", "plain"}, {"a,\"b\"", "\"a,\"\"b\"\"\""}, {"=1+1", "'=1+1"}, {"-3.5%", "-3.5%"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        char written[32] = "";
        FILE *stream = fmemopen(written, sizeof written, "w");
        lab_write_csv(stream, CASES[i][0]);
        fclose(stream);
        assert_string_equal(written, CASES[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_spelling_reads_alike),
        cmocka_unit_test(doubtful_files_are_refused_with_the_cause),
        cmocka_unit_test(lists_expand),
        cmocka_unit_test(text_stays_text_in_csv),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
