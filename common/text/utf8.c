#include "text/utf8.h"

#include <stdint.h>
#include <utf8proc.h>

bool adr_utf8_valid(struct adr_str text)
{
    while (text.size) {
        uint64_t block;
        utf8proc_ssize_t size = 1;
        utf8proc_int32_t code;

        if (text.size >= sizeof block &&
            !(*(uint64_t *)memcpy(&block, text.data, sizeof block) & UINT64_C(0x8080808080808080)))
            size = sizeof block;
        else if ((unsigned char)text.data[0] >= 0x80)
            size = utf8proc_iterate((const uint8_t *)text.data, (utf8proc_ssize_t)text.size, &code);
        if (size < 0)
            return false;
        text = adr_str_from(text, (size_t)size);
    }
    return true;
}

size_t adr_utf8_length(struct adr_str text)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    size_t length = 0, i = 0;

    for (uint64_t block; i + sizeof block <= text.size; i += sizeof block) {
        memcpy(&block, text.data + i, sizeof block);
        length += ((~block >> 7 | block >> 6) & ones) * ones >> 56;
    }
    for (; i < text.size; i++)
        length += !adr_utf8_continues(text.data[i]);
    return length;
}
