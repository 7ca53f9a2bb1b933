/* model.h - a BLSTM with its vocabulary: what training makes and a model file holds. */
#ifndef ADR_BLSTM_MODEL_H
#define ADR_BLSTM_MODEL_H
#include "adrner/blstm/inputs.h"

struct adr_blstm {
    struct adr_blstm_weights network;
    struct adr_vocabulary vocabulary;
    double threshold;
};

/* WORDS are the learnt ones, each followed by a line feed. */
int adr_blstm_save(const struct adr_blstm *blstm, struct adr_str words,
                   const struct adr_training *training, struct adr_error *err);

int adr_blstm_train(const struct adr_training_set *set, struct adr_error *err);

#endif
