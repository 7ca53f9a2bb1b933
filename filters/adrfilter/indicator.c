/* indicator.c - the Indicator Score: Robinson-Fisher over a bag of words, after Powell et al. 2016.
 * Epidemico's own constants are not published, so training tunes them on dev.
 */
#include "adrfilter/engine.h"
#include "adrfilter/fisher.h"
#include "base/map.h"
#include "math/threshold.h"
#include "model/table.h"

#include <math.h>

static const double PAPER_THRESHOLD = 0.7;

struct indicator {
    struct adr_table beliefs; /* Robinson's f(w), for the words that are evidence. */
    struct constants {
        struct adr_robinson robinson;
        double min_deviation; /* d: a word nearer to 0.5 is no evidence. */
        double strongest;     /* K: how many words count. */
    } constants;
};

struct counts {
    struct adr_map by_key;
    struct word_count {
        uint32_t key;
        double posts[2]; /* Negative, positive. */
    } * words;
    size_t count;
    double posts[2];
};

static int by_value(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;

    return (a > b) - (a < b);
}

static uint32_t *distinct_keys(struct adr_words words, struct adr_arena *arena, size_t *count)
{
    uint32_t *keys = adr_arena_alloc(arena, words.count, sizeof *keys);

    for (size_t i = 0; i < words.count; i++)
        keys[i] = adr_table_key(words.items[i].hash);
    adr_sort(keys, words.count, sizeof *keys, by_value);
    *count = 0;
    for (size_t i = 0; i < words.count; i++)
        if (!i || keys[i] != keys[i - 1])
            keys[(*count)++] = keys[i];
    return keys;
}

static int strongest_first(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;

    if (fabs(a - 0.5) != fabs(b - 0.5))
        return fabs(a - 0.5) > fabs(b - 0.5) ? -1 : 1;
    return (a > b) - (a < b);
}

static double score(const void *model, struct adr_passage passage, struct adr_arena *scratch)
{
    const struct indicator *indicator = model;
    size_t key_count, count = 0;
    const uint32_t *keys = distinct_keys(passage.words, scratch, &key_count);
    double *beliefs = adr_arena_alloc(scratch, key_count, sizeof *beliefs);

    for (size_t i = 0; i < key_count; i++) {
        const struct adr_table_entry *entry = adr_table_find(&indicator->beliefs, keys[i]);
        double belief = entry ? entry->weight : indicator->constants.robinson.prior;

        if (fabs(belief - 0.5) >= indicator->constants.min_deviation)
            beliefs[count++] = belief;
    }
    if ((double)count > indicator->constants.strongest) {
        adr_sort(beliefs, count, sizeof *beliefs, strongest_first);
        count = (size_t)fmax(0, indicator->constants.strongest);
    }
    return adr_fisher_combine(beliefs, count);
}

static const void *load(const struct adr_setup *setup, const struct adr_model *file,
                        double *threshold, struct adr_error *err)
{
    struct adr_arena *arena = setup->arena;
    struct indicator *indicator = ADR_NEW(arena, struct indicator, 1);

    *threshold = PAPER_THRESHOLD;
    if (adr_model_value(file, "constants", &indicator->constants, sizeof(struct constants), err) <
            0 ||
        adr_table_load(&indicator->beliefs, file, "beliefs", arena, err) < 0)
        return NULL;
    return indicator;
}

static struct counts count_words(struct adr_labelled_passages train, struct adr_arena *arena)
{
    struct counts counts = {.by_key = {.arena = arena}};

    for (size_t i = 0; i < train.count; i++) {
        size_t key_count;
        const uint32_t *keys = distinct_keys(train.items[i].passage.words, arena, &key_count);

        counts.posts[train.items[i].positive]++;
        for (size_t k = 0; k < key_count; k++) {
            uint32_t *place = adr_map_at(&counts.by_key, keys[k]);

            if (!*place) {
                ADR_APPEND(arena, counts.words, counts.count, (struct word_count){.key = keys[k]});
                *place = (uint32_t)counts.count;
            }
            counts.words[*place - 1].posts[train.items[i].positive]++;
        }
    }
    return counts;
}

static struct adr_table beliefs_of(const struct counts *counts, struct adr_robinson robinson,
                                   struct adr_arena *arena)
{
    struct adr_table_entry *entries = ADR_NEW(arena, struct adr_table_entry, counts->count);

    for (size_t i = 0; i < counts->count; i++) {
        const struct word_count *word = &counts->words[i];

        entries[i].key = word->key;
        entries[i].weight = (float)adr_robinson_belief(robinson, word->posts[1], counts->posts[1],
                                                       word->posts[0], counts->posts[0]);
    }
    return adr_table_make(entries, counts->count, arena);
}

/* F2, because a post that the filter drops is lost for good, and one that it keeps is not final. */
static double merit_of(const struct indicator *indicator, struct adr_labelled_passages dev,
                       double threshold)
{
    struct adr_arena scratch = {0};
    struct adr_outcomes outcomes = {ADR_NEW(&scratch, struct adr_outcome, dev.count),
                                    .count = dev.count};

    for (size_t i = 0; i < dev.count; i++)
        outcomes.items[i] = (struct adr_outcome){score(indicator, dev.items[i].passage, &scratch),
                                                 dev.items[i].positive};
    double merit = adr_f_score(outcomes, threshold, 2);
    adr_arena_release(&scratch);
    return merit;
}

static int train(const struct adr_setup *setup, struct adr_labelled_passages posts,
                 struct adr_labelled_passages dev, struct adr_buffer *out, struct adr_error *err)
{
    /* SpamBayes' values come first, and stand when dev has nothing to say. */
    static const double STRENGTHS[] = {0.45, 0.1, 1, 2, 4, 8, 16}, PRIORS[] = {0.5, 0.4, 0.6, 0.7};
    static const double DEVIATIONS[] = {0.1, 0, 0.2, 0.3}, STRONGEST[] = {150, 15, 8};
    double threshold = adr_config_real_or(setup->config, "adrfilter.threshold", PAPER_THRESHOLD);
    struct counts counts = count_words(posts, setup->arena);
    struct indicator best = {0}, trial;
    double peak = -1;

    (void)err;
    for (size_t i = 0; i < ADR_COUNT(STRENGTHS) * ADR_COUNT(PRIORS); i++) {
        trial.constants.robinson =
            (struct adr_robinson){STRENGTHS[i / ADR_COUNT(PRIORS)], PRIORS[i % ADR_COUNT(PRIORS)]};
        trial.beliefs = beliefs_of(&counts, trial.constants.robinson, setup->arena);
        for (size_t j = 0; j < ADR_COUNT(DEVIATIONS) * ADR_COUNT(STRONGEST); j++) {
            trial.constants.min_deviation = DEVIATIONS[j / ADR_COUNT(STRONGEST)];
            trial.constants.strongest = STRONGEST[j % ADR_COUNT(STRONGEST)];
            double merit = merit_of(&trial, dev, threshold);
            if (merit > peak) {
                peak = merit;
                best = trial;
            }
        }
    }
    adr_model_add(out, "constants", &best.constants, sizeof best.constants);
    adr_table_save(&best.beliefs, out, "beliefs");
    return 0;
}

const struct adr_relevance_engine adr_indicator_engine = {"indicator", load, .score = score,
                                                          .train = train};
