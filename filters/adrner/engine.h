/* engine.h - a way to find events in posts whose drugs are known. */
#ifndef ADR_ADRNER_ENGINE_H
#define ADR_ADRNER_ENGINE_H
#include "tagging/lexicon.h"

struct adr_event_engine {
    const char *name;
    /* NULL on failure. */
    const void *(*load)(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                        struct adr_error *err);
    /* Appends to each post's `found.events`. adrner fills in the source, and the role and the term
     * if the engine leaves them out. */
    void (*find)(const void *engine, struct adr_scans scans);
    /* NULL if it learns nothing. */
    int (*train)(const struct adr_training_set *set, struct adr_error *err);
    bool needs_coder;
    /* Optional. With adrner.given_events, gives the events their terms in place of the coder. */
    void (*code)(const void *engine, struct adr_scans scans);
};

extern const struct adr_event_engine adr_dictionary_engine, adr_lexicon_engine,
    adr_classifiers_engine, adr_pos_engine, adr_crf_engine, adr_blstm_engine, adr_encoder_engine,
    adr_network_engine;

#endif
