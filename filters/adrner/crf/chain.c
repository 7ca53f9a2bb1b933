#include "adrner/crf/chain.h"

#include <math.h>

/* Turns scores into factors, and returns the log of what it divided them by. */
static double exponentiate(double *scores, size_t labels)
{
    double highest = scores[0];

    for (size_t y = 1; y < labels; y++)
        highest = ADR_MAX(highest, scores[y]);
    for (size_t y = 0; y < labels; y++)
        scores[y] = exp(scores[y] - highest);
    return highest;
}

double adr_chain_infer(const struct adr_chain *chain, double *scores, size_t length, double *counts,
                       double sign, struct adr_arena *arena)
{
    size_t labels = chain->labels;
    double *forward = ADR_NEW(arena, double, length *labels),
           *scales = ADR_NEW(arena, double, length);
    double backward[ADR_CHAIN_MAX_LABELS], ahead[ADR_CHAIN_MAX_LABELS], log_sum = 0;

    for (size_t t = 0; t < length; t++) {
        double *here = forward + t * labels;

        log_sum += exponentiate(scores + t * labels, labels);
        for (size_t x = 0; t && x < labels; x++)
            for (size_t y = 0; y < labels; y++)
                here[y] += forward[(t - 1) * labels + x] * chain->transitions[x * labels + y];
        for (size_t y = 0; y < labels; y++)
            scales[t] += here[y] = (t ? here[y] : 1) * scores[t * labels + y];
        for (size_t y = 0; y < labels; y++)
            here[y] /= scales[t];
        log_sum += log(scales[t]);
    }
    for (size_t y = 0; y < labels; y++)
        backward[y] = 1;
    for (size_t t = length; t-- > 0;) {
        for (size_t y = 0; y < labels; y++) {
            ahead[y] = scores[t * labels + y] * backward[y] / scales[t];
            scores[t * labels + y] = forward[t * labels + y] * backward[y];
        }
        for (size_t x = 0; t && x < labels; x++) {
            const double *transitions = chain->transitions + x * labels;
            double sum = 0, behind = sign * forward[(t - 1) * labels + x];

            for (size_t y = 0; y < labels; y++)
                sum += transitions[y] * ahead[y];
            for (size_t y = 0; counts && y < labels; y++)
                counts[x * labels + y] += behind * transitions[y] * ahead[y];
            backward[x] = sum;
        }
    }
    return log_sum;
}

double *adr_chain_marginals(const struct adr_chain *chain, const struct adr_attributes *attributes,
                            struct adr_arena *arena)
{
    double *scores = ADR_NEW(arena, double, attributes->length * chain->labels);

    for (size_t t = 0, i = 0; t < attributes->length; t++) {
        int32_t sums[ADR_CHAIN_MAX_LABELS] = {0};

        for (; i < attributes->ends[t]; i++)
            for (const struct adr_table_entry *entry =
                     adr_table_find(&chain->weights, attributes->all.items[i].key);
                 entry; entry = adr_table_next(&chain->weights, entry))
                sums[entry->halves[ADR_CHAIN_LABEL]] += (int16_t)entry->halves[ADR_CHAIN_WEIGHT];
        for (size_t y = 0; y < chain->labels; y++)
            scores[t * chain->labels + y] = (double)sums[y] / ADR_CHAIN_UNIT;
    }
    adr_chain_infer(chain, scores, attributes->length, NULL, 0, arena);
    return scores;
}

void adr_chain_save(const struct adr_chain *chain, struct adr_buffer *model)
{
    adr_model_add(model, "transitions", chain->transitions,
                  chain->labels * chain->labels * sizeof(double));
    adr_table_save(&chain->weights, model, "weights");
}

int adr_chain_load(struct adr_chain *chain, const struct adr_model *model, size_t labels,
                   struct adr_arena *arena, struct adr_error *err)
{
    bool sound = labels && labels <= ADR_CHAIN_MAX_LABELS;

    chain->labels = labels;
    if (!(chain->transitions = adr_model_array(model, "transitions", sizeof(double),
                                               &(size_t){labels * labels}, err)) ||
        adr_table_load(&chain->weights, model, "weights", arena, err) < 0)
        return -1;
    for (size_t i = 0; i < chain->weights.count; i++)
        sound &= chain->weights.entries[i].halves[ADR_CHAIN_LABEL] < labels;
    return sound ? 0 : ADR_BAD_MODEL(model, "weights", err);
}
