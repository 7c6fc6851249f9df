/* The judge of claims, against verdicts worked out by hand. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "apps/nxlab/replay/claims.h"

static void test_one_comparison(void **state)
{
    (void)state;
    struct {
        lab_verdict verdict;
        lab_comparison comparison;
    } cases[] = {{LAB_REPRODUCED, {1, LAB_BELOW, .reference = 2}},
                 {LAB_NOT_REPRODUCED, {2, LAB_BELOW, .reference = 2}},
                 {LAB_REPRODUCED, {2, LAB_AT_MOST, .reference = 2}},
                 {LAB_NOT_REPRODUCED, {3, LAB_AT_MOST, .reference = 2}},
                 {LAB_REPRODUCED, {2, LAB_AT_LEAST, .reference = 2}},
                 {LAB_NOT_REPRODUCED, {1, LAB_AT_LEAST, .reference = 2}},
                 {LAB_REPRODUCED, {3, LAB_ABOVE, .reference = 2}},
                 {LAB_NOT_REPRODUCED, {2, LAB_ABOVE, .reference = 2}},
                 {LAB_REPRODUCED, {6, LAB_NEAR, 8, .tolerance = 0.25}},
                 {LAB_REPRODUCED, {-10, LAB_NEAR, -8, .tolerance = 0.25}},
                 {LAB_NOT_REPRODUCED, {8, LAB_NEAR, 6, .tolerance = 0.25}},
                 {LAB_REPRODUCED, {5, LAB_NEAR, 5, .slack = 1}},
                 {LAB_PARTLY_REPRODUCED, {4, LAB_NEAR, 5, .slack = 1}},
                 {LAB_NOT_REPRODUCED, {7, LAB_NEAR, 5, .slack = 1}},
                 {LAB_NOT_REPRODUCED, {INFINITY, LAB_NEAR, 5, .slack = 1}},
                 {LAB_REPRODUCED, {8, LAB_BELOW, 10, .noise = 2}},
                 {LAB_PARTLY_REPRODUCED, {9, LAB_BELOW, 10, .noise = 2}},
                 {LAB_NOT_REPRODUCED, {11, LAB_BELOW, 10, .noise = 2}},
                 {LAB_NOT_REPRODUCED, {NAN, LAB_AT_MOST, 10, .slack = 1}}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        lab_claim claim = {.comparisons = &cases[i].comparison, .count = 1};
        if (lab_claim_judge(&claim) != cases[i].verdict) {
            fail_msg("case %zu", i);
        }
    }
}

static lab_verdict judge(lab_rule rule, int holding, int count)
{
    lab_claims claims = {0};
    lab_claim *claim = lab_claims_add(&claims, rule, "");
    for (int i = 0; i < count; i++) {
        lab_claim_compare(claim, i, LAB_BELOW, holding);
    }
    assert_int_equal(lab_claim_count(claim, LAB_REPRODUCED), holding);
    lab_verdict verdict = lab_claim_judge(claim);
    lab_claims_release(&claims);
    return verdict;
}

static void test_rules(void **state)
{
    (void)state;
    for (lab_rule rule = LAB_EVERY; rule <= LAB_SOME; rule++) {
        assert_int_equal(judge(rule, 0, 0), LAB_NOT_TESTED);
        assert_int_equal(judge(rule, 0, 4), LAB_NOT_REPRODUCED);
        assert_int_equal(judge(rule, 4, 4), LAB_REPRODUCED);
    }
    assert_int_equal(judge(LAB_EVERY, 3, 4), LAB_NOT_REPRODUCED);
    assert_int_equal(judge(LAB_MOST, 3, 4), LAB_PARTLY_REPRODUCED);
    assert_int_equal(judge(LAB_MOST, 2, 4), LAB_NOT_REPRODUCED);
    assert_int_equal(judge(LAB_MOST, 2, 3), LAB_PARTLY_REPRODUCED);
    assert_int_equal(judge(LAB_SOME, 1, 4), LAB_PARTLY_REPRODUCED);
}

static void test_a_row_is_judged_afresh(void **state)
{
    (void)state;
    lab_comparison comparisons[] = {{5, LAB_NEAR, 5, .slack = 1}, {6, LAB_NEAR, 6, .slack = 1}};
    lab_claim claim = {.rule = LAB_EVERY, .comparisons = comparisons, .count = 2};
    assert_int_equal(lab_claim_judge(&claim), LAB_REPRODUCED);
    comparisons[1].measured = 7;
    assert_int_equal(lab_claim_judge(&claim), LAB_PARTLY_REPRODUCED);
    comparisons[0].measured = 7;
    assert_int_equal(lab_claim_judge(&claim), LAB_NOT_REPRODUCED);
    claim.untested = true;
    assert_int_equal(lab_claim_judge(&claim), LAB_NOT_TESTED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_one_comparison),
                                       cmocka_unit_test(test_rules),
                                       cmocka_unit_test(test_a_row_is_judged_afresh)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
