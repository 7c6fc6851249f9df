#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "hypercube/profile/fault_script.h"

static hc_error error;

static bool read_text(hc_faults *faults, const char *text, int32_t nodes)
{
    FILE *stream = fmemopen((void *)text, strlen(text), "r");
    bool ok = hc_faults_read_stream(faults, stream, "f", nodes, &error);
    fclose(stream);
    return ok;
}

static void assert_range(hc_range range, int32_t first, int32_t last)
{
    assert_int_equal(range.first, first);
    assert_int_equal(range.last, last);
}

static void a_rule_reads_the_same_however_it_is_typed(void **state)
{
    (void)state;
    static const char *const texts[] = {
        "version 1\nreorder type 7-9 from 2 by 1ms..2.5ms chance 0.25\n",
        "\xEF\xBB\xBF# note\r\n\r\n\tREORDER  Chance 25 % By 1 ms .. 2500 us From 2 Type 7-9",
        "version 1\rreorder to any from 2-2 type 7-9 chance 25% by 0.001..0.0025# late\r",
        "reorder\xC2\xA0type 7-9 from 2 by 1\xC2\xA0ms..2.5ms chance 25\xC2\xA0%",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        hc_faults faults;
        assert_true(read_text(&faults, texts[i], 8));
        assert_int_equal(faults.message_count, 1);
        const hc_message_fault *rule = faults.messages;
        assert_int_equal(rule->kind, HC_FAULT_REORDER);
        assert_range(rule->types, 7, 9);
        assert_range(rule->senders, 2, 2);
        assert_range(rule->receivers, 0, 7);
        assert_true(rule->probability == 0.25);
        assert_int_equal(rule->least_delay, HC_MILLISECOND);
        assert_int_equal(rule->most_delay, 2500 * HC_MICROSECOND);
        hc_faults_free(&faults);
    }
}

static void every_statement_is_kept_in_order(void **state)
{
    (void)state;
    hc_faults faults;
    assert_true(read_text(
        &faults,
        "drop\ndelay by 2\nslow 1-2 by 2.5\nat 2 min crash 2-3\nat 0 available 1\nat 1.5 reclaim 0",
        4));
    assert_int_equal(faults.message_count, 2);
    assert_int_equal(faults.messages[0].kind, HC_FAULT_DROP);
    assert_true(faults.messages[0].probability == 1);
    assert_range(faults.messages[0].types, 0, 1999999999);
    assert_int_equal(faults.messages[1].kind, HC_FAULT_DELAY);
    assert_int_equal(faults.messages[1].least_delay, 2 * HC_SECOND);
    assert_int_equal(faults.messages[1].most_delay, 2 * HC_SECOND);
    assert_int_equal(faults.slow_count, 1);
    assert_range(faults.slow[0].nodes, 1, 2);
    assert_true(faults.slow[0].factor == 2.5);
    const hc_node_event events[] = {{120 * HC_SECOND, HC_NODE_CRASHED, 2},
                                    {120 * HC_SECOND, HC_NODE_CRASHED, 3},
                                    {0, HC_NODE_AVAILABLE, 1},
                                    {1500 * HC_MILLISECOND, HC_NODE_RECLAIMED, 0}};
    assert_int_equal(faults.event_count, 4);
    assert_memory_equal(faults.events, events, sizeof events);
    hc_faults_free(&faults);
}

static void a_bad_script_gets_its_line_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"drop\r\n\r\nlose type 1", "f:3: expected delay, reorder, drop, slow, at or version"},
        {"version 2", "f:1: version '2' is not known"},
        {"drop from 4", "f:1: node '4' is out of range; nodes run from 0 to 3"},
        {"drop type 99999999999999999999", "is out of range"},
        {"drop type -1", "expected a type"},
        {"drop to 3-1", "runs backwards"},
        {"drop to 1,2", "is a list"},
        {"drop to 1 to 2", "'to' is given twice"},
        {"drop by 1ms", "not 'by'"},
        {"drop chance 10", "a chance from 0 to 1"},
        {"drop chance nan", "a chance from 0 to 1"},
        {"drop chance", "before the end of the line"},
        {"delay type 1", "does not say how late"},
        {"delay by 1..5ms", "runs backwards"},
        {"delay by 1ms..", "expected a time"},
        {"delay by 5kg", "'5kg'"},
        {"slow 1 2", "expected 'by'"},
        {"slow 1 by 0", "a factor from"},
        {"slow 1 by 50%", "a factor from"},
        {"at 1,5 crash 1", "comma"},
        {"at 1 explode 1", "reclaim, available or crash"},
        {"at 1 crash 1 2", "expected the end of the line, not '2'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        hc_faults faults;
        assert_false(read_text(&faults, cases[i][0], 4));
        if (!strstr(error.text, cases[i][1])) {
            fail_msg("%s gave: %s", cases[i][0], error.text);
        }
        assert_int_equal(faults.message_count + faults.event_count, 0);
    }
}

static void assert_repeats_refused(const char *line, size_t times, const char *cause)
{
    char *text = calloc(times * strlen(line) + 1, 1);
    char *end = text;
    for (size_t i = 0; i < times; i++) {
        end = stpcpy(end, line);
    }
    hc_faults faults;
    assert_false(read_text(&faults, text, 8192));
    free(text);
    assert_non_null(strstr(error.text, cause));
}

static void limits_and_unreadable_files_are_refused(void **state)
{
    (void)state;
    assert_repeats_refused("drop\n", 10001, "f:10001: more than 10000 rules");
    assert_repeats_refused("at 1 crash any\n", 200, "f:123: more than 1000000 node events");
    assert_repeats_refused("#", 4097, "f:1: the line is longer");
    hc_faults faults;
    assert_false(hc_faults_read(&faults, "/dev/zero", 4, &error));
    assert_non_null(strstr(error.text, "binary or UTF-16"));
    assert_false(hc_faults_read(&faults, "/", 4, &error));
    assert_string_equal(error.text, "cannot read /: Is a directory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rule_reads_the_same_however_it_is_typed),
        cmocka_unit_test(every_statement_is_kept_in_order),
        cmocka_unit_test(a_bad_script_gets_its_line_and_cause),
        cmocka_unit_test(limits_and_unreadable_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
