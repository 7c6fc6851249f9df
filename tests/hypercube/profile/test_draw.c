#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glob.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "hypercube/profile/spread.h"

#define FROZEN "calibration/profiles/ipsc860-0.1.ini"

static hc_error error;

static hc_machine drawn(const char *path, const char *setting, hc_draw draw)
{
    hc_profile *profile = hc_profile_load(path, &error);
    assert_true(profile && (!setting || hc_profile_set(profile, setting, &error)));
    hc_draw_apply(draw, profile);
    assert_true(hc_profile_check(profile, &error));
    hc_machine machine = *hc_profile_machine(profile);
    hc_profile_destroy(profile);
    return machine;
}

static void every_draw_of_a_bundled_profile_is_a_machine(void **state)
{
    (void)state;
    glob_t files;
    assert_int_equal(glob("calibration/profiles/*.ini", 0, NULL, &files), 0);
    for (size_t n = 0; n < files.gl_pathc; n++) {
        for (int32_t number = 1; number <= 4; number++) {
            drawn(files.gl_pathv[n], NULL, (hc_draw){number, 4, n});
        }
    }
    globfree(&files);
}

static void a_set_value_is_held_and_the_others_stay(void **state)
{
    (void)state;
    int lowered = 0;
    for (hc_draw draw = {1, 10, 7}; draw.number <= draw.count; draw.number++) {
        hc_machine loose = drawn(FROZEN, NULL, draw);
        hc_machine held = drawn(FROZEN, "send_share=0.6", draw);
        assert_true(held.send_share == 0.6);
        assert_true(held.receive_share == fmin(loose.receive_share, 0.4));
        assert_int_equal(held.hop_short, loose.hop_short);
        assert_int_equal(held.alpha_short, 75 * HC_MICROSECOND);
        assert_int_equal(held.hop_short > 11 * HC_MICROSECOND, held.hop_long > 33 * HC_MICROSECOND);
        lowered += held.receive_share < loose.receive_share;
    }
    assert_int_equal(lowered, 5);
}

static void a_set_covers_each_range_evenly(void **state)
{
    (void)state;
    double *shares = hc_draw_shares((hc_draw){0, 50, 3}, "hops");
    uint64_t parts = 0;
    for (int i = 0; i < 50; i++) {
        parts |= UINT64_C(1) << (int)(50 * shares[i]);
    }
    assert_int_equal(parts, (UINT64_C(1) << 50) - 1);
    hc_spread spread = hc_spread_of(shares, 50);
    assert_true(fabs(spread.low - 0.05) <= 0.01 && fabs(spread.high - 0.95) <= 0.01);
    free(shares);

    spread = hc_spread_of((double[]){3, NAN, 1, 2}, 4);
    assert_true(spread.low == 1 && spread.high == 3);
    assert_true(isnan(hc_spread_of((double[]){NAN}, 1).low));
}

/* Of a result that is the sum of these groups' shares, each with its weight. */
static hc_causes causes_of(const hc_profile *profile, hc_draw set, const double weights[4])
{
    static const char *const GROUPS[] = {"hops", "host_speed", "blas2", "library_startups"};
    double values[200];
    for (int32_t i = 0; i < set.count; i++) {
        values[i] = 100;
    }
    for (size_t g = 0; g < 4; g++) {
        double *shares = hc_draw_shares(set, GROUPS[g]);
        for (int32_t i = 0; i < set.count; i++) {
            values[i] += weights[g] * shares[i];
        }
        free(shares);
    }
    return hc_spread_causes(values, set, (const hc_profile *[]){profile, NULL});
}

static void causes_get_their_shares_of_the_variance(void **state)
{
    (void)state;
    hc_profile *profile = hc_profile_load(FROZEN, &error);
    hc_causes causes = causes_of(profile, (hc_draw){0, 60, 1}, (double[]){0, 0, -1, 2});
    assert_int_equal(causes.count, 2);
    assert_string_equal(causes.all[0].group, "library_startups");
    assert_string_equal(causes.all[1].group, "blas2");
    assert_true(fabs(causes.all[0].share - 0.8) < 0.02 && fabs(causes.all[1].share - 0.2) < 0.02);

    causes = causes_of(profile, (hc_draw){0, 20, 1}, (double[]){1, 0, 0, 0});
    assert_int_equal(causes.count, 1);
    assert_string_equal(causes.all[0].group, "hops");
    assert_false(causes_of(profile, (hc_draw){0, 60, 1}, (double[]){0, 0, 0, 0}).varies);
    hc_profile_destroy(profile);
}

static void few_draws_seldom_credit_one_of_several_equal_causes(void **state)
{
    (void)state;
    hc_profile *profile = hc_profile_load(FROZEN, &error);
    size_t named = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        hc_causes causes = causes_of(profile, (hc_draw){0, 20, seed}, (double[]){1, 1, 1, 1});
        assert_true(causes.varies);
        named += causes.count;
    }
    assert_in_range(named, 0, 2);
    hc_profile_destroy(profile);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_draw_of_a_bundled_profile_is_a_machine),
        cmocka_unit_test(a_set_value_is_held_and_the_others_stay),
        cmocka_unit_test(a_set_covers_each_range_evenly),
        cmocka_unit_test(causes_get_their_shares_of_the_variance),
        cmocka_unit_test(few_draws_seldom_credit_one_of_several_equal_causes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
