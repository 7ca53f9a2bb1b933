#include "math/kernels.h"

#include "base/str.h"
#include "math/simd.h"

#ifdef __x86_64__
#include <immintrin.h>

#define INLINE ADR_UNSANITISED static inline __attribute__((always_inline))
#define VNNI ADR_UNSANITISED __attribute__((target("avx512f,avx512vnni")))
#define AVX2 ADR_UNSANITISED __attribute__((target("avx2")))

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

enum { AVX2_ROWS = 3, AVX2_VECTORS = 2 }; /* Their sums in both widths take twelve registers. */

/* Adds one step's products to the 16-bit sums, or with IS_FIRST starts them. */
AVX2 INLINE void avx2_step(const int8_t *inputs, size_t rows, size_t depth, const __m256i *weights,
                           bool is_first, __m256i narrow[])
{
#pragma GCC unroll 6
    for (size_t i = 0; i < rows * AVX2_VECTORS; i++) {
        __m256i pairs =
            _mm256_maddubs_epi16(_mm256_set1_epi32(four_bytes(inputs + i / AVX2_VECTORS * depth)),
                                 weights[i % AVX2_VECTORS]);

        narrow[i] = is_first ? pairs : _mm256_add_epi16(narrow[i], pairs);
        __asm__ volatile("" : "+x"(narrow[i])); /* Or GCC reorders the sums, and spills them. */
    }
}

/* Widening takes a multiplier, so it is done once for a whole group. ROWS is a constant. */
AVX2 INLINE void avx2_rows(struct adr_tile tile, size_t rows, size_t column,
                           int32_t sums[][ADR_TILE_COLUMNS])
{
    static const int16_t ONES[16] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    __m256i narrow[AVX2_ROWS * AVX2_VECTORS], totals[AVX2_ROWS * AVX2_VECTORS] = {0};

    for (size_t group = 0; group < tile.depth; group += ADR_TILE_GROUP) {
#pragma GCC unroll 4
        for (size_t at = 0; at < ADR_TILE_GROUP; at += ADR_TILE_STEP)
            avx2_step(tile.inputs + group + at, rows, tile.depth,
                      (const __m256i *)(tile.weights + (group + at) * ADR_TILE_COLUMNS +
                                        column * ADR_TILE_STEP),
                      at == 0, narrow);
#pragma GCC unroll 6
        for (size_t i = 0; i < rows * AVX2_VECTORS; i++)
            __asm__("vpmaddwd %2, %1, %1\n\tvpaddd %1, %0, %0"
                    : "+x"(totals[i]), "+x"(narrow[i])
                    : "m"(ONES));
    }
#pragma GCC unroll 6
    for (size_t i = 0; i < rows * AVX2_VECTORS; i++)
        _mm256_storeu_si256((__m256i *)&sums[i / AVX2_VECTORS][column] + i % AVX2_VECTORS,
                            totals[i]);
}

AVX2 static void multiply_avx2(struct adr_tile tile, int32_t sums[ADR_TILE_ROWS][ADR_TILE_COLUMNS])
{
    for (size_t column = 0; column < ADR_TILE_COLUMNS; column += 8 * AVX2_VECTORS) {
        for (size_t first = 0; first < tile.rows; first += AVX2_ROWS) {
            struct adr_tile part = {tile.inputs + first * tile.depth, tile.weights,
                                    ADR_MIN(AVX2_ROWS, tile.rows - first), tile.depth};
#pragma GCC unroll 3
            for (size_t rows = 1; rows <= AVX2_ROWS; rows++)
                if (part.rows == rows)
                    avx2_rows(part, rows, column, sums + first);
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
        {"vnni", has_vnni, multiply_vnni},
        {"avx2", has_avx2, multiply_avx2},
#endif
        {"float", NULL, NULL},
    };

    for (const struct adr_kernel *kernel = KERNELS; kernel < KERNELS + ADR_COUNT(KERNELS); kernel++)
        if ((!strcmp(name, "auto") || !strcmp(name, kernel->name)) &&
            (!kernel->is_supported || kernel->is_supported()))
            return kernel;
    return NULL;
}
