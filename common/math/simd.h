/* simd.h - arithmetic on whole arrays that the compiler can vectorise. Every processor gets the
 * same results, since none of it depends on the width of a vector. */
#ifndef ADR_MATH_SIMD_H
#define ADR_MATH_SIMD_H
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Compiles a function once for each width, and picks one at run time. The picking comes before
 * ThreadSanitizer has started, and would crash under it. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define ADR_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define ADR_VECTORISED
#endif

/* For the few innermost loops that would make the tests many times slower under a sanitizer. */
#define ADR_UNSANITISED __attribute__((no_sanitize("address", "undefined", "thread")))

enum { ADR_LANES = 16 };

static inline float adr_clamp(float x, float low, float high)
{
    x = x < low ? low : x;
    return x > high ? high : x;
}

/* The [9/8] Pade approximant, which is within 1e-5 everywhere. */
static inline float adr_tanh(float x)
{
    x = adr_clamp(x, -6.3F, 6.3F);
    float s = x * x;
    return x * (34459425.0F + s * (4729725 + s * (135135 + s * (990 + s)))) /
           (34459425.0F + s * (16216200 + s * (945945 + s * (13860 + s * 45))));
}

/* To the nearest, for a size below 2^22: adding 1.5 * 2^23 leaves it in the low bits. */
static inline int32_t adr_round(float x)
{
    int32_t bits;

    x += 0x1.8p23F;
    memcpy(&bits, &x, sizeof bits);
    return bits - 0x4b400000;
}

/* For X of 0 or less, within 3e-7 of the result. */
static inline float adr_exp(float x)
{
    int32_t power = adr_round((x = adr_clamp(x, -80, 0)) * 1.44269504F), bits = (power + 127) << 23;
    float rest = x - (float)power * 0.693359375F + (float)power * 2.12194440e-4F, scale;

    memcpy(&scale, &bits, sizeof scale);
    return scale *
           (1 + rest * (1 + rest * (1.0F / 2 +
                                    rest * (1.0F / 6 +
                                            rest * (1.0F / 24 +
                                                    rest * (1.0F / 120 + rest * (1.0F / 720)))))));
}

static inline float adr_sum_lanes(float lanes[ADR_LANES])
{
    for (size_t i = 0; i < 8; i++)
        lanes[i] += lanes[i + 8];
    for (size_t i = 0; i < 4; i++)
        lanes[i] += lanes[i + 4];
    return (lanes[0] + lanes[2]) + (lanes[1] + lanes[3]);
}

static inline float adr_dot(const float *a, const float *b, size_t size)
{
    float lanes[ADR_LANES] = {0}, rest = 0;
    size_t i = 0;

    for (; i + ADR_LANES <= size; i += ADR_LANES)
        for (size_t lane = 0; lane < ADR_LANES; lane++)
            lanes[lane] += a[i + lane] * b[i + lane];
    for (; i < size; i++)
        rest += a[i] * b[i];
    return adr_sum_lanes(lanes) + rest;
}

static inline float adr_sum(const float *values, size_t size)
{
    float lanes[ADR_LANES] = {0}, rest = 0;
    size_t i = 0;

    for (; i + ADR_LANES <= size; i += ADR_LANES)
        for (size_t lane = 0; lane < ADR_LANES; lane++)
            lanes[lane] += values[i + lane];
    for (; i < size; i++)
        rest += values[i];
    return adr_sum_lanes(lanes) + rest;
}

/* SUM += FACTOR * PART. */
static inline void adr_add_scaled(float *restrict sum, const float *restrict part, float factor,
                                  size_t size)
{
    for (size_t i = 0; i < size; i++)
        sum[i] += factor * part[i];
}

#endif
