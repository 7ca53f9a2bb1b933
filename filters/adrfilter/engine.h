/* engine.h - a way to score how much some words resemble a report of a reaction. */
#ifndef ADR_ADRFILTER_ENGINE_H
#define ADR_ADRFILTER_ENGINE_H
#include "stage/stage.h"

/* A post, or a window of a long one. */
struct adr_passage {
    struct adr_words words;   /* With drugs masked. */
    struct adr_words general; /* With dictionary events masked too. */
};

struct adr_labelled_passages {
    struct adr_labelled_passage {
        struct adr_passage passage;
        bool positive;
    } * items;
    size_t count;
};

struct adr_relevance_engine {
    const char *name; /* Also the name and kind of its model. */

    /* Sets *THRESHOLD to the one chosen in training. NULL on failure. */
    const void *(*load)(const struct adr_setup *setup, const struct adr_model *file,
                        double *threshold, struct adr_error *err);
    double (*score)(const void *model, struct adr_passage passage, struct adr_arena *scratch);

    /* Adds the model's sections to OUT. TRAIN has passages of both kinds. */
    int (*train)(const struct adr_setup *setup, struct adr_labelled_passages train,
                 struct adr_labelled_passages dev, struct adr_buffer *out, struct adr_error *err);

    /* In place of the last two, for an engine that makes its own windows and features. */
    double (*score_post)(const void *model, const struct adr_post *post);
};

extern const struct adr_relevance_engine adr_indicator_engine, adr_linear_engine,
    adr_encoder_relevance_engine;

#endif
