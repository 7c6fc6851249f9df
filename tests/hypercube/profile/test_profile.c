#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glob.h>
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

static glob_t bundled_files(void)
{
    glob_t files;
    assert_int_equal(glob("calibration/profiles/*.ini", 0, NULL, &files), 0);
    return files;
}

static void bundled_profiles_survive_writing(void **state)
{
    (void)state;
    glob_t files = bundled_files();
    for (size_t n = 0; n < files.gl_pathc; n++) {
        hc_profile *profile = hc_profile_load(files.gl_pathv[n], &error);
        assert_non_null(profile);
        assert_true(hc_profile_check(profile, &error));
        char *text;
        size_t length;
        FILE *stream = open_memstream(&text, &length);
        hc_profile_write(profile, stream);
        fclose(stream);
        assert_null(strstr(text, "no source given"));
        hc_profile *copy = load_text(text);
        assert_non_null(copy);
        char *file = hc_format("%s.ini", hc_profile_name(copy));
        assert_string_equal(file, basename(files.gl_pathv[n]));
        free(file);
        assert_memory_equal(hc_profile_machine(copy), hc_profile_machine(profile),
                            sizeof(hc_machine));
        for (size_t i = 0; i < hc_profile_key_count(); i++) {
            assert_string_equal(hc_profile_standing(copy, i), hc_profile_standing(profile, i));
            assert_int_equal(!hc_profile_estimate(copy, i), !hc_profile_estimate(profile, i));
        }
        free(text);
        hc_profile_destroy(copy);
        hc_profile_destroy(profile);
    }
    globfree(&files);
}

static void every_bundled_estimate_has_a_range(void **state)
{
    (void)state;
    glob_t files = bundled_files();
    for (size_t n = 0; n < files.gl_pathc; n++) {
        hc_profile *profile = hc_profile_load(files.gl_pathv[n], &error);
        for (size_t i = 0; i < hc_profile_key_count(); i++) {
            const char *standing = hc_profile_standing(profile, i);
            if (strcmp(standing, "set") == 0 ||
                (strcmp(standing, "estimated") == 0 && !hc_profile_estimate(profile, i))) {
                fail_msg("%s: %s needs a standing, and a range if it is estimated",
                         files.gl_pathv[n], hc_profile_key(i));
            }
        }
        hc_profile_destroy(profile);
    }
    globfree(&files);
}

static void ranges_give_their_ends_and_their_middle(void **state)
{
    (void)state;
    static const char *const CASES[][6] = {
        /* key, value, range, and the picks at 0, 3/4 and 1 */
        {"beta", "2 MB/s", "1 to 8 MB/s", "1 MB/s", "4 MB/s", "8 MB/s"},
        {"hop_long", "0 us", "0 to 8 with hops", "0 us", "4 us", "8 us"},
        {"short_limit", "100 bytes", "50 to 200", "50 bytes", "141 bytes", "200 bytes"},
        {"dimension_latency", "0, 1 ms", "x0.5 to x4", "0, 0.5 ms", "0, 2 ms", "0, 4 ms"},
        {"pool", "1K", "0 or 1024 or 2K", "0", "2K", "2K"},
    };
    static const double SHARES[] = {0, 0.75, 1};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        size_t key;
        assert_true(hc_profile_key_find(CASES[i][0], &key, &error));
        hc_estimate *range = hc_estimate_parse(CASES[i][2], key, CASES[i][1], &error);
        assert_non_null(range);
        for (size_t j = 0; j < 3; j++) {
            char *value = hc_estimate_pick(range, SHARES[j]);
            assert_string_equal(value, CASES[i][3 + j]);
            free(value);
        }
        hc_estimate_destroy(range);
    }
}

/* A member that no key reaches would silently be zero. */
static void every_member_has_a_key(void **state)
{
    (void)state;
    static const char *const TEXTS[] = {"1", "1us", "4K", "mesh", "wormhole"};
    hc_machine machine = {0};
    for (size_t i = 0; i < hc_profile_key_count(); i++) {
        for (size_t text = 0; !hc_profile_key_store(i, TEXTS[text], &machine, &error); text++) {
            assert_true(text + 1 < sizeof TEXTS / sizeof *TEXTS);
        }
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
        {"format = 3\n", "reads formats 1 to 2"},
        {"format = 2\nbeta = 1 us ; estimated [2 to 3]", ":2: beta: range [2 to 3]: it must rise"},
        {"format = 2\nbeta = 1 us ; estimated [1 to 3 ms]", "'ms' is not the value's unit"},
        {"format = 2\nbeta = 1 us ; estimated [x1 to 3]", "two numbers, or two factors"},
        {"format = 2\nbeta = 1 us ; estimated [wide]", "write it like"},
        {"format = 2\nbeta = 1 us ; estimated [1 to 3", "lacks its ]"},
        {"format = 2\nbeta = 1 us ; published [1 to 3]", "only an estimated or a fitted"},
        {"format = 2\nbeta = 1 us ; fitted [2 us or 3 us]", "not among them"},
        {"format = 2\nsend_share = 0.5 ; fitted [0 to 2]", "it must be 0 to 1"},
        {"format = 2\nall_ports = no ; estimated [0 to 1]", "not a number"},
        {"format = 2\nnode_speeds = 1, 2 ; estimated [1 to 2]", "give factors"},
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
        cmocka_unit_test(every_bundled_estimate_has_a_range),
        cmocka_unit_test(ranges_give_their_ends_and_their_middle),
        cmocka_unit_test(every_member_has_a_key),
        cmocka_unit_test(a_file_changes_its_base),
        cmocka_unit_test(bad_files_get_the_line_and_the_cause),
        cmocka_unit_test(a_refused_change_changes_nothing),
        cmocka_unit_test(a_change_loses_the_old_standing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
