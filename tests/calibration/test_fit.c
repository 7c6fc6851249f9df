#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>

#include "calibration/fit.h"
#include "hypercube/support/random.h"

static const cal_message_model BASE = {{75e-6, 136e-6, 0.4e-6, 11e-6, 33e-6}, 100, false};
static const double TRUTH[] = {50e-6, 210e-6, 0.7e-6, 17e-6, 25e-6};
static const double LENGTHS[] = {0, 8, 32, 64, 100, 101, 128, 256, 257, 512, 1000, 10000, 100000};

typedef struct {
    double limit; /* of the machine that is measured */
    int first_length;
    int end_of_lengths;
    int most_hops;
    int samples;
    double noise;
    uint64_t seed;
} experiment;

static const experiment WHOLE = {256, 0, 13, 7, 1, 0, 1};

static double normal(hc_random *random)
{
    double radius = sqrt(-2 * log(1 - hc_random_real(random)));
    return radius * cos(2 * M_PI * hc_random_real(random));
}

static cal_fit fit(experiment plan)
{
    static cal_timing timings[1000];
    hc_random random = {plan.seed};
    size_t count = 0;
    for (int i = plan.first_length; i < plan.end_of_lengths; i++) {
        int is_long = LENGTHS[i] > plan.limit;
        for (int k = 0; k < plan.most_hops * plan.samples; k++) {
            int hops = 1 + k % plan.most_hops;
            double seconds =
                TRUTH[is_long] + TRUTH[2] * LENGTHS[i] + TRUTH[3 + is_long] * (hops - 1);
            seconds *= 1 + plan.noise * normal(&random);
            timings[count++] = (cal_timing){LENGTHS[i], hops, seconds};
        }
    }
    return cal_fit_messages(timings, count, &BASE);
}

static void expect_recovery(const cal_fit *result, double tolerance)
{
    assert_int_equal(result->step, CAL_STEP_FOUND);
    assert_int_equal(result->model.short_limit, 256);
    assert_int_equal(result->most_limit, 256);
    for (int cost = 0; cost < CAL_COST_COUNT; cost++) {
        assert_int_equal(result->certainties[cost], CAL_SETTLED);
        assert_true(fabs(result->model.costs[cost] / TRUTH[cost] - 1) < tolerance);
    }
}

static void exact_times_give_exact_costs(void **state)
{
    (void)state;
    cal_fit result = fit(WHOLE);
    expect_recovery(&result, 1e-9);
}

static void margins_cover_the_truth_about_95_times_in_100(void **state)
{
    (void)state;
    experiment plan = WHOLE;
    plan.noise = 0.03;
    plan.samples = 2;
    int covered = 0;
    for (plan.seed = 1; plan.seed <= 40; plan.seed++) {
        cal_fit result = fit(plan);
        for (int cost = 0; cost < CAL_COST_COUNT; cost++) {
            covered += fabs(result.estimates[cost] - TRUTH[cost]) <= result.margins[cost];
        }
    }
    assert_in_range(covered, 178, 198);
}

static void one_distance_leaves_hops_at_the_base(void **state)
{
    (void)state;
    experiment plan = WHOLE;
    plan.most_hops = 1;
    cal_fit result = fit(plan);
    assert_int_equal(result.certainties[CAL_HOP_SHORT], CAL_NO_VARIETY);
    assert_true(result.model.costs[CAL_HOP_LONG] == BASE.costs[CAL_HOP_LONG]);
    assert_true(fabs(result.model.costs[CAL_ALPHA_LONG] - TRUTH[CAL_ALPHA_LONG]) < 1e-12);
}

static void long_messages_say_nothing_of_short_ones(void **state)
{
    (void)state;
    experiment plan = WHOLE;
    plan.first_length = 8;
    cal_fit result = fit(plan);
    assert_int_equal(result.step, CAL_STEP_UNSEEN);
    assert_int_equal(result.certainties[CAL_ALPHA_SHORT], CAL_NO_ROWS);
    assert_int_equal(result.certainties[CAL_HOP_SHORT], CAL_NO_ROWS);
    assert_int_equal(result.certainties[CAL_ALPHA_LONG], CAL_SETTLED);
}

static void noise_is_not_a_step(void **state)
{
    (void)state;
    experiment plan = WHOLE;
    plan.limit = INFINITY;
    plan.noise = 0.03;
    for (plan.seed = 1; plan.seed <= 20; plan.seed++) {
        cal_fit result = fit(plan);
        assert_int_equal(result.step, CAL_STEP_ABSENT);
        assert_true(result.model.costs[CAL_ALPHA_LONG] == result.model.costs[CAL_ALPHA_SHORT]);
    }
}

static void one_row_is_met_and_settles_nothing(void **state)
{
    (void)state;
    cal_fit result = cal_fit_messages(&(cal_timing){50, 3, 200e-6}, 1, &BASE);
    assert_true(fabs(cal_message_seconds(&result.model, 50, 3) - 200e-6) < 1e-12);
    for (int cost = 0; cost < CAL_COST_COUNT; cost++) {
        assert_int_not_equal(result.certainties[cost], CAL_SETTLED);
    }
}

static void no_cost_is_negative(void **state)
{
    (void)state;
    cal_timing falling[] = {{0, 1, 100e-6}, {10, 1, 90e-6}, {20, 1, 80e-6}, {30, 1, 70e-6}};
    cal_fit result = cal_fit_messages(falling, 4, &BASE);
    assert_int_equal(result.certainties[CAL_BETA], CAL_NEGATIVE);
    assert_true(result.model.costs[CAL_BETA] == 0);
}

static void the_step_is_found_among_very_many_lengths(void **state)
{
    (void)state;
    static cal_timing timings[1000];
    for (int i = 0; i < 1000; i++) {
        timings[i] = (cal_timing){i, 1, TRUTH[i > 613] + TRUTH[CAL_BETA] * i};
    }
    assert_int_equal(cal_fit_messages(timings, 1000, &BASE).model.short_limit, 613);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_times_give_exact_costs),
        cmocka_unit_test(margins_cover_the_truth_about_95_times_in_100),
        cmocka_unit_test(one_distance_leaves_hops_at_the_base),
        cmocka_unit_test(long_messages_say_nothing_of_short_ones),
        cmocka_unit_test(noise_is_not_a_step),
        cmocka_unit_test(one_row_is_met_and_settles_nothing),
        cmocka_unit_test(no_cost_is_negative),
        cmocka_unit_test(the_step_is_found_among_very_many_lengths),
    };
    hc_error error;
    assert_true(cal_fit_prepare(&error));
    return cmocka_run_group_tests(tests, NULL, NULL);
}
