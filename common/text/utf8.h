/* utf8.h - checking and counting UTF-8. */
#ifndef ADR_TEXT_UTF8_H
#define ADR_TEXT_UTF8_H
#include "base/str.h"

#define ADR_BOM ADR_STR("\xef\xbb\xbf")

static inline bool adr_utf8_continues(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

bool adr_utf8_valid(struct adr_str text);
size_t adr_utf8_length(struct adr_str text); /* In code points. */

#endif
