/* corpus.h - annotated posts held in memory, for training and scoring. Inference never comes here.
 */
#ifndef ADR_RECORD_CORPUS_H
#define ADR_RECORD_CORPUS_H
#include "record/facts.h"
#include "stream/stream.h"

struct adr_gold {
    bool has_ae, ae;
    struct adr_findings found;
    struct adr_facts facts;
};

struct adr_example {
    struct adr_str line;
    struct adr_post *post;
    struct adr_gold gold; /* Its has_ flags are all false if the record has no `gold`. */
};

struct adr_corpus {
    struct adr_example *items;
    size_t count;
};

/* Reads a record and its gold. It borrows LINE. Returns what is wrong with the line, or NULL. */
const char *adr_example_parse(struct adr_example *example, struct adr_str line,
                              struct adr_arena *arena);

/* Appends the records of the files, or of standard input, to CORPUS. STREAM reports bad lines. */
int adr_corpus_read(struct adr_corpus *corpus, struct adr_stream *stream, char *const *paths,
                    size_t path_count, struct adr_arena *arena, struct adr_error *err);

/* Whether the gold says if the post reports a reaction, by `ae` or else by its annotations. */
bool adr_gold_verdict(const struct adr_gold *gold, bool *positive);

#endif
