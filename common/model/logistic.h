/* logistic.h - logistic regression over hashed features, fitted by LIBLINEAR. */
#ifndef ADR_MODEL_LOGISTIC_H
#define ADR_MODEL_LOGISTIC_H
#include "model/table.h"

/* An entry's weight is the feature's value. A key that stands twice counts twice. */
struct adr_features {
    struct adr_arena *arena;
    struct adr_table_entry *items;
    size_t count;
};

static inline void adr_features_add(struct adr_features *features, uint64_t hash, float value)
{
    ADR_APPEND(features->arena, features->items, features->count,
               (struct adr_table_entry){adr_table_key(hash), .weight = value});
}

/* Scales the features from FIRST on, which have the value one, to a vector of this length. */
void adr_features_normalise(struct adr_features *features, size_t first, float length);

struct adr_logistic { /* Read-only once loaded. */
    struct adr_table weights;
    struct adr_logistic_constants {
        double bias;
        double threshold; /* Chosen on dev. */
    } constants;
};

double adr_logistic_score(const struct adr_logistic *model, const struct adr_features *features);

void adr_logistic_save(const struct adr_logistic *model, struct adr_buffer *out);
int adr_logistic_load(struct adr_logistic *model, const struct adr_model *file,
                      struct adr_arena *arena, struct adr_error *err);

#endif
