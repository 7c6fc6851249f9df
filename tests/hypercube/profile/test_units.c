#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <string.h>

#include "hypercube/profile/units.h"

typedef bool parser(const char *text, int64_t *out, hc_error *error);

static bool strict_time(const char *text, hc_time *out, hc_error *error)
{
    return hc_parse_time(text, 0, out, error);
}

static bool seconds(const char *text, hc_time *out, hc_error *error)
{
    return hc_parse_time(text, HC_SECOND, out, error);
}

static void takes_what_people_write(void **state)
{
    (void)state;
    static const struct {
        parser *parse;
        const char *text;
        int64_t value;
    } CASES[] = {
        {strict_time, "75us", 75000000},
        {strict_time, " 75 \u00b5s ", 75000000},
        {strict_time, "0.075 MS", 75000000},
        {strict_time, "75e-6 seconds", 75000000},
        {strict_time, "0", 0},
        {seconds, "1.5", 1500000000000},
        {seconds, "2min", 120000000000000},
        {hc_parse_bytes, "100", 100},
        {hc_parse_bytes, "8 MB", 8000000},
        {hc_parse_bytes, "8MiB", 8388608},
        {hc_parse_bytes, "1.5k", 1536},
        {hc_parse_time_per_byte, "0.4us", 400000},
        {hc_parse_time_per_byte, "0.4 us / byte", 400000},
        {hc_parse_time_per_byte, "400 us/kB", 400000},
        {hc_parse_time_per_byte, "2.8 MB/s", 357143},
        {hc_parse_time_per_byte, "2.5 Mbytes/sec", 400000},
        {hc_parse_time_per_byte, "20 Mbit/s", 400000},
        {hc_parse_time_per_byte, "20Mbps", 400000},
        {hc_parse_time_per_byte, "128 Kb/s", 62500000},
        {hc_parse_time_per_byte, "0", 0},
        {hc_parse_time_per_flop, "40 Mflops", 25000},
        {hc_parse_time_per_flop, "40 MFLOP/s", 25000},
        {hc_parse_time_per_flop, "25 ns/flop", 25000},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        int64_t value = -1;
        hc_error error = {""};
        if (!CASES[i].parse(CASES[i].text, &value, &error) || value != CASES[i].value) {
            fail_msg("%s gave %lld %s", CASES[i].text, (long long)value, error.text);
        }
    }
}

static void names_the_cause_of_a_refusal(void **state)
{
    (void)state;
    static const struct {
        parser *parse;
        const char *text;
        const char *cause;
    } CASES[] = {
        {strict_time, "150", "needs a unit"},
        {strict_time, "150e-6", "needs a unit"},
        {strict_time, "5 MB", "wrong unit"},
        {strict_time, "5 us/byte", "wrong unit"},
        {strict_time, "0,4 us", "comma"},
        {strict_time, "-1us", "negative"},
        {seconds, "", "number"},
        {seconds, "nan", "number"},
        {seconds, "inf", "number"},
        {seconds, "0x10", "number"},
        {seconds, "1e999", "limit"},
        {seconds, "1/2", "slash"},
        {seconds, "1 000", "wrong unit"},
        {hc_parse_bytes, "1.5", "whole"},
        {hc_parse_bytes, "1e30", "limit"},
        {hc_parse_time_per_byte, "0.4", "needs a unit"},
        {hc_parse_time_per_byte, "2.8 mb/s", "bits or bytes"},
        {hc_parse_time_per_byte, "0 MB/s", "never ends"},
        {hc_parse_time_per_byte, "2.8 MB", "wrong unit"},
        {hc_parse_time_per_flop, "35", "needs a unit"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        int64_t value = -1;
        hc_error error = {""};
        if (CASES[i].parse(CASES[i].text, &value, &error) || value != -1 ||
            !strstr(error.text, CASES[i].cause)) {
            fail_msg("%s gave %lld %s", CASES[i].text, (long long)value, error.text);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_what_people_write),
        cmocka_unit_test(names_the_cause_of_a_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
