/* engine.h - a way to find events in posts whose drugs are known. */
#ifndef ADR_ADRNER_ENGINE_H
#define ADR_ADRNER_ENGINE_H
#include "stage/stage.h"
#include "terms/cues.h"
#include "terms/drugs.h"
#include "terms/events.h"

/* What every engine may draw on. */
struct adr_lexicon {
    const struct adr_drugs *drugs;
    const struct adr_events *events;
    const struct adr_phrases *cues;
    const struct adr_kernel *kernel;
    struct adr_map special; /* Lack of effect and its like. */
};

/* A post that the dictionaries have been over. Its `words` and `found.drugs` are set. */
struct adr_scan {
    struct adr_post *post;
    struct adr_matches events;
    const struct adr_gold *gold; /* In training. */
};

struct adr_scans {
    struct adr_scan *items;
    size_t count;
};

struct adr_lesson {
    const struct adr_training *training;
    const struct adr_lexicon *lexicon;
    struct adr_scans train, dev;
};

struct adr_event_engine {
    const char *name;
    /* NULL on failure. */
    const void *(*load)(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                        struct adr_error *err);
    /* Appends to each post's `found.events`. adrner fills in the source, and the role and the term
     * if the engine leaves them out. */
    void (*find)(const void *engine, struct adr_scans scans);
    /* NULL if it learns nothing. */
    int (*train)(const struct adr_lesson *lesson, struct adr_error *err);
    bool needs_coder;
};

extern const struct adr_event_engine adr_dictionary_engine, adr_lexicon_engine,
    adr_classifiers_engine, adr_pos_engine, adr_crf_engine, adr_blstm_engine;

#endif
