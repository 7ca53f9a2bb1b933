/* tagging.h - what the taggers share: I-O labels from gold, and events from each token's
 * probabilities. */
#ifndef ADR_TAGGING_TAGGING_H
#define ADR_TAGGING_TAGGING_H
#include "math/matrix.h"
#include "tagging/lexicon.h"

#include <math.h>

enum adr_label { ADR_OUTSIDE, ADR_IN_REACTION, ADR_IN_INDICATION, ADR_LABELS };

/* After the labels comes whether the token's passage is a report; 0 from a tagger that does not
 * say. */
enum { ADR_REPORT = ADR_LABELS };

struct adr_probabilities {
    float of[ADR_LABELS + 1]; /* Probabilities. */
};

struct adr_labelled {
    const struct adr_scan *scan;
    const uint32_t *allowed; /* By token, a bit for each label that agrees with the gold. */
    bool marked;             /* Some token cannot be outside. */
};

struct adr_labelled_posts {
    struct adr_labelled *items;
    size_t count;
};

/* By word, a bit for each label that agrees with the gold; NULL if the gold does not say where the
 * reactions are. Partial gold is explained under adrner.partial_gold. */
uint32_t *adr_allowed_labels(const struct adr_lexicon *lexicon, const struct adr_scan *scan,
                             bool is_partial, struct adr_arena *arena);

/* The posts whose gold says where their reactions are. Fails if TRAIN would have none marked. */
int adr_label_training_set(const struct adr_training_set *set, struct adr_labelled_posts *train,
                           struct adr_labelled_posts *dev, struct adr_error *err);

/* The loss is minus the log of the ALLOWED labels' probabilities. Turns SCORES into its gradients,
 * and returns it. */
static inline float adr_label_gradients(float scores[ADR_LABELS], uint32_t allowed)
{
    float right = 1e-30F;

    adr_softmax(scores, ADR_LABELS);
    for (size_t label = 0; label < ADR_LABELS; label++)
        right += allowed >> label & 1 ? scores[label] : 0;
    for (size_t label = 0; label < ADR_LABELS; label++)
        scores[label] -= allowed >> label & 1 ? scores[label] / right : 0;
    return -logf(right);
}

/* Each run of tokens with a label's probabilities above THRESHOLD becomes an event, unless it
 * overlaps one that another engine found. Those take their scores and roles from PROBABILITIES. */
void adr_add_tagged(struct adr_post *post, const struct adr_probabilities *probabilities,
                    double threshold);

struct adr_cutoff {
    double threshold;
    double merit; /* The mean of the F1 of reactions' spans and of their tokens. */
};

/* The best for these posts, given the PROBABILITIES of each. 0.5 if none has a reaction. */
struct adr_cutoff adr_choose_cutoff(struct adr_labelled_posts posts,
                                    struct adr_probabilities *const *probabilities);

#endif
