/* scan.h - finding the first of a few bytes, 16 bytes at a time. */
#ifndef ADR_TEXT_SCAN_H
#define ADR_TEXT_SCAN_H
#include "base/str.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* The number of bytes before the first of STOPS, like strcspn. */
static inline __attribute__((always_inline)) size_t adr_span_without(struct adr_str text,
                                                                     const char *stops)
{
    size_t at = 0;

#ifdef __SSE2__
    for (size_t count = strlen(stops); at + 16 <= text.size; at += 16) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)(text.data + at)),
                found = _mm_setzero_si128();

#pragma GCC unroll 16
        for (size_t i = 0; i < count; i++)
            found = _mm_or_si128(found, _mm_cmpeq_epi8(bytes, _mm_set1_epi8(stops[i])));
        if (_mm_movemask_epi8(found))
            return at + (size_t)__builtin_ctz((unsigned)_mm_movemask_epi8(found));
    }
#endif
    while (at < text.size && !adr_is_one_of(text.data[at], stops))
        at++;
    return at;
}

#endif
