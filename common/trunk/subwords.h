/* subwords.h - a pretrained model's own tokens: WordPiece, or byte-level BPE. */
#ifndef ADR_TRUNK_SUBWORDS_H
#define ADR_TRUNK_SUBWORDS_H
#include "base/error.h"
#include "base/map.h"

struct adr_subword {
    uint32_t id;
    uint32_t start, end; /* The bytes of the text that it comes from. */
};

struct adr_subwords {
    struct adr_subword *items;
    size_t count;
};

struct adr_splitter { /* Read-only once loaded. */
    struct adr_subwords (*split)(const struct adr_splitter *splitter, struct adr_str text,
                                 struct adr_arena *arena);
    struct adr_map ids; /* From a subword's hash, plus one. */
    size_t size;        /* More than any id. */
    uint32_t opener, closer, unknown;

    bool folds_case;       /* WordPiece. */
    struct adr_map merges; /* BPE: from two ids to a place in `merged`, plus one. */
    uint32_t *merged, bytes[256];
};

/* From vocab.txt, or vocab.json and merges.txt; or else from tokenizer.json. The text to split must
 * be valid UTF-8. */
int adr_wordpiece_load(struct adr_splitter *splitter, const char *folder, struct adr_arena *arena,
                       struct adr_error *err);
int adr_bpe_load(struct adr_splitter *splitter, const char *folder, struct adr_arena *arena,
                 struct adr_error *err);

#endif
