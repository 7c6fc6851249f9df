#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hypercube/support/folder.h"

static void all_goes_but_what_a_link_names(void **state)
{
    (void)state;
    char work[] = "/tmp/folder-XXXXXX";
    assert_true(mkdtemp(work) && chdir(work) == 0);
    assert_int_equal(mkdir("kept", 0700) | mkdir("gone", 0700) | mkdir("gone/inner", 0700), 0);
    assert_int_equal(close(creat("kept/file", 0600)) | symlink("../kept", "gone/link"), 0);
    for (int length = 1; length <= 255; length++) {
        char name[300];
        snprintf(name, sizeof name, "gone/inner/%0*d", length, 0);
        assert_int_equal(close(creat(name, 0600)), 0);
    }
    hc_folder_remove("gone");
    assert_int_equal(access("gone", F_OK), -1);
    assert_int_equal(access("kept/file", F_OK), 0);
    hc_folder_remove(work);
    assert_int_equal(access(work, F_OK), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(all_goes_but_what_a_link_names)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
