/* Each matrix product against plain sums. */
#include "unit.h"

#include "math/layer.h"
#include "math/parameters.h"

static struct adr_matrix random_matrix(size_t rows, size_t columns, uint64_t *random,
                                       struct adr_arena *arena)
{
    struct adr_matrix matrix = adr_new_rows(rows, columns, arena);

    adr_fill_uniform(matrix, 1, random);
    return matrix;
}

static void each_kernel_gives_the_plain_sums(void **state)
{
    enum { DEPTH = 35 * ADR_TILE_GROUP, MOST = 2 * 128 / ADR_TILE_GROUP };
    static const char *const KERNELS[] = {"avx2", "vnni"};
    int8_t *weights = adr_arena_aligned(*state, DEPTH, ADR_TILE_COLUMNS),
           inputs[ADR_TILE_ROWS * DEPTH];
    int32_t sums[ADR_TILE_ROWS][ADR_TILE_COLUMNS];
    const struct adr_kernel *kernel;
    uint64_t random = 5;

    for (size_t i = 0; i < DEPTH * ADR_TILE_COLUMNS; i++) /* Some sums are at each limit. */
        weights[i] = (int8_t)(i % 16 < 2   ? MOST
                              : i % 16 < 4 ? -MOST
                                           : (int)(adr_random(&random) % (2 * MOST + 1)) - MOST);
    for (size_t k = 0; k < ADR_COUNT(KERNELS) && (kernel = adr_kernel_find(KERNELS[k])); k++) {
        for (size_t i = 0; i < ADR_COUNT(inputs); i++)
            inputs[i] = (int8_t)(i < DEPTH ? UINT8_MAX : adr_random(&random));
        for (size_t rows = 1; rows <= ADR_TILE_ROWS; rows++) {
            kernel->multiply((struct adr_tile){inputs, weights, rows, DEPTH}, sums);
            for (size_t cell = 0; cell < rows * ADR_TILE_COLUMNS; cell++) {
                size_t row = cell / ADR_TILE_COLUMNS, column = cell % ADR_TILE_COLUMNS;
                int32_t sum = 0;

                for (size_t i = 0; i < DEPTH; i++)
                    sum += (uint8_t)inputs[row * DEPTH + i] *
                           weights[(i / ADR_TILE_STEP * ADR_TILE_COLUMNS + column) * ADR_TILE_STEP +
                                   i % ADR_TILE_STEP];
                assert_int_equal(sums[row][column], sum);
            }
        }
    }
}

static void int8_kernels_agree_exactly_even_at_the_extremes(void **state)
{
    enum { ROWS = 13, DEPTH = 131, COLUMNS = 70 };
    static const char *const KERNELS[] = {"float", "avx2", "vnni"};
    const double ROUNDING = 0.035; /* Equal weights become 15.5 steps each, and round alike. */
    uint64_t random = 3;
    float *in = random_matrix(ROWS, DEPTH, &random, *state).data,
          *weights = random_matrix(DEPTH, COLUMNS, &random, *state).data;
    float out[ADR_COUNT(KERNELS)][ROWS * COLUMNS];
    struct adr_arena scratch = {0};

    for (size_t i = 0; i < DEPTH; i++) { /* These would saturate 16-bit sums. */
        in[i] = weights[i * COLUMNS] = 1;
        in[DEPTH + i] = weights[i * COLUMNS + 1] = -1;
        in[2 * DEPTH + i] = 0;
    }
    for (size_t k = 0; k < ADR_COUNT(KERNELS) && adr_kernel_find(KERNELS[k]); k++) {
        struct adr_layer layer = adr_layer_make(adr_kernel_find(KERNELS[k]),
                                                adr_matrix_of(weights, DEPTH, COLUMNS), *state);

        adr_layer_apply(&layer, in, ROWS, out[k], &scratch);
        assert_near(out[k][COLUMNS], -DEPTH, ROUNDING * DEPTH);
        for (size_t i = 0; i < ROWS * COLUMNS; i++)
            assert_near(out[k][i], out[0][i], 0.3 + ROUNDING * fabsf(out[0][i]));
        if (k == 2)
            assert_memory_equal(out[1], out[2], sizeof out[1]);
    }
    adr_arena_release(&scratch);
}

static double cell_of(struct adr_matrix matrix, size_t row, size_t column)
{
    return adr_row(matrix, row)[(ptrdiff_t)column * matrix.column_step];
}

/* The shapes reach each size of tile and each way of blocking. */
static void float_products_of_any_shape_and_layout_match_plain_sums(void **state)
{
    static const size_t SHAPES[][3] = {{1, 9, 70},   {13, 600, 16},  {25, 16, 131},
                                       {16, 45, 90}, {197, 131, 67}, {7, 3, 5}};
    uint64_t random = 1;

    for (size_t trial = 0; trial < 4 * ADR_COUNT(SHAPES); trial++) {
        size_t rows = SHAPES[trial / 4][0], depth = SHAPES[trial / 4][1],
               columns = SHAPES[trial / 4][2];
        struct adr_matrix a = trial & 1
                                  ? adr_transposed(random_matrix(depth, rows, &random, *state))
                                  : random_matrix(rows, depth, &random, *state),
                          b = trial & 2
                                  ? adr_transposed(random_matrix(columns, depth, &random, *state))
                                  : random_matrix(depth, columns, &random, *state),
                          out = adr_new_rows(rows, columns, *state);

        for (size_t i = 0; i < rows * columns; i++)
            out.data[i] = 3;
        adr_multiply(a, b, 0.5F, out);
        for (size_t i = 0; i < rows * columns; i++) {
            double sum = 1.5;

            for (size_t k = 0; k < depth; k++)
                sum += cell_of(a, i / columns, k) * cell_of(b, k, i % columns);
            assert_near(out.data[i], sum, 1e-4);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_kernel_gives_the_plain_sums),
        TEST(int8_kernels_agree_exactly_even_at_the_extremes),
        TEST(float_products_of_any_shape_and_layout_match_plain_sums),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
