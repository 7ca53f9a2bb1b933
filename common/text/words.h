/* words.h - tokens as dictionaries and models see them.
 * Folding removes case, accents, apostrophes and a hashtag's #, shortens a run of one letter to
 * two, and gives all handles one spelling and all links another.
 */
#ifndef ADR_TEXT_WORDS_H
#define ADR_TEXT_WORDS_H
#include "text/tokens.h"

enum adr_word_kind {
    ADR_PLAIN,
    ADR_HASHTAG,
    ADR_NUMBER,
    ADR_HANDLE,
    ADR_LINK,
    ADR_SYMBOL,
    ADR_MASK
};

struct adr_word {
    struct adr_str text; /* Folded. */
    uint64_t hash;       /* adr_hash(text). */
    uint32_t stretched;  /* Bit i is set if text[i] ends a run that was shortened. */
    uint8_t kind;
    uint8_t stem;         /* The bytes of text before an apostrophe; 0 if there is none. */
    bool glued : 1;       /* No space comes before it. */
    bool starts_line : 1; /* A line break comes before it. */
    bool in_capitals : 1; /* Its first two letters were written so. */
};

struct adr_words { /* One for each token. */
    const struct adr_word *items;
    size_t count;
};

struct adr_words adr_words_fold(struct adr_str text, struct adr_tokens tokens,
                                struct adr_arena *arena);

/* Tokenises and folds a name or phrase. */
struct adr_words adr_words_of(struct adr_str text, struct adr_arena *arena);

/* The hash of the words run together, less hyphens: the key of a name in any dictionary. */
uint64_t adr_words_key(struct adr_words words);

static inline struct adr_words adr_words_slice(struct adr_words words, size_t start, size_t end)
{
    return (struct adr_words){words.items + start, end - start};
}

static inline bool adr_word_is_hyphen(const struct adr_word *word)
{
    return adr_str_is(word->text, "-");
}

/* The words, each followed by a space, less hyphens. */
struct adr_str adr_words_join(struct adr_words words, struct adr_arena *arena);

bool adr_word_ends_sentence(const struct adr_word *word);

/* TEXT, which must be valid UTF-8, in lower case and otherwise unchanged. */
struct adr_str adr_lower_case(struct adr_str text, struct adr_arena *arena);

#endif
