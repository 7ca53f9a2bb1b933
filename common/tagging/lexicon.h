/* lexicon.h - the dictionaries that every way of finding events may draw on, and posts that they
 * have been over. */
#ifndef ADR_TAGGING_LEXICON_H
#define ADR_TAGGING_LEXICON_H
#include "record/training.h"
#include "terms/cues.h"
#include "terms/drugs.h"
#include "terms/events.h"

struct adr_lexicon { /* Read-only once loaded. */
    const struct adr_drugs *drugs;
    const struct adr_events *events;
    const struct adr_phrases *cues;
    const struct adr_kernel *kernel;
    struct adr_map special; /* Lack of effect and its like. */
};

struct adr_scan {
    struct adr_post *post; /* Its `words` and `found.drugs` are set. */
    struct adr_matches events;
    const struct adr_gold *gold; /* In training. */
};

struct adr_scans {
    struct adr_scan *items;
    size_t count;
};

struct adr_training_set {
    const struct adr_training *training;
    const struct adr_lexicon *lexicon;
    struct adr_scans train, dev;
};

int adr_lexicon_load(struct adr_lexicon *lexicon, const struct adr_setup *setup,
                     struct adr_error *err);

/* Replaces the post's findings by its drugs. One without offsets came from metadata, and stays. */
struct adr_scan adr_scan_post(const struct adr_lexicon *lexicon, struct adr_post *post);

/* Scans copies of the posts. */
struct adr_training_set adr_training_set_of(const struct adr_training *training,
                                            const struct adr_lexicon *lexicon);

#endif
