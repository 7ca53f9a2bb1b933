#include "tagging/plain_words.h"

enum { LONGEST_WORD = 32 }; /* Bytes. */

void adr_add_plain_word(struct adr_buffer *text, const struct adr_post *post, size_t at)
{
    const struct adr_str curly_apostrophe = ADR_STR("\xe2\x80\x99"); /* Phones type these. */
    const struct adr_word *word = &post->words.items[at];
    struct adr_str written = adr_post_span_of_words(post, at, at + 1).text;

    if (word->kind == ADR_HANDLE || word->kind == ADR_LINK)
        written = word->kind == ADR_HANDLE ? ADR_STR("@") : ADR_STR("http");
    else if (word->stretched || word->kind == ADR_HASHTAG)
        written = word->text;
    size_t size = ADR_MIN(written.size, LONGEST_WORD);

    while (size < written.size && ((unsigned char)written.data[size] & 0xc0) == 0x80)
        size--;
    for (written = adr_lower_case(adr_str_slice(written, 0, size), text->arena); written.size;
         written = adr_str_from(written, size)) {
        size = adr_str_starts(written, curly_apostrophe) ? curly_apostrophe.size : 1;
        adr_buffer_byte(text, (char)(size > 1 ? '\'' : written.data[0]));
    }
}
