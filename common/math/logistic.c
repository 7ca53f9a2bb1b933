#include "math/logistic.h"

#include <math.h>

void adr_features_normalise(struct adr_features *features, size_t first, float length)
{
    for (size_t i = first; i < features->count; i++)
        features->items[i].weight = length / sqrtf((float)(features->count - first));
}

double adr_sigmoid(double x)
{
    return 1 / (1 + exp(-x));
}

double adr_log_odds(double score)
{
    return log((score + 1e-6) / (1 + 1e-6 - score));
}

double adr_logistic_score(const struct adr_logistic *model, const struct adr_features *features)
{
    double sum = model->constants.bias;

    for (size_t i = 0; i < features->count; i++) {
        const struct adr_entry *entry = adr_table_find(&model->weights, features->items[i].key);

        if (entry)
            sum += entry->weight * features->items[i].weight;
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
