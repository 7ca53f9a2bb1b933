/* engine.h - a way to find events in posts whose drugs are known. */
#ifndef ADR_ADRNER_ENGINE_H
#define ADR_ADRNER_ENGINE_H
#include "stage/stage.h"
#include "terms/drugs.h"
#include "terms/events.h"

/* What every engine may draw on. */
struct adr_lexicon {
    const struct adr_drugs *drugs;
    const struct adr_events *events;
};

struct adr_event_engine {
    const char *name;

    /* NULL on failure. */
    const void *(*load)(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                        struct adr_error *err);

    /* Appends to each post's `found.events`. adrner fills in the source, the codes of the term,
     * and the role if the engine leaves it out. */
    void (*find)(const void *engine, struct adr_post *posts, size_t count);

    /* NULL if it learns nothing. Each post's `found.drugs` are adrner's own. */
    int (*train)(const struct adr_training *training, const struct adr_lexicon *lexicon,
                 struct adr_error *err);
};

extern const struct adr_event_engine adr_dictionary_engine, adr_classifiers_engine;

#endif
