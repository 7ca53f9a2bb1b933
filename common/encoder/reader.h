/* reader.h - one tuned encoder for three tasks: whether a post is a report, where its reactions
 * and indications are, and which drug each reaction belongs to. */
#ifndef ADR_ENCODER_READER_H
#define ADR_ENCODER_READER_H
#include "tagging/tagging.h"
#include "trunk/transformer.h"

/* The head's outputs at each piece. A window's ADR_OUT_REPORT is the mean of its pieces'.
 * A reaction's query and a drug's key multiply to their link. */
enum {
    ADR_LINK_SIZE = 16,
    ADR_OUT_REPORT = ADR_LABELS,
    ADR_OUT_QUERY,
    ADR_OUT_KEY = ADR_OUT_QUERY + ADR_LINK_SIZE,
    ADR_OUTPUTS = ADR_OUT_KEY + ADR_LINK_SIZE
};

struct adr_reader; /* Threads may share it. */

struct adr_reading {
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
struct adr_reading *adr_reader_read(struct adr_reader *reader, struct adr_scans scans);

/* Scores each of the post's events with its nearest drugs. */
struct adr_relations adr_reading_pairs(const struct adr_reading *reading,
                                       const struct adr_post *post);

/* The JSON of ADR_CANDIDATES_DIGEST: a hash of the adapter, and of the post's text and its drugs'
 * and events' places. */
struct adr_str adr_reader_digest(const struct adr_reader *reader, const struct adr_post *post);

int adr_reader_train(const struct adr_training_set *set, struct adr_error *err);
int adr_reader_train_alone(const struct adr_training *training,
                           struct adr_error *err); /* Loads the lexicon. */

/* The rest is for training. */

/* A post as the encoder sees it: in lower case, with drugs, handles and links hidden. */
struct adr_rendering {
    struct adr_piece_of_text *pieces;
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

struct adr_matrix adr_head_outputs(const struct adr_adapter *adapter, struct adr_matrix states,
                                   struct adr_arena *arena);
struct adr_reading *adr_read_with(const struct adr_renderer *renderer,
                                  const struct adr_transformer *transformer, struct adr_scans scans,
                                  struct adr_arena *arena);

/* For a sequence of COUNT pieces. */
float adr_report_output(const float *outputs, size_t count);

/* How likely the word is to be part of a reported reaction. */
double adr_reading_belief(const struct adr_reading *reading, size_t word);

#endif
