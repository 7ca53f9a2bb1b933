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

/* The sums of the two vectors of columns from COLUMN on. ROWS is a constant at each call. */
AVX2 INLINE void avx2_rows(struct adr_tile tile, size_t rows, size_t column,
                           int32_t sums[][ADR_TILE_COLUMNS])
{
    enum { VECTORS = 2 };
    const __m256i ones = _mm256_set1_epi16(1),
                  *weights = (const __m256i *)(tile.weights + column * ADR_TILE_STEP);
    __m256i totals[ADR_TILE_ROWS * VECTORS];

#pragma GCC unroll 12
    for (size_t i = 0; i < rows * VECTORS; i++)
        totals[i] = _mm256_setzero_si256();
    for (size_t at = 0; at < tile.depth; at += ADR_TILE_STEP, weights += ADR_TILE_COLUMNS / 8) {
#pragma GCC unroll 12
        for (size_t i = 0; i < rows * VECTORS; i++) {
            __m256i input =
                        _mm256_set1_epi32(four_bytes(tile.inputs + i / VECTORS * tile.depth + at)),
                    pairs;

            /* With intrinsics GCC keeps the weights in registers, and spills the sums. */
            __asm__("vpmaddubsw %3, %2, %1\n\tvpmaddwd %4, %1, %1\n\tvpaddd %1, %0, %0"
                    : "+x"(totals[i]), "=&x"(pairs)
                    : "x"(input), "m"(weights[i % VECTORS]), "x"(ones));
        }
    }
#pragma GCC unroll 12
    for (size_t i = 0; i < rows * VECTORS; i++)
        _mm256_storeu_si256((__m256i *)&sums[i / VECTORS][column] + i % VECTORS, totals[i]);
}

AVX2 static void multiply_avx2(struct adr_tile tile, int32_t sums[ADR_TILE_ROWS][ADR_TILE_COLUMNS])
{
    for (size_t column = 0; column < ADR_TILE_COLUMNS; column += 16)
#pragma GCC unroll 8
        for (size_t rows = 1; rows <= ADR_TILE_ROWS; rows++)
            if (tile.rows == rows)
                avx2_rows(tile, rows, column, sums);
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
