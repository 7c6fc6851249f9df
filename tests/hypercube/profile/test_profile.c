#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "hypercube/profile/profile.h"
#include "hypercube/support/memory.h"

static hc_error error;

static hc_profile *load_bundled(const char *name)
{
    char *path = hc_format("calibration/profiles/%s.ini", name);
    hc_profile *profile = hc_profile_load(path, &error);
    free(path);
    assert_non_null(profile);
    return profile;
}

static hc_profile *load_text(const char *text)
{
    int file = memfd_create("profile", 0);
    assert_int_equal(write(file, text, strlen(text)), strlen(text));
    char *path = hc_format("/proc/self/fd/%d", file);
    hc_profile *profile = hc_profile_load(path, &error);
    free(path);
    close(file);
    return profile;
}

static void expect_error(const char *words)
{
    if (!strstr(error.text, words)) {
        fail_msg("no \"%s\" in: %s", words, error.text);
    }
}

static void bundled_profiles_survive_writing(void **state)
{
    (void)state;
    static const char *const NAMES[] = {"ipsc860", "ipsc2", "ncube2", "ideal", "lan", "wan"};
    for (size_t n = 0; n < sizeof NAMES / sizeof *NAMES; n++) {
        hc_profile *profile = load_bundled(NAMES[n]);
        assert_true(hc_profile_check(profile, &error));
        char *text;
        size_t length;
        FILE *stream = open_memstream(&text, &length);
        hc_profile_write(profile, stream);
        fclose(stream);
        assert_null(strstr(text, "no source given"));
        hc_profile *copy = load_text(text);
        assert_non_null(copy);
        assert_string_equal(hc_profile_name(copy), NAMES[n]);
        assert_memory_equal(hc_profile_machine(copy), hc_profile_machine(profile),
                            sizeof(hc_machine));
        for (size_t i = 0; i < hc_profile_key_count(); i++) {
            assert_string_equal(hc_profile_standing(copy, i), hc_profile_standing(profile, i));
        }
        free(text);
        hc_profile_destroy(copy);
        hc_profile_destroy(profile);
    }
}

/* A member that no key reaches would silently be zero. */
static void every_member_has_a_key(void **state)
{
    (void)state;
    static const char *const TEXTS[] = {"1", "1us"};
    hc_machine machine = {0};
    for (size_t i = 0; i < hc_profile_key_count(); i++) {
        assert_true(hc_profile_key_store(i, TEXTS[0], &machine, &error) ||
                    hc_profile_key_store(i, TEXTS[1], &machine, &error));
    }
    int64_t members[sizeof machine / sizeof(int64_t)];
    memcpy(members, &machine, sizeof machine);
    size_t zeros = 0;
    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        zeros += members[i] == 0;
    }
    assert_int_equal(zeros, HC_MAX_NODE_SPEEDS - 1);
}

static void a_file_changes_its_base(void **state)
{
    (void)state;
    char *base = realpath("calibration/profiles/wan.ini", NULL);
    char *text = hc_format("\xef\xbb\xbf# mine\r\n\r\n\tAlpha-Short = 2 MS # why\r\n"
                           "  node_speeds: 1, 50%%\r\nbase = %s ; here",
                           base);
    hc_profile *profile = load_text(text);
    assert_non_null(profile);
    const hc_machine *machine = hc_profile_machine(profile);
    assert_int_equal(machine->alpha_short, 2 * HC_MILLISECOND);
    assert_int_equal(machine->node_speed_count, 2);
    assert_true(hc_machine_speed(machine, 3) == 15);
    assert_int_equal(machine->dimension_latency[1], 0);
    assert_int_equal(machine->dimension_latency[HC_MAX_DIMENSION - 1], 10 * HC_MILLISECOND);
    assert_int_equal(machine->alpha_long, 100 * HC_MICROSECOND);
    assert_int_equal(machine->load_time, HC_SECOND);
    hc_profile_destroy(profile);
    free(text);
    free(base);
}

static void bad_files_get_the_line_and_the_cause(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"\nalpha_shrot = 1us\n", ":2: unknown key 'alpha_shrot'; did you mean 'alpha_short'?"},
        {"beta = 1us\n\nbeta = 2us\n", ":3: beta is also on line 1"},
        {"beta 1us\n", ":1: expected KEY = VALUE"},
        {"beta = 2 ms\n", "at most 1 ms a byte"},
        {"format = 2\n", "reads format 1"},
        {"; nothing\n", "has no keys"},
        {"base = nowhere\n", "base: cannot read profile"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_null(load_text(CASES[i][0]));
        expect_error(CASES[i][1]);
    }
    assert_null(hc_profile_load("/dev/zero", &error));
    expect_error("not plain text");
    assert_null(hc_profile_load("/", &error));
    expect_error("directory");
}

static void a_refused_change_changes_nothing(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"alpha_short=150", "needs a unit"},
        {"alpha_short=1001s", "at most 1000 s"},
        {"alpha_short", "KEY=VALUE"},
        {"speed=0", "out of range"},
        {"node_speeds=2,x", "number"},
        {"dimension_latency=0,0,0,0,0,0,0,0,0,0,0,0,0,1us", "more than 13"},
        {"all_ports=maybe", "neither"},
    };
    hc_profile *profile = load_bundled("ipsc860");
    hc_machine before = *hc_profile_machine(profile);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        assert_false(hc_profile_set(profile, CASES[i][0], &error));
        expect_error(CASES[i][1]);
        assert_memory_equal(hc_profile_machine(profile), &before, sizeof before);
    }
    hc_profile_destroy(profile);
}

static void a_change_loses_the_old_standing(void **state)
{
    (void)state;
    hc_profile *profile = load_bundled("ipsc860");
    size_t i;
    assert_true(hc_profile_key_find("beta", &i, &error));
    assert_string_equal(hc_profile_standing(profile, i), "published");
    assert_true(hc_profile_set(profile, "beta=1MB/s", &error));
    assert_string_equal(hc_profile_standing(profile, i), "set");
    assert_true(hc_profile_set(profile, "send_share=0.7", &error));
    assert_false(hc_profile_check(profile, &error));
    hc_profile_destroy(profile);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bundled_profiles_survive_writing),
        cmocka_unit_test(every_member_has_a_key),
        cmocka_unit_test(a_file_changes_its_base),
        cmocka_unit_test(bad_files_get_the_line_and_the_cause),
        cmocka_unit_test(a_refused_change_changes_nothing),
        cmocka_unit_test(a_change_loses_the_old_standing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
