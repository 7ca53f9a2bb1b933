#include "adrner/crf/fitting.h"

#include "base/map.h"
#include "base/progress.h"

#include <lbfgs.h>
#include <limits.h>
#include <math.h>

struct attribute {
    uint32_t key, labels; /* A bit for each label with a weight. */
    uint32_t first;       /* Of those weights. */
};

/* The weights are the transitions, and then each attribute's. */
struct problem {
    struct adr_chain_fitting fitting;
    struct attribute *attributes;
    size_t attribute_count, weight_count, passes;
    double *transitions;
    struct adr_arena scratch;
    struct adr_progress progress;
};

/* Sets each sample's attributes' `number` to their places in the problem. */
static void index_attributes(struct problem *problem, struct adr_arena *arena)
{
    const struct adr_chain_fitting *fitting = &problem->fitting;
    struct adr_map by_key = {.arena = arena};

    for (const struct adr_chain_sample *sample = fitting->samples;
         sample < fitting->samples + fitting->count; sample++) {
        for (size_t t = 0, i = 0; t < sample->attributes.length; t++) {
            for (; i < sample->attributes.ends[t]; i++) {
                struct adr_table_entry *item = &sample->attributes.all.items[i];
                uint32_t *place = adr_map_at(&by_key, item->key);

                if (!*place || !problem->attributes) {
                    ADR_APPEND(arena, problem->attributes, problem->attribute_count,
                               (struct attribute){.key = item->key});
                    *place = (uint32_t)problem->attribute_count;
                }
                item->number = *place - 1;
                problem->attributes[item->number].labels |= sample->allowed[t];
            }
        }
    }
    problem->weight_count = fitting->labels * fitting->labels;
    for (size_t i = 0; i < problem->attribute_count; i++) {
        problem->attributes[i].first = (uint32_t)problem->weight_count;
        problem->weight_count += (size_t)__builtin_popcount(problem->attributes[i].labels);
    }
}

/* Adds the weights of each token's attributes to its scores or, BACKWARDS, the reverse. */
static inline void exchange(const struct problem *problem, const struct adr_attributes *attributes,
                            double *weights, double *scores, bool backwards)
{
    for (size_t t = 0, i = 0; t < attributes->length; t++, scores += problem->fitting.labels) {
        for (; i < attributes->ends[t]; i++) {
            const struct attribute *attribute =
                &problem->attributes[attributes->all.items[i].number];
            double *weight = weights + attribute->first;

            for (uint32_t rest = attribute->labels; rest; rest &= rest - 1, weight++) {
                if (backwards)
                    *weight += scores[__builtin_ctz(rest)];
                else
                    scores[__builtin_ctz(rest)] += *weight;
            }
        }
    }
}

/* What adr_chain_infer would give for the paths that agree with the gold. Most gold has one. */
static double infer_allowed(struct problem *problem, const struct adr_chain *chain,
                            const struct adr_chain_sample *sample, double *scores,
                            const double *weights, double *gradients)
{
    size_t labels = chain->labels, length = sample->attributes.length, previous = 0;
    bool is_one_path = true;
    double total = 0;

    for (size_t t = 0; t < length; t++) {
        is_one_path &= !(sample->allowed[t] & (sample->allowed[t] - 1));
        for (size_t y = 0; y < labels; y++)
            if (!(sample->allowed[t] >> y & 1))
                scores[t * labels + y] = -INFINITY;
    }
    if (!is_one_path)
        return adr_chain_infer(chain, scores, length, gradients, -1, &problem->scratch);
    for (size_t t = 0; t < length; t++, scores += labels) {
        size_t label = (size_t)__builtin_ctz(sample->allowed[t]);

        total += scores[label] + (t ? weights[previous * labels + label] : 0);
        gradients[previous * labels + label] -= t > 0;
        memset(scores, 0, labels * sizeof *scores);
        scores[previous = label] = 1;
    }
    return total;
}

static double evaluate(void *context, const double *weights, double *gradients, const int count,
                       const double step)
{
    struct problem *problem = context;
    const struct adr_chain_fitting *fitting = &problem->fitting;
    struct adr_chain chain = {fitting->labels, .transitions = problem->transitions};
    double loss = 0;

    (void)step;
    for (int i = 0; i < count; i++) {
        loss += fitting->penalty * weights[i] * weights[i];
        gradients[i] = 2 * fitting->penalty * weights[i];
    }
    for (size_t i = 0; i < chain.labels * chain.labels; i++)
        problem->transitions[i] = exp(weights[i]);
    for (const struct adr_chain_sample *sample = fitting->samples;
         sample < fitting->samples + fitting->count; sample++) {
        size_t size = sample->attributes.length * chain.labels;
        double *expected = ADR_NEW(&problem->scratch, double, 2 * size),
               *observed = expected + size;

        exchange(problem, &sample->attributes, (double *)weights, expected, false);
        memcpy(observed, expected, size * sizeof *observed);
        loss += adr_chain_infer(&chain, expected, sample->attributes.length, gradients, 1,
                                &problem->scratch);
        loss -= infer_allowed(problem, &chain, sample, observed, weights, gradients);
        for (size_t i = 0; i < size; i++)
            expected[i] -= observed[i];
        exchange(problem, &sample->attributes, gradients, expected, true);
        adr_arena_reset(&problem->scratch);
    }
    adr_progress_show(&problem->progress, ++problem->passes, 0);
    return loss;
}

static struct adr_table weights_of(const struct problem *problem, const double *weights,
                                   struct adr_arena *arena)
{
    enum { LEAST = ADR_CHAIN_UNIT / 256 }; /* Smaller weights only fill the file. */
    struct adr_table_entry *entries = ADR_NEW(arena, struct adr_table_entry, problem->weight_count);
    size_t count = 0;

    for (size_t i = 0; i < problem->attribute_count; i++) {
        const struct attribute *attribute = &problem->attributes[i];
        const double *weight = weights + attribute->first;

        for (uint32_t rest = attribute->labels; rest; rest &= rest - 1, weight++) {
            double steps = fmax(INT16_MIN, fmin(INT16_MAX, round(*weight * ADR_CHAIN_UNIT)));

            if (fabs(steps) >= LEAST)
                entries[count++] = (struct adr_table_entry){
                    attribute->key,
                    .halves = {(uint16_t)__builtin_ctz(rest), (uint16_t)(int16_t)steps}};
        }
    }
    return adr_table_make(entries, count, arena);
}

int adr_chain_fit(struct adr_chain *chain, struct adr_chain_fitting fitting,
                  struct adr_arena *arena, struct adr_error *err)
{
    enum { VECTOR = 16 }; /* libLBFGS's SSE build wants whole vectors. */
    struct problem problem = {fitting,
                              .transitions = ADR_NEW(arena, double, fitting.labels *fitting.labels),
                              .progress = {.label = "crf passes"}};
    lbfgs_parameter_t parameters;

    index_attributes(&problem, arena);
    size_t count = (problem.weight_count / VECTOR + 1) * VECTOR;
    if (count > INT_MAX)
        return ADR_FAIL(err, "the CRF has too many weights");
    double *weights = adr_arena_aligned(arena, count, sizeof *weights);

    lbfgs_parameter_init(&parameters);
    parameters.max_iterations = (int)fitting.iterations;
    parameters.past = 10;
    /* Its other complaints are that it can get no closer, and leave the best weights so far. */
    int rc = lbfgs((int)count, weights, NULL, evaluate, NULL, &problem, &parameters);
    adr_progress_clear(&problem.progress);
    adr_arena_release(&problem.scratch);
    if (rc == LBFGSERR_OUTOFMEMORY)
        return ADR_FAIL(err, "out of memory");
    for (size_t i = 0; i < fitting.labels * fitting.labels; i++)
        problem.transitions[i] = exp(weights[i]);
    *chain = (struct adr_chain){fitting.labels, weights_of(&problem, weights, arena),
                                problem.transitions};
    return 0;
}
