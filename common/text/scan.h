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
    for (size_t count = strlen(stops); text.size >= 16 && at < text.size; at += 16) {
        at = ADR_MIN(at, text.size - 16); /* The last block overlaps the one before it. */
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

/* Like memmem, which is slow to start, for a short PART that is not empty. */
static inline const char *adr_find_text(struct adr_str text, struct adr_str part)
{
    size_t at = 0;

#ifdef __SSE2__
    for (; at + part.size + 15 <= text.size; at += 16) {
        const char *first = text.data + at, *last = first + part.size - 1;
        __m128i ends = _mm_and_si128(
            _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)first), _mm_set1_epi8(part.data[0])),
            _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)last),
                           _mm_set1_epi8(part.data[part.size - 1])));

        for (unsigned found = (unsigned)_mm_movemask_epi8(ends); found; found &= found - 1)
            if (!memcmp(first + __builtin_ctz(found), part.data, part.size))
                return first + __builtin_ctz(found);
    }
#endif
    for (; at + part.size <= text.size; at++)
        if (text.data[at] == part.data[0] && !memcmp(text.data + at, part.data, part.size))
            return text.data + at;
    return NULL;
}

#endif
