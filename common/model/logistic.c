#include "model/logistic.h"

#include "math/sigmoid.h"

#include <math.h>

void adr_features_normalise(struct adr_features *features, size_t first, float length)
{
    for (size_t i = first; i < features->count; i++)
        features->items[i].weight = length / sqrtf((float)(features->count - first));
}

double adr_logistic_score(const struct adr_logistic *model, const struct adr_features *features)
{
    const struct adr_table *weights = &model->weights;
    double sum = model->constants.bias;

    for (size_t i = 0; i < features->count; i++)
        adr_table_prefetch(weights, features->items[i].key);
    for (size_t i = 0; i < features->count; i++) {
        struct adr_table_entry feature = features->items[i];
        size_t at = adr_table_seek(weights, feature.key);

        if (at < weights->count) /* Whether the model knows it is too even a bet for a branch. */
            sum += weights->entries[at].weight * feature.weight *
                   (float)(weights->entries[at].key == feature.key);
    }
    return adr_sigmoid(sum);
}

void adr_logistic_save(const struct adr_logistic *model, struct adr_buffer *out)
{
    adr_model_add(out, "constants", &model->constants, sizeof model->constants);
    adr_table_save(&model->weights, out, "weights");
}

int adr_logistic_load(struct adr_logistic *model, const struct adr_model *file,
                      struct adr_arena *arena, struct adr_error *err)
{
    if (adr_model_value(file, "constants", &model->constants, sizeof model->constants, err) < 0)
        return -1;
    return adr_table_load(&model->weights, file, "weights", arena, err);
}
