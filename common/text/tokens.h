/* tokens.h - a scanner for social media text, in the manner of ARK Twokenize, in linear time.
 * Links, handles, hashtags, emoticons and contractions stay whole. Emoji, slashes, hyphens and
 * doses come apart from words, so that "zoloft-induced" and "topamax50mg" show their drugs.
 */
#ifndef ADR_TEXT_TOKENS_H
#define ADR_TEXT_TOKENS_H
#include "base/arena.h"

#include <stdint.h>

struct adr_token {
    uint32_t start, end;           /* Code points, as in records. */
    uint32_t byte_start, byte_end; /* The same places in the UTF-8. */
};

struct adr_tokens {
    struct adr_token *items;
    size_t count;
};

/* TEXT must be valid UTF-8. */
struct adr_tokens adr_tokenise(struct adr_str text, struct adr_arena *arena);

/* The same tokens, without the short cut for plain words. Tests compare the two. */
struct adr_tokens adr_tokenise_by_rules(struct adr_str text, struct adr_arena *arena);

/* The size of the link or mail address that TEXT starts with; 0 if there is none. */
size_t adr_link_size(struct adr_str text);

/* Whether TEXT starts with a letter or a digit of any script. */
bool adr_starts_word(struct adr_str text);

#endif
