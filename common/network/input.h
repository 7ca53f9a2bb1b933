/* input.h - a post as the network is given it: tokens with hints from the dictionaries, in windows.
 * A drug's name is hidden, or the network would learn which drugs its training posts blamed. */
#ifndef ADR_NETWORK_INPUT_H
#define ADR_NETWORK_INPUT_H
#include "tagging/lexicon.h"

enum adr_token_kind {
    ADR_WORD_TOKEN,
    ADR_DRUG_TOKEN,    /* A whole name. */
    ADR_HEADING_TOKEN, /* The drugs that a record's metadata gives. It begins each window. */
    ADR_BREAK_TOKEN,   /* A line that ends without punctuation. */
    ADR_TOKEN_KINDS
};

/* Each hint is a row of one table of ADR_HINT_ROWS vectors. Row 0 is for no hint. */
enum adr_hint { ADR_HINT_OF_EVENT, ADR_HINT_OF_DRUGS, ADR_HINT_OF_USE, ADR_TOKEN_HINTS };
enum { ADR_HINT_ROWS = 160 };

struct adr_input_token {
    uint32_t word; /* In the post; the first, for a name. */
    uint8_t kind;
    uint8_t hints[ADR_TOKEN_HINTS];
};

/* What a trunk reads in one go. It is never empty. */
struct adr_window {
    const struct adr_post *post;
    const struct adr_input_token *tokens;
    size_t count;
};

struct adr_windows {
    struct adr_window *items;
    size_t count;
    size_t token_count;
};

#define ADR_UNREAD UINT32_MAX

struct adr_post_input {
    const struct adr_scan *scan;
    size_t first_token, token_count; /* Among those of the windows that it was added to. */
    uint32_t *token_of;              /* By word, counted from `first_token`; or ADR_UNREAD. */
    const uint32_t *sentence_of;     /* By word. */
    bool has_heading;                /* Its token is then the first. */
};

/* The tables that hints come from, beside the dictionaries. */
struct adr_hinter { /* Read-only once loaded. */
    const struct adr_lexicon *lexicon;
    struct adr_map indications;
    struct adr_map classes; /* "steroid" and "the pill" say what a drug is, and are not hidden. */
};

int adr_hinter_load(struct adr_hinter *hinter, const struct adr_setup *setup,
                    const struct adr_lexicon *lexicon, struct adr_error *err);

/* By word, the number of its sentence. */
const uint32_t *adr_number_sentences(struct adr_words words, struct adr_arena *arena);

/* Appends the post to WINDOWS, each of at most WINDOW_SIZE tokens. WANTED is optional, and says by
 * sentence what to read. */
struct adr_post_input adr_input_add(struct adr_windows *windows, const struct adr_hinter *hinter,
                                    const struct adr_scan *scan, const bool *wanted,
                                    size_t window_size, struct adr_arena *arena);

#endif
