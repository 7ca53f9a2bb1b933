#include "math/kernels.h"

#include "base/str.h"

#ifdef __x86_64__
#include <immintrin.h>

#define INLINE static inline __attribute__((always_inline))
#define VNNI __attribute__((target("avx512f,avx512vnni")))
#define AVX2 __attribute__((target("avx2")))

INLINE int32_t four_bytes(const int8_t *bytes)
{
    int32_t word;

    memcpy(&word, bytes, sizeof word);
    return word;
}

/* ROWS is a constant at each call, so that the sums stay in registers. */
VNNI INLINE void vnni_rows(struct adr_tile tile, size_t rows, int32_t sums[][ADR_TILE_COLUMNS])
{
    enum { VECTORS = ADR_TILE_COLUMNS / 16 };
    const __m512i *weights = (const __m512i *)tile.weights;
    __m512i totals[ADR_TILE_ROWS * VECTORS];
#pragma GCC unroll 8
    for (size_t row = 0; row < rows; row++)
#pragma GCC unroll 8
        for (size_t v = 0; v < VECTORS; v++)
            totals[row * VECTORS + v] = _mm512_setzero_si512();
    for (size_t at = 0; at < tile.depth; at += ADR_TILE_STEP, weights += VECTORS) {
#pragma GCC unroll 8
        for (size_t row = 0; row < rows; row++) {
            __m512i input = _mm512_set1_epi32(four_bytes(tile.inputs + row * tile.depth + at));

            /* GCC's intrinsic copies each sum to another register and back. */
#pragma GCC unroll 8
            for (size_t v = 0; v < VECTORS; v++)
                __asm__("vpdpbusd %2, %1, %0"
                        : "+v"(totals[row * VECTORS + v])
                        : "v"(input), "v"(weights[v]));
        }
    }
#pragma GCC unroll 8
    for (size_t row = 0; row < rows; row++)
#pragma GCC unroll 8
        for (size_t v = 0; v < VECTORS; v++)
            _mm512_storeu_si512(&sums[row][16 * v], totals[row * VECTORS + v]);
}

VNNI static void multiply_vnni(struct adr_tile tile, int32_t sums[ADR_TILE_ROWS][ADR_TILE_COLUMNS])
{
#pragma GCC unroll 8
    for (size_t rows = 1; rows <= ADR_TILE_ROWS; rows++)
        if (tile.rows == rows)
            vnni_rows(tile, rows, sums);
}

/* vpmaddubsw saturates at 16 bits, unless it is given the input's size and the weight takes the
 * input's sign. The weight is only inverted, since vpsignb needs a port that multiplies; a
 * negative input then comes out short by its size, and the row is owed that. */
enum { SLICE = 256 }; /* Of the depth: its weights stay in the first cache. */

struct split_row {
    int8_t sizes[SLICE], signs[SLICE];
    int32_t owed;
};

AVX2 INLINE void split(const int8_t *restrict inputs, size_t depth, struct split_row *restrict row)
{
    uint16_t owed = 0;

    for (size_t i = 0; i < depth; i++) {
        row->signs[i] = inputs[i] < 0 ? -1 : 0;
        row->sizes[i] = (int8_t)(inputs[i] < 0 ? -inputs[i] : inputs[i]);
        owed = (uint16_t)(owed + (uint8_t)(row->sizes[i] & row->signs[i]));
    }
    row->owed = owed;
}

/* Adds to the half of the sums that starts at COLUMN. COUNT is a constant at each call. */
AVX2 INLINE void avx2_rows(const struct split_row *rows, size_t count, const int8_t *weights,
                           size_t depth, size_t column, int32_t sums[][ADR_TILE_COLUMNS])
{
    enum { VECTORS = ADR_TILE_COLUMNS / 16 };
    const __m256i ones = _mm256_set1_epi16(1),
                  *from = (const __m256i *)(weights + column * ADR_TILE_STEP);
    __m256i totals[2 * VECTORS];
#pragma GCC unroll 8
    for (size_t i = 0; i < count * VECTORS; i++)
        totals[i] = _mm256_add_epi32(
            _mm256_set1_epi32(rows[i / VECTORS].owed),
            _mm256_loadu_si256((__m256i *)&sums[i / VECTORS][column] + i % VECTORS));
    for (size_t at = 0; at < depth; at += ADR_TILE_STEP, from += 2 * VECTORS) {
#pragma GCC unroll 8
        for (size_t i = 0; i < count * VECTORS; i++) {
            __m256i size = _mm256_set1_epi32(four_bytes(rows[i / VECTORS].sizes + at)),
                    sign = _mm256_set1_epi32(four_bytes(rows[i / VECTORS].signs + at));
            __m256i pairs = _mm256_maddubs_epi16(size, _mm256_xor_si256(from[i % VECTORS], sign));

            __asm__("vpaddd %1, %0, %0" : "+x"(totals[i]) : "x"(_mm256_madd_epi16(pairs, ones)));
        }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < count * VECTORS; i++)
        _mm256_storeu_si256((__m256i *)&sums[i / VECTORS][column] + i % VECTORS, totals[i]);
}

AVX2 static void multiply_avx2(struct adr_tile tile, int32_t sums[ADR_TILE_ROWS][ADR_TILE_COLUMNS])
{
    struct split_row rows[ADR_TILE_ROWS];

    memset(sums, 0, tile.rows * sizeof *sums);
    for (size_t at = 0; at < tile.depth; at += SLICE) {
        const int8_t *weights = tile.weights + at * ADR_TILE_COLUMNS;
        size_t depth = ADR_MIN(SLICE, tile.depth - at);

        for (size_t row = 0; row < tile.rows; row++)
            split(tile.inputs + row * tile.depth + at, depth, &rows[row]);
        for (size_t column = 0; column < ADR_TILE_COLUMNS; column += ADR_TILE_COLUMNS / 2) {
            size_t row = 0;

            for (; row + 2 <= tile.rows; row += 2)
                avx2_rows(rows + row, 2, weights, depth, column, sums + row);
            if (row < tile.rows)
                avx2_rows(rows + row, 1, weights, depth, column, sums + row);
        }
    }
}

static bool has_vnni(void)
{
    return __builtin_cpu_supports("avx512vnni");
}

static bool has_avx2(void)
{
    return __builtin_cpu_supports("avx2");
}
#endif

const struct adr_kernel *adr_kernel_find(const char *name)
{
    static const struct adr_kernel KERNELS[] = {
#ifdef __x86_64__
        {"vnni", has_vnni, multiply_vnni, 128}, /* vpdpbusd takes one side unsigned. */
        {"avx2", has_avx2, multiply_avx2, 0},
#endif
        {"float", NULL, NULL, 0},
    };

    for (const struct adr_kernel *kernel = KERNELS; kernel < KERNELS + ADR_COUNT(KERNELS); kernel++)
        if ((!strcmp(name, "auto") || !strcmp(name, kernel->name)) &&
            (!kernel->is_supported || kernel->is_supported()))
            return kernel;
    return NULL;
}
