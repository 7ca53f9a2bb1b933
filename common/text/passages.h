/* passages.h - a long post as pieces the size of the short posts that the models learn from. */
#ifndef ADR_TEXT_PASSAGES_H
#define ADR_TEXT_PASSAGES_H
#include "text/words.h"

struct adr_passage_bounds {
    uint32_t first, end; /* Words. */
};

struct adr_passages {
    struct adr_passage_bounds *items; /* In order, and covering every word. */
    size_t count;
};

/* A post no longer than a tweet is one passage. A longer one divides between sentences, or, where
 * a sentence runs on and on, after a comma or anywhere. */
struct adr_passages adr_passages_of(struct adr_words words, struct adr_arena *arena);

#endif
