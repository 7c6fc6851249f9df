#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hypercube/support/result_file.h"

static char folder[] = "/tmp/nxcube-result-XXXXXX";

static int enter_folder(void **state)
{
    (void)state;
    return mkdtemp(folder) == NULL || chdir(folder) != 0;
}

static bool save(const char *path, const char *text)
{
    hc_result_file result;
    if (!hc_result_file_open(&result, path)) {
        return false;
    }
    fputs(text, result.stream);
    return hc_result_file_close(&result);
}

static void expect_text(const char *path, const char *expected)
{
    char text[64] = "";
    FILE *stream = fopen(path, "r");
    assert_non_null(fgets(text, sizeof text, stream));
    fclose(stream);
    assert_string_equal(text, expected);
}

static void a_failed_write_keeps_the_older_file(void **state)
{
    (void)state;
    assert_true(save("values", "old"));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool saved = save("values", "more than four bytes");
    int cause = errno;
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_int_equal(cause, EFBIG);
    expect_text("values", "old");
    unlink("values");
}

static void links_and_permissions_outlive_a_replacement(void **state)
{
    (void)state;
    assert_true(save("values", "old"));
    assert_int_equal(chmod("values", 0600) | symlink("values", "link"), 0);
    assert_true(save("link", "new"));
    expect_text("values", "new");
    struct stat status;
    stat("values", &status);
    assert_int_equal(status.st_mode & ACCESSPERMS, 0600);
    unlink("link");
    unlink("values");
}

static void impossible_places_are_refused(void **state)
{
    (void)state;
    assert_false(hc_result_file_possible("absent/values"));
    assert_false(hc_result_file_possible("."));
    assert_false(hc_result_file_possible(""));
    assert_false(save("/dev/full", "text"));
    assert_int_equal(errno, ENOSPC);
}

static void a_place_is_known_by_any_name_before_its_file_exists(void **state)
{
    (void)state;
    assert_int_equal(mkdir("inner", 0700), 0);
    assert_true(hc_result_file_shares_place("values", "values"));
    assert_true(hc_result_file_shares_place("values", "./values"));
    assert_true(hc_result_file_shares_place("inner/../values", "values"));
    assert_false(hc_result_file_shares_place("inner/values", "values"));
    assert_false(hc_result_file_shares_place("values", "vectors"));
    assert_false(hc_result_file_shares_place("/dev/null", "/dev/null"));
    rmdir("inner");
}

static void no_draft_is_left_behind(void **state)
{
    (void)state;
    assert_true(hc_result_file_possible("values"));
    assert_int_equal(rmdir(folder), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_write_keeps_the_older_file),
        cmocka_unit_test(links_and_permissions_outlive_a_replacement),
        cmocka_unit_test(impossible_places_are_refused),
        cmocka_unit_test(a_place_is_known_by_any_name_before_its_file_exists),
        cmocka_unit_test(no_draft_is_left_behind)};
    return cmocka_run_group_tests(tests, enter_folder, NULL);
}
