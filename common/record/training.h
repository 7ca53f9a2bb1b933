/* training.h - what an engine is trained on. */
#ifndef ADR_RECORD_TRAINING_H
#define ADR_RECORD_TRAINING_H
#include "model/setup.h"
#include "record/corpus.h"

struct adr_training {
    struct adr_setup setup;
    struct adr_corpus train;
    struct adr_corpus dev; /* For thresholds and early stopping. It may be empty. */
    const char *folder;    /* For checkpoints; NULL when the models are only a fold's. */
    size_t threads;
};

/* Starts a model that records what it was trained on. Add sections, then adr_model_store_add it. */
struct adr_buffer adr_training_begin_model(const struct adr_training *training, const char *kind);

#endif
