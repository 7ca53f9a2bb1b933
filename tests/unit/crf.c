/* The chain against brute force, and its fitting against what the optimum must be. */
#include "unit.h"

#include "adrner/crf/fitting.h"

enum { LABELS = 3, LENGTH = 4, PATHS = 81 };

static void inference_matches_the_sum_over_every_path(void **state)
{
    double scores[LENGTH * LABELS], transitions[LABELS * LABELS], total = 0;
    double marginals[LENGTH * LABELS] = {0}, pairs[LABELS * LABELS] = {0},
                              counts[LABELS * LABELS] = {0};
    uint64_t random = 5;

    for (size_t i = 0; i < ADR_COUNT(scores); i++)
        scores[i] = 6 * adr_random_unit(&random) - 3;
    for (size_t i = 0; i < ADR_COUNT(transitions); i++)
        transitions[i] = 0.1 + 3 * adr_random_unit(&random);
    for (size_t path = 0; path < PATHS; path++) {
        size_t y[LENGTH] = {path % 3, path / 3 % 3, path / 9 % 3, path / 27};
        double weight = 1;

        for (size_t t = 0; t < LENGTH; t++)
            weight *=
                exp(scores[t * LABELS + y[t]]) * (t ? transitions[y[t - 1] * LABELS + y[t]] : 1);
        for (size_t t = 0; t < LENGTH; t++)
            marginals[t * LABELS + y[t]] += weight;
        for (size_t t = 1; t < LENGTH; t++)
            pairs[y[t - 1] * LABELS + y[t]] += weight;
        total += weight;
    }
    assert_near(adr_chain_infer(&(struct adr_chain){LABELS, .transitions = transitions}, scores,
                                LENGTH, counts, 1, *state),
                log(total), 1e-12);
    for (size_t i = 0; i < ADR_COUNT(scores); i++)
        assert_near(scores[i], marginals[i] / total, 1e-12);
    for (size_t i = 0; i < ADR_COUNT(counts); i++)
        assert_near(counts[i], pairs[i] / total, 1e-12);
}

static struct adr_attributes two_tokens(struct adr_arena *arena)
{
    struct adr_attributes attributes = {.all = {.arena = arena}};

    for (uint64_t t = 0; t < 2; t++) {
        adr_attributes_add(&attributes, 1, t);
        adr_attributes_end_token(&attributes);
    }
    return attributes;
}

/* With no penalty, the fit must give back the frequencies. Gold that allows both labels says
 * nothing. */
static void fitting_reproduces_the_frequencies_of_the_gold(void **state)
{
    static const uint32_t ALLOWED[][2] = {{1, 1}, {1, 1}, {1, 2}, {2, 1}, {2, 2},
                                          {3, 3}, {3, 3}, {1, 2}, {1, 2}, {1, 2}};
    struct adr_chain_sample samples[ADR_COUNT(ALLOWED)];
    struct adr_attributes query = two_tokens(*state);
    struct adr_error err;
    struct adr_chain chain;

    for (size_t i = 0; i < ADR_COUNT(samples); i++)
        samples[i] = (struct adr_chain_sample){two_tokens(*state), ALLOWED[i]};
    assert_int_equal(
        adr_chain_fit(&chain, (struct adr_chain_fitting){samples, ADR_COUNT(samples), 2, 0, 100},
                      *state, &err),
        0);
    const double *probabilities = adr_chain_marginals(&chain, &query, *state);
    assert_near(probabilities[0], 6.0 / 8, 2e-3);
    assert_near(probabilities[2], 3.0 / 8, 2e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(inference_matches_the_sum_over_every_path),
        TEST(fitting_reproduces_the_frequencies_of_the_gold),
    };

    return cmocka_run_group_tests_name("crf", tests, NULL, NULL);
}
