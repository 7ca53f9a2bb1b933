/* The BLSTM against a plain implementation, its gradients against finite differences. */
#include "unit.h"

#include "adrner/blstm/gradient.h"
#include "adrner/blstm/tagger.h"
#include "base/hash.h"
#include "math/layer.h"

/* No size is a multiple of a tile or a vector. */
enum { WIDTH = 7, UNITS = 19, WORDS = 9, POSTS = 41, LONGEST = 12 };

struct fixture {
    struct adr_blstm_weights network;
    struct adr_vocabulary vocabulary;
    struct adr_training_post posts[POSTS];
};

static float *random_numbers(size_t count, uint64_t *random, struct adr_arena *arena)
{
    float *numbers = ADR_NEW(arena, float, count);

    for (size_t i = 0; i < count; i++)
        numbers[i] = (float)(2 * adr_random_unit(random) - 1);
    return numbers;
}

static struct fixture fixture_of(struct adr_arena *arena)
{
    static const struct adr_lexicon HINTS;
    uint64_t random = 7;
    struct fixture f = {.network = adr_blstm_weights_new(WIDTH, UNITS, true, arena),
                        .vocabulary = {WIDTH,
                                       NULL,
                                       {.count = WORDS},
                                       random_numbers(WORDS * WIDTH, &random, arena),
                                       .hints = &HINTS}};
    const float *noise = random_numbers(f.network.count, &random, arena);

    adr_blstm_weights_randomise(&f.network, &random);
    for (size_t i = 0; i < f.network.count; i++)
        f.network.all[i] += noise[i] / 8;
    for (size_t i = 0; i < POSTS; i++) {
        size_t length = 1 + adr_random(&random) % LONGEST;
        uint32_t *allowed = ADR_NEW(arena, uint32_t, length);

        f.posts[i] =
            (struct adr_training_post){{ADR_NEW(arena, struct adr_blstm_token, length), length,
                                        ADR_NEW(arena, struct adr_probabilities, length)},
                                       allowed};
        for (size_t t = 0; t < length; t++) {
            f.posts[i].sequence.tokens[t].word = (uint32_t)(adr_random(&random) % (WORDS + 1));
            f.posts[i].sequence.tokens[t].hint = (uint32_t)(adr_random(&random) % ADR_HINTS);
            allowed[t] = i == 1 ? 1 << ADR_OUTSIDE : 1 + (uint32_t)(adr_random(&random) % 7);
        }
    }
    return f;
}

static double hard_sigmoid(double x)
{
    return fmax(0, fmin(1, 0.2 * x + 0.5));
}

/* The textbook equations, in double precision and with libm's tanh. */
static void add_plain_direction(const struct fixture *f, const struct adr_sequence *post,
                                int backwards, double scores[][ADR_REPORT + 1])
{
    const struct adr_direction *d = &f->network.directions[backwards];
    double h[UNITS] = {0}, c[UNITS] = {0}, z[ADR_GATES * UNITS];

    for (size_t step = 0; step < post->length; step++) {
        size_t t = backwards ? post->length - 1 - step : step, word = post->tokens[t].word;

        for (size_t j = 0; j < ADR_COUNT(z); j++) {
            z[j] = (double)d->lstm.bias[j] + adr_row(d->hints, post->tokens[t].hint)[j];
            for (size_t k = 0; word && k < WIDTH; k++)
                z[j] += (double)f->vocabulary.learnt[(word - 1) * WIDTH + k] *
                        adr_row(d->lstm.input, k)[j];
            for (size_t k = 0; k < UNITS; k++)
                z[j] += h[k] * adr_row(d->lstm.recurrent, k)[j];
        }
        for (size_t j = 0; j < UNITS; j++) {
            c[j] = hard_sigmoid(z[UNITS + j]) * c[j] + hard_sigmoid(z[j]) * tanh(z[3 * UNITS + j]);
            h[j] = hard_sigmoid(z[2 * UNITS + j]) * tanh(c[j]);
            for (size_t label = 0; label <= ADR_REPORT; label++)
                scores[t][label] += h[j] / 2 * adr_row(f->network.output, label)[j];
        }
    }
}

static double plain_probability(const struct fixture *f, const struct adr_sequence *post, size_t t,
                                uint32_t labels)
{
    double scores[LONGEST][ADR_REPORT + 1] = {{0}}, chosen = 0, all = 0;

    add_plain_direction(f, post, 0, scores);
    add_plain_direction(f, post, 1, scores);
    for (size_t label = 0; label < ADR_LABELS; label++) {
        double weight = exp(scores[t][label] + f->network.output_bias[label]);

        chosen += labels >> label & 1 ? weight : 0;
        all += weight;
    }
    return chosen / all;
}

static double plain_report_probability(const struct fixture *f, const struct adr_sequence *post)
{
    double scores[LONGEST][ADR_REPORT + 1] = {{0}}, highest = -INFINITY;

    add_plain_direction(f, post, 0, scores);
    add_plain_direction(f, post, 1, scores);
    for (size_t t = 0; t < post->length; t++)
        highest = fmax(highest, scores[t][ADR_REPORT] + f->network.output_bias[ADR_REPORT]);
    return 1 / (1 + exp(-highest));
}

/* A post counts if one token must be a reaction, or none can be. */
static double plain_post_loss(const struct fixture *f, const struct adr_training_post *post)
{
    double probabilities = plain_report_probability(f, &post->sequence);
    uint32_t possible = 0;

    for (size_t t = 0; t < post->sequence.length; t++) {
        if (post->allowed[t] == 1 << ADR_IN_REACTION)
            return -log(probabilities);
        possible |= post->allowed[t];
    }
    return possible >> ADR_IN_REACTION & 1 ? 0 : -log(1 - probabilities);
}

static double plain_loss(const struct fixture *f, size_t posts)
{
    double loss = 0, tokens = 0;

    for (size_t i = 0; i < posts; i++) {
        for (size_t t = 0; t < f->posts[i].sequence.length; t++)
            loss -= log(plain_probability(f, &f->posts[i].sequence, t, f->posts[i].allowed[t]));
        loss += ADR_POST_WEIGHT * plain_post_loss(f, &f->posts[i]);
        tokens += (double)f->posts[i].sequence.length;
    }
    return loss / tokens;
}

static void tag(const struct fixture *f, const char *kernel, size_t cached, size_t together,
                struct adr_arena *arena)
{
    struct adr_tagger *tagger =
        adr_tagger_make(&f->network, &f->vocabulary, adr_kernel_find(kernel), cached, arena);
    struct adr_sequence sequences[POSTS];

    for (size_t i = 0; i < POSTS; i++)
        sequences[i] = f->posts[i].sequence;
    for (size_t i = 0; i < POSTS; i += together)
        adr_tagger_run(tagger, sequences + i, together);
}

static void each_kernel_tags_as_the_equations_do(void **state)
{
    static const char *const KERNELS[] = {"float", "avx2", "vnni"};
    struct fixture f = fixture_of(*state);

    for (size_t k = 0; k < ADR_COUNT(KERNELS) && adr_kernel_find(KERNELS[k]); k++) {
        tag(&f, KERNELS[k], 4, POSTS, *state);
        for (const struct adr_training_post *post = f.posts; post < f.posts + POSTS; post++)
            for (size_t t = 0; t < post->sequence.length; t++)
                for (uint32_t label = 0; label < ADR_LABELS; label++)
                    assert_near(post->sequence.probabilities[t].of[label],
                                plain_probability(&f, &post->sequence, t, 1 << label),
                                k ? 3e-3 : 1e-5);
        assert_near(f.posts->sequence.probabilities->of[ADR_REPORT],
                    plain_report_probability(&f, &f.posts->sequence), 3e-3);
    }
}

static void neither_batch_nor_cache_changes_a_bit(void **state)
{
    struct fixture together = fixture_of(*state), alone = fixture_of(*state);

    for (int exact = 0; exact < 2; exact++) {
        tag(&together, exact ? "float" : "auto", 5, POSTS, *state);
        tag(&alone, exact ? "float" : "auto", 0, 1, *state);
        for (size_t i = 0; i < POSTS; i++)
            assert_memory_equal(together.posts[i].sequence.probabilities,
                                alone.posts[i].sequence.probabilities,
                                alone.posts[i].sequence.length * sizeof(struct adr_probabilities));
    }
}

static void check_gradient(const struct fixture *f, size_t posts, float *weight, double gradient)
{
    float original = *weight, above = original + 1e-4F, below = original - 1e-4F;

    *weight = above;
    double rise = plain_loss(f, posts);
    *weight = below;
    rise -= plain_loss(f, posts);
    *weight = original;
    assert_near(gradient, rise / (above - below), 2e-6);
}

static void gradients_match_finite_differences(void **state)
{
    for (size_t posts = 1; posts <= 3; posts += 2) {
        struct fixture f = fixture_of(*state);
        struct adr_gradient gradient = {&f.network, &f.vocabulary,
                                        .gradients =
                                            adr_blstm_weights_new(WIDTH, UNITS, true, *state),
                                        ADR_NEW(*state, float, WORDS *WIDTH)};

        assert_near(adr_gradient_compute(&gradient, f.posts, posts, *state), plain_loss(&f, posts),
                    1e-5);
        for (size_t i = f.network.count; i-- > 0;
             i -= i < f.network.count - 80 ? ADR_MIN(i, 10) : 0)
            check_gradient(&f, posts, &f.network.all[i], gradient.gradients.all[i]);
        for (size_t i = 0; i < WORDS * WIDTH; i++)
            check_gradient(&f, posts, &f.vocabulary.learnt[i], gradient.word_gradients[i]);
    }
}

/* With its random state put back, dropout is one more fixed function. */
static void gradients_allow_for_dropout(void **state)
{
    struct fixture f = fixture_of(*state);
    const struct adr_gradient start = {&f.network,
                                       &f.vocabulary,
                                       {0.3F, 0.3F, 0.5F, 1},
                                       adr_blstm_weights_new(WIDTH, UNITS, true, *state),
                                       ADR_NEW(*state, float, WORDS *WIDTH)};
    float *weights[] = {f.vocabulary.learnt + WIDTH, f.network.directions[1].lstm.input.data,
                        f.network.output.data};
    double losses[2];

    adr_gradient_compute((struct adr_gradient[]){start}, f.posts, 4, *state);
    const double gradients[] = {start.word_gradients[WIDTH],
                                start.gradients.directions[1].lstm.input.data[0],
                                start.gradients.output.data[0]};

    for (size_t i = 0; i < ADR_COUNT(weights); i++) {
        for (size_t side = 0; side < 2; side++) {
            *weights[i] += side ? 0.02F : -0.01F;
            losses[side] = adr_gradient_compute((struct adr_gradient[]){start}, f.posts, 4, *state);
        }
        *weights[i] -= 0.01F;
        assert_near(gradients[i], (losses[1] - losses[0]) / 0.02, 2e-5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_kernel_tags_as_the_equations_do),
        TEST(neither_batch_nor_cache_changes_a_bit),
        TEST(gradients_match_finite_differences),
        TEST(gradients_allow_for_dropout),
    };

    return cmocka_run_group_tests_name("blstm", tests, NULL, NULL);
}
