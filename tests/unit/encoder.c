/* Subwords against worked values, the transformer against a plain one in doubles, and its gradients
 * against finite differences. */
#include "unit.h"

#include "base/hash.h"
#include "meanings/phrases.h"
#include "tiny_encoder.h"

enum { WIDTH = TINY_WIDTH, LENGTH = 7, RANK = 2 };

static const struct adr_base *tiny(const char *kind, struct adr_arena *arena)
{
    const char *folder = adr_arena_printf(arena, "tiny-encoders/%s", kind);
    struct adr_error err = {0};

    assert_int_equal(tiny_encoder_write(folder, kind, arena, &err), 0);
    const struct adr_base *base = adr_base_load(folder, arena, &err);
    assert_non_null(base);
    return base;
}

static void randomise(float *values, size_t count, double spread, uint64_t seed)
{
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(spread * (2 * adr_random_unit(&seed) - 1));
}

static struct adr_adapter adapter_of(const struct adr_base *base, double spread,
                                     struct adr_arena *arena)
{
    struct adr_adapter adapter = adr_adapter_new(
        base, (struct adr_adapter_shape){base->identity, RANK, 0, .frozen = 1}, arena);

    randomise(adapter.all, adapter.count, spread, 1);
    return adapter;
}

/* The first sequence has LENGTH pieces. */
static struct adr_pieces pieces_of(const struct adr_base *base, struct adr_arena *arena)
{
    static const uint32_t IDS[] = {9, 30, 12, 9, 21};
    struct adr_pieces pieces = {0};

    adr_pieces_add(&pieces, base, IDS, LENGTH - 2, arena);
    adr_pieces_add(&pieces, base, IDS + 2, 2, arena);
    return pieces;
}

/* Each subword as the text that it covers, with ? for an unknown one. */
static struct adr_str split(const char *kind, const char *text, struct adr_arena *arena)
{
    const struct adr_splitter *splitter = &tiny(kind, arena)->splitter;
    struct adr_subwords subwords = splitter->split(splitter, adr_str_of(text), arena);
    struct adr_buffer out = {.arena = arena};

    for (const struct adr_subword *subword = subwords.items;
         subword < subwords.items + subwords.count; subword++) {
        adr_buffer_add(&out, subword->id == splitter->unknown
                                 ? ADR_STR("?")
                                 : adr_str_slice(adr_str_of(text), subword->start, subword->end));
        adr_buffer_byte(&out, '|');
    }
    return adr_buffer_str(&out);
}

static void subwords_map_back_to_the_text(void **state)
{
    assert_text(split("bert", "Gave  m\xc3\xa9 headaches,no x1", *state),
                "Gave|m\xc3\xa9|head|ache|s|,|no|?|");
    assert_text(split("roberta", " gave  me heads's no", *state), " gave| | me| head|s|?|s| no|");
    assert_text(split("roberta", "me \xc3\xa9", *state), "m|e| |?|?|");
}

static void plain_norm(double *row, struct adr_norm norm)
{
    double mean = 0, variance = 1e-5;

    for (size_t i = 0; i < WIDTH; i++)
        mean += row[i] / WIDTH;
    for (size_t i = 0; i < WIDTH; i++)
        variance += pow(row[i] - mean, 2) / WIDTH;
    for (size_t i = 0; i < WIDTH; i++)
        row[i] = (row[i] - mean) / sqrt(variance) * norm.gain[i] + norm.bias[i];
}

static float mapped_float(const void *floats, size_t at)
{
    float value;

    memcpy(&value, (const char *)floats + at * sizeof value, sizeof value);
    return value;
}

/* Adds to OUT. */
static void plain_product(const struct adr_base_block *block, enum adr_product product, size_t part,
                          const double *in, double *out)
{
    size_t inputs = product == ADR_CONTRACT ? TINY_INNER : WIDTH;

    for (size_t o = 0; o < (product == ADR_EXPAND ? TINY_INNER : WIDTH); o++) {
        out[o] += block->biases[product][part][o];
        for (size_t i = 0; i < inputs; i++)
            out[o] += in[i] * mapped_float(block->weights[product][part], o * inputs + i);
    }
}

static void plain_block(const struct adr_base_block *block, double states[LENGTH][WIDTH])
{
    enum { HEAD = WIDTH / TINY_HEADS };
    double qkv[LENGTH][3][WIDTH] = {0};

    for (size_t t = 0; t < LENGTH; t++)
        for (size_t part = 0; part < 3; part++)
            plain_product(block, ADR_QKV, part, states[t], qkv[t][part]);
    for (size_t t = 0; t < LENGTH; t++) {
        double mixed[WIDTH], inner[TINY_INNER] = {0};

        for (size_t i = 0; i < WIDTH; i++) {
            double total = 0, sum = 0;

            for (size_t other = 0; other < LENGTH; other++) {
                double score = 0;

                for (size_t k = i - i % HEAD; k < i - i % HEAD + HEAD; k++)
                    score += qkv[t][0][k] * qkv[other][1][k] / sqrt(HEAD);
                total += exp(score);
                sum += exp(score) * qkv[other][2][i];
            }
            mixed[i] = sum / total;
        }
        plain_product(block, ADR_MIX, 0, mixed, states[t]);
        plain_norm(states[t], block->norms[0]);
        plain_product(block, ADR_EXPAND, 0, states[t], inner);
        for (size_t i = 0; i < TINY_INNER; i++)
            inner[i] *= (1 + erf(inner[i] / sqrt(2))) / 2;
        plain_product(block, ADR_CONTRACT, 0, inner, states[t]);
        plain_norm(states[t], block->norms[1]);
    }
}

static struct adr_matrix run(const struct adr_base *base, const struct adr_adapter *adapter,
                             const struct adr_kernel *kernel, bool is_tuning,
                             struct adr_arena *arena)
{
    struct adr_transformer transformer =
        adr_transformer_make(base, adapter, kernel, is_tuning, arena);

    return adr_transformer_run(&transformer, pieces_of(base, arena), NULL, arena);
}

static void the_forward_pass_matches_a_plain_one(void **state)
{
    const struct adr_base *base = tiny("roberta", *state);
    struct adr_adapter none = adapter_of(base, 0, *state);
    struct adr_matrix ours = run(base, &none, adr_kernel_find("float"), false, *state);
    struct adr_pieces pieces = pieces_of(base, *state);
    double states[LENGTH][WIDTH];

    assert_int_equal(base->max_length, TINY_POSITIONS - 2);
    for (size_t t = 0; t < LENGTH; t++) {
        for (size_t i = 0; i < WIDTH; i++)
            states[t][i] = mapped_float(base->words, (size_t)pieces.ids[t] * WIDTH + i) +
                           base->positions[t * WIDTH + i] + base->segment[i];
        plain_norm(states[t], base->norm);
    }
    for (size_t block = 0; block < TINY_DEPTH; block++)
        plain_block(&base->blocks[block], states);
    for (size_t t = 0; t < LENGTH; t++)
        for (size_t i = 0; i < WIDTH; i++)
            assert_near(adr_row(ours, t)[i], states[t][i], 2e-4);
}

static void merging_and_int8_keep_the_states(void **state)
{
    static const char *const KERNELS[] = {"float", "avx2", "vnni"};
    const struct adr_base *base = tiny("bert", *state);
    struct adr_adapter adapter = adapter_of(base, 0.3, *state);
    struct adr_matrix apart = run(base, &adapter, adr_kernel_find("float"), true, *state);

    adr_transformer_calibrate(base, &adapter, pieces_of(base, *state));
    for (size_t k = 0; k < ADR_COUNT(KERNELS); k++) {
        if (!adr_kernel_find(KERNELS[k]))
            continue;
        struct adr_matrix merged = run(base, &adapter, adr_kernel_find(KERNELS[k]), false, *state);

        for (size_t i = 0; i < apart.rows * WIDTH; i++)
            assert_near(merged.data[i], apart.data[i], k ? 0.1 : 1e-4);
    }
}

static const uint32_t TERMS[] = {0, 1, 0, 1, 1};

static double loss_of(const struct adr_transformer *transformer, struct adr_pieces pieces,
                      struct adr_tape *tape, struct adr_matrix *states, struct adr_arena *arena)
{
    struct adr_matrix sums =
        adr_pool(*states = adr_transformer_run(transformer, pieces, tape, arena), pieces, arena);
    double loss = 0;

    for (size_t a = 0; a < sums.rows; a++)
        adr_normalise(adr_row(sums, a), WIDTH);
    for (size_t a = 0; a < sums.rows; a++) {
        double all = 0, right = 0;

        for (size_t b = 0; b < sums.rows; b++) {
            double cosine = 0;

            for (size_t i = 0; i < WIDTH; i++)
                cosine += (double)adr_row(sums, a)[i] * adr_row(sums, b)[i];
            all += (a != b) * exp(ADR_SHARPNESS * cosine);
            right += (a != b && TERMS[a] == TERMS[b]) * exp(ADR_SHARPNESS * cosine);
        }
        loss -= log(right / all);
    }
    return loss;
}

static void every_gradient_matches_finite_differences(void **state)
{
    const struct adr_base *base = tiny("bert", *state);
    struct adr_adapter adapter = adapter_of(base, 0.3, *state),
                       gradients = adapter_of(base, 0, *state);
    struct adr_transformer transformer =
        adr_transformer_make(base, &adapter, adr_kernel_find("float"), true, *state);
    struct adr_pieces pieces = pieces_of(base, *state);
    struct adr_tape tape = {.dropout = 0.2F, .seed = 5};
    struct adr_arena scratch = {0};
    struct adr_matrix states;
    size_t large = 0;

    adr_pieces_add_phrase(&pieces, base, ADR_STR("my headache"), *state);
    adr_pieces_add_phrase(&pieces, base, ADR_STR("no"), *state);
    adr_pieces_add_phrase(&pieces, base, ADR_STR("gave me"), *state);
    loss_of(&transformer, pieces, &tape, &states, *state);
    adr_unpool(adr_contrast(adr_pool(states, pieces, *state), TERMS, *state), pieces, states);
    adr_transformer_backward(&transformer, pieces, &tape, states, &gradients);
    for (size_t i = 0; i < adapter.count; i++) {
        const float step = 0.004F, weight = adapter.all[i];

        adapter.all[i] = weight + step;
        double above = loss_of(&transformer, pieces, &tape, &states, &scratch);
        adapter.all[i] = weight - step;
        double gradient =
            (above - loss_of(&transformer, pieces, &tape, &states, &scratch)) / (2 * step);
        adapter.all[i] = weight;
        assert_near(gradients.all[i], gradient, 0.003 + 0.01 * fabs(gradient));
        large += fabs(gradient) > 0.03;
        adr_arena_reset(&scratch);
    }
    adr_arena_release(&scratch);
    assert_true(large > adapter.count / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(subwords_map_back_to_the_text),
        TEST(the_forward_pass_matches_a_plain_one),
        TEST(merging_and_int8_keep_the_states),
        TEST(every_gradient_matches_finite_differences),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
