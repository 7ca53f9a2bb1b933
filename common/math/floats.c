#include "math/floats.h"

#include "base/str.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <stdalign.h>

#define AVX512 __attribute__((target("avx512f")))
#define INLINE static inline __attribute__((always_inline))

enum {
    LANES = 16,
    VECTORS = 4,               /* Across a tile. */
    COLUMNS = VECTORS * LANES, /* Of a tile. */
    ROWS = 6,                  /* Of a wide tile. One of a single vector has twice as many. */
    DEPTH = 128,               /* A panel of B, DEPTH x COLUMNS, stays in the first cache. */
    BAND = 32 * ROWS           /* So many rows of A and OUT stay in the second. */
};

/* OUT = A B + KEEP * OUT, for at most COLUMNS columns. B's and OUT's rows are contiguous. */
struct panel {
    struct adr_matrix a, b, out;
    float keep;
};

/* ROWS and VECTORS are constants at each call, so that the sums stay in registers. */
AVX512 INLINE void tile(const struct panel *panel, size_t first, size_t rows, size_t vectors)
{
    const float *a = adr_row(panel->a, first), *b = panel->b.data;
    const ptrdiff_t a_down = panel->a.row_step, a_across = panel->a.column_step;
    const __mmask16 last = (__mmask16)(0xffff >> (vectors * LANES - panel->b.columns));
    __m512 sums[ROWS * VECTORS];

#pragma GCC unroll 24
    for (size_t i = 0; i < rows * vectors; i++)
        sums[i] = _mm512_setzero_ps();
    for (size_t k = panel->b.rows; k > 0; k--, a += a_across, b += panel->b.row_step) {
        __m512 weights[VECTORS];

#pragma GCC unroll 4
        for (size_t v = 0; v < vectors; v++)
            weights[v] = _mm512_maskz_loadu_ps(v + 1 < vectors ? 0xffff : last, b + v * LANES);
#pragma GCC unroll 24
        for (size_t i = 0; i < rows * vectors; i++)
            sums[i] = _mm512_fmadd_ps(_mm512_set1_ps(a[(ptrdiff_t)(i / vectors) * a_down]),
                                      weights[i % vectors], sums[i]);
    }
#pragma GCC unroll 24
    for (size_t i = 0; i < rows * vectors; i++) {
        float *out = adr_row(panel->out, first + i / vectors) + i % vectors * LANES;
        __mmask16 mask = i % vectors + 1 < vectors ? 0xffff : last;

        if (panel->keep != 0)
            sums[i] = _mm512_fmadd_ps(_mm512_set1_ps(panel->keep), _mm512_maskz_loadu_ps(mask, out),
                                      sums[i]);
        _mm512_mask_storeu_ps(out, mask, sums[i]);
    }
}

AVX512 INLINE void tiles(const struct panel *panel, size_t vectors)
{
    size_t row = 0, count = panel->a.rows;

    for (; vectors == 1 && row + 2 * ROWS <= count; row += 2 * ROWS)
        tile(panel, row, 2 * ROWS, 1);
    for (; row + ROWS <= count; row += ROWS)
        tile(panel, row, ROWS, vectors);
    for (; row + 4 <= count; row += 4)
        tile(panel, row, 4, vectors);
    for (; row + 2 <= count; row += 2)
        tile(panel, row, 2, vectors);
    if (row < count)
        tile(panel, row, 1, vectors);
}

AVX512 static void multiply_panel(struct panel panel)
{
#pragma GCC unroll 4
    for (size_t vectors = 1; vectors <= VECTORS; vectors++)
        if ((panel.b.columns + LANES - 1) / LANES == vectors)
            tiles(&panel, vectors);
}

/* Swaps the rows and columns of a square, by interleaving ever larger pieces. */
AVX512 INLINE void transpose(__m512 square[LANES])
{
    __m512 other[LANES];

#pragma GCC unroll 8
    for (size_t i = 0; i < LANES; i += 2) {
        other[i] = _mm512_unpacklo_ps(square[i], square[i + 1]);
        other[i + 1] = _mm512_unpackhi_ps(square[i], square[i + 1]);
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < LANES / 2; i++) {
        size_t from = i / 2 * 4 + i % 2;

        square[2 * i] = _mm512_shuffle_ps(other[from], other[from + 2], 0x44);
        square[2 * i + 1] = _mm512_shuffle_ps(other[from], other[from + 2], 0xee);
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < LANES / 2; i++) {
        size_t from = i / 4 * 8 + i % 4;

        other[from] = _mm512_shuffle_f32x4(square[from], square[from + 4], 0x88);
        other[from + 4] = _mm512_shuffle_f32x4(square[from], square[from + 4], 0xdd);
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < LANES / 2; i++) {
        square[i] = _mm512_shuffle_f32x4(other[i], other[i + 8], 0x88);
        square[i + 8] = _mm512_shuffle_f32x4(other[i], other[i + 8], 0xdd);
    }
}

AVX512 INLINE __m512 load_first(const float *from, size_t count)
{
    return _mm512_maskz_loadu_ps((__mmask16)(0xffff >> (LANES - ADR_MIN(LANES, count))), from);
}

/* Copies a panel of B to PACKED, where its rows are contiguous and share no cache set. PACKED has
 * room for a multiple of LANES rows. */
AVX512 static struct adr_matrix pack(struct adr_matrix b, float *packed)
{
    size_t step = (b.columns + LANES - 1) / LANES * LANES;

    for (size_t row = 0; b.column_step == 1 && row < b.rows; row++)
        for (size_t column = 0; column < b.columns; column += LANES)
            _mm512_store_ps(packed + row * step + column,
                            load_first(adr_row(b, row) + column, b.columns - column));
    for (size_t column = 0; b.column_step != 1 && column < b.columns; column += LANES) {
        for (size_t row = 0; row < b.rows; row += LANES) {
            __m512 square[LANES];

#pragma GCC unroll 16
            for (size_t i = 0; i < LANES; i++)
                square[i] =
                    load_first(adr_row(adr_transposed(b), ADR_MIN(column + i, b.columns - 1)) + row,
                               b.rows - row);
            transpose(square);
#pragma GCC unroll 16
            for (size_t i = 0; i < LANES; i++)
                _mm512_store_ps(packed + (row + i) * step + column, square[i]);
        }
    }
    return (struct adr_matrix){packed, b.rows, b.columns, (ptrdiff_t)step, 1};
}

struct blocking {
    size_t band, depth;
    bool packs;
};

/* An adapter's products have one large matrix, which they use too little to gain from the cache.
 * It is then gone through along its rows, so that the processor can fetch ahead. */
static struct blocking blocking_for(struct adr_matrix a, struct adr_matrix b)
{
    if (b.columns <= LANES)
        return (struct blocking){4 * BAND, VECTORS * DEPTH, true};
    if (b.column_step == 1 && b.rows <= LANES)
        return (struct blocking){ROWS, LANES, false};
    if (b.column_step == 1 && a.rows <= LANES)
        return (struct blocking){LANES, a.column_step == 1 ? DEPTH : LANES, false};
    return (struct blocking){BAND, DEPTH, true};
}

bool adr_multiply_avx512(struct adr_matrix a, struct adr_matrix b, float keep,
                         struct adr_matrix out)
{
    alignas(64) float packed[DEPTH * COLUMNS];
    struct blocking blocking = blocking_for(a, b);

    if (!__builtin_cpu_supports("avx512f") || out.column_step != 1 || !b.rows ||
        (b.row_step != 1 && b.column_step != 1))
        return false;
    for (size_t row = 0; row < a.rows; row += blocking.band) {
        size_t rows = ADR_MIN(blocking.band, a.rows - row);

        for (size_t k = 0; k < b.rows; k += blocking.depth) {
            size_t depth = ADR_MIN(blocking.depth, b.rows - k);

            for (size_t column = 0; column < b.columns; column += COLUMNS) {
                size_t width = ADR_MIN(COLUMNS, b.columns - column);
                struct adr_matrix part = adr_columns(adr_rows(b, k, depth), column, width);

                multiply_panel((struct panel){adr_columns(adr_rows(a, row, rows), k, depth),
                                              blocking.packs ? pack(part, packed) : part,
                                              adr_columns(adr_rows(out, row, rows), column, width),
                                              k ? 1 : keep});
            }
        }
    }
    return true;
}
#else
bool adr_multiply_avx512(struct adr_matrix a, struct adr_matrix b, float keep,
                         struct adr_matrix out)
{
    (void)a, (void)b, (void)keep, (void)out;
    return false;
}
#endif
