#include "unit.h"

#include "adrfilter/fisher.h"
#include "math/kmeans.h"
#include "math/threshold.h"
#include "model/fit.h"

static void evidence_combines_by_fishers_method(void **state)
{
    (void)state;
    assert_near(adr_fisher_combine((const double[]){0.9}, 1), 0.9, 1e-12);
    assert_near(adr_fisher_combine((const double[]){0.9, 0.8}, 2), 0.929141, 1e-6);
    assert_near(adr_fisher_combine((const double[]){0.9, 0.8, 0.3}, 3), 0.799669, 1e-6);
    assert_near(adr_fisher_combine((const double[]){0.99, 0.01}, 2), 0.5, 1e-12);
    assert_near(adr_fisher_combine(NULL, 0), 0.5, 0);
}

static void much_weak_evidence_does_not_underflow(void **state)
{
    double *beliefs = ADR_NEW(*state, double, 5000);

    for (size_t i = 0; i < 5000; i++)
        beliefs[i] = 0.8;
    assert_near(adr_fisher_combine(beliefs, 5000), 1, 1e-6);
}

static void a_words_belief_is_robinsons(void **state)
{
    (void)state;
    assert_near(adr_robinson_belief((struct adr_robinson){0.45, 0.5}, 8, 100, 2, 900), 0.952606,
                1e-6);
    assert_near(adr_robinson_belief((struct adr_robinson){0.45, 0.4}, 0, 100, 0, 900), 0.4, 1e-12);
}

/* With one binary feature and little regularisation, the fit is each group's share of positives.
 * LIBLINEAR takes the first label that it meets as its own positive, so try both. */
static void logistic_regression_finds_the_rates(void **state)
{
    for (size_t shift = 0; shift < 4; shift++) {
        struct adr_sample samples[200];
        struct adr_logistic model;
        struct adr_error err;

        for (size_t i = 0; i < 200; i++) {
            bool has_feature = i < 100;

            samples[i] =
                (struct adr_sample){{.arena = *state}, (i + shift) % 10 < (has_feature ? 9U : 2U)};
            if (has_feature)
                adr_features_add(&samples[i].features, 7, 1);
        }
        samples[0].positive = shift % 2;
        samples[9 - shift].positive = !(shift % 2);
        assert_int_equal(adr_logistic_fit(&model, (struct adr_samples){samples, 200},
                                          (struct adr_fitting){1000, shift >= 2}, *state, &err),
                         0);
        assert_near(adr_logistic_score(&model, &samples[0].features), 0.9, 0.005);
        assert_near(adr_logistic_score(&model, &samples[199].features), 0.2, 0.005);
    }
}

static void thresholds_meet_their_aims(void **state)
{
    struct adr_outcome items[] = {
        {0.02, false}, {0.4, true}, {0.3, true}, {0.03, false}, {0.01, true}};
    struct adr_outcomes outcomes = {items, ADR_COUNT(items), .missed = 1};

    (void)state;
    assert_near(adr_f_score(outcomes, 0.1, 1), 2.0 * 2 / (4 + 2), 1e-12);
    assert_near(adr_f_score(outcomes, 0.1, 2), 5.0 * 2 / (4 * 4 + 2), 1e-12);
    assert_near(adr_threshold_for_f1(outcomes), 0.16, 0.13);
    assert_true(adr_threshold_for_recall(outcomes, 0.5) < 0.3);
    assert_near(adr_threshold_for_recall(outcomes, 0.5), 0.3, 1e-9);
    assert_near(adr_threshold_for_recall(outcomes, 0.75), 0.01, 1e-9);
    assert_true(adr_threshold_for_recall(outcomes, 0.8) < 0);
    assert_near(adr_threshold_for_precision(outcomes, 0.6), 0.01, 1e-9);
    outcomes.surplus = 1; /* The lowest cut-off now gives 3 in 7. */
    assert_near(adr_threshold_for_precision(outcomes, 0.6), 0.3, 1e-9);
}

static void multiplies_transposed_matrices(void **state)
{
    const float a[] = {1, 2, 3, 4, 5, 6}, expected[] = {15, 33, 33, 78};
    float out[] = {1, 1, 1, 1};

    (void)state;
    adr_multiply(adr_matrix_of(a, 2, 3), adr_transposed(adr_matrix_of(a, 2, 3)), 1,
                 adr_matrix_of(out, 2, 2));
    for (size_t i = 0; i < 4; i++)
        assert_near(out[i], expected[i], 0);
}

static void kmeans_recovers_planted_clusters(void **state)
{
    enum { POINTS = 2500, WIDTH = 5 };
    float *points = ADR_NEW(*state, float, POINTS *WIDTH);
    uint64_t seed = 3;

    for (size_t i = 0; i < POINTS; i++) {
        for (size_t j = 0; j < WIDTH; j++)
            points[i * WIDTH + j] = (float)(adr_random_unit(&seed) / 20 + (j == i % WIDTH));
        adr_normalise(points + i * WIDTH, WIDTH);
    }
    const uint32_t *cluster =
        adr_kmeans(adr_matrix_of(points, POINTS, WIDTH), WIDTH, 20, 1, *state);
    for (size_t i = 0; i < POINTS; i++)
        for (size_t j = 0; j < WIDTH; j++)
            assert_int_equal(cluster[i] == cluster[j], i % WIDTH == j);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(evidence_combines_by_fishers_method), TEST(much_weak_evidence_does_not_underflow),
        TEST(a_words_belief_is_robinsons),         TEST(logistic_regression_finds_the_rates),
        TEST(thresholds_meet_their_aims),          TEST(multiplies_transposed_matrices),
        TEST(kmeans_recovers_planted_clusters),
    };

    return cmocka_run_group_tests_name("math", tests, NULL, NULL);
}
