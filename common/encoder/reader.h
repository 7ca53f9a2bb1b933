/* reader.h - runs an encoder.model, as 0.1.0 trained them: whether a post is a report, where its
 * reactions and indications are, and which drug each reaction belongs to. */
#ifndef ADR_ENCODER_READER_H
#define ADR_ENCODER_READER_H
#include "tagging/tagging.h"
#include "trunk/transformer.h"

/* The head's outputs at each piece. A window's ADR_OUT_REPORT is the mean of its pieces'.
 * A reaction's query and a drug's key multiply to their link. */
enum {
    ADR_ENCODER_LINK_SIZE = 16,
    ADR_OUT_REPORT = ADR_LABELS,
    ADR_OUT_QUERY,
    ADR_OUT_KEY = ADR_OUT_QUERY + ADR_ENCODER_LINK_SIZE,
    ADR_ENCODER_OUTPUTS = ADR_OUT_KEY + ADR_ENCODER_LINK_SIZE
};

struct adr_reader; /* Threads may share it. */

struct adr_encoding {
    double relevance;
    struct adr_probabilities *probabilities; /* By word. */
    const float **word_outputs; /* By word; its ADR_OUT_REPORT is that of its window. */
    const float *given_drug;    /* The outputs for any drug from metadata. */
};

/* The weights are made ready on first use. NULL on failure. */
struct adr_reader *adr_reader_load(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                                   struct adr_error *err);

uint32_t adr_reader_checksum(const struct adr_reader *reader);

/* What training chose for pairs. */
double adr_reader_threshold(const struct adr_reader *reader);

/* One for each scan, in that post's arena. */
struct adr_encoding *adr_reader_read(struct adr_reader *reader, struct adr_scans scans);

/* Scores each of the post's events with its nearest drugs. */
struct adr_relations adr_encoding_pairs(const struct adr_encoding *reading,
                                        const struct adr_post *post);

/* A post as the encoder sees it: in lower case, with drugs, handles and links hidden. */
struct adr_rendering {
    uint32_t *ids;
    uint8_t *hints;
    size_t count;
    size_t *by_word; /* The first piece of each. A drug from metadata is the piece at 0. */
};

struct adr_renderer {
    const struct adr_base *base;
    const struct adr_lexicon *lexicon;
    struct adr_map indications;
    size_t window; /* The most pieces in a sequence, less its opener and closer. */
};

int adr_renderer_load(struct adr_renderer *renderer, const struct adr_setup *setup,
                      const struct adr_lexicon *lexicon, struct adr_error *err);
struct adr_rendering adr_render(const struct adr_renderer *renderer, const struct adr_scan *scan,
                                struct adr_arena *arena);

#endif
