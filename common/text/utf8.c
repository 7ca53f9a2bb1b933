#include "text/utf8.h"

#include <stdint.h>
#include <utf8proc.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

static inline size_t count_ascii(struct adr_str text)
{
    size_t at = 0;

#ifdef __SSE2__
    for (; text.size >= 16 && at < text.size; at += 16) {
        at = ADR_MIN(at, text.size - 16); /* The last block overlaps the one before it. */
        int wide = _mm_movemask_epi8(_mm_loadu_si128((const __m128i *)(text.data + at)));

        if (wide)
            return at + (size_t)__builtin_ctz((unsigned)wide);
    }
#endif
    while (at < text.size && (unsigned char)text.data[at] < 0x80)
        at++;
    return at;
}

bool adr_utf8_valid(struct adr_str text)
{
    for (size_t ascii; (ascii = count_ascii(text)) < text.size;) {
        utf8proc_int32_t code;

        text = adr_str_from(text, ascii);
        utf8proc_ssize_t size =
            utf8proc_iterate((const uint8_t *)text.data, (utf8proc_ssize_t)text.size, &code);

        if (size < 0)
            return false;
        text = adr_str_from(text, (size_t)size);
    }
    return true;
}

size_t adr_utf8_length(struct adr_str text)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    size_t length = count_ascii(text), i = length;

    for (uint64_t block; i + sizeof block <= text.size; i += sizeof block) {
        memcpy(&block, text.data + i, sizeof block);
        length += ((~block >> 7 | block >> 6) & ones) * ones >> 56;
    }
    for (; i < text.size; i++)
        length += !adr_utf8_continues(text.data[i]);
    return length;
}
