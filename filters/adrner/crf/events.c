/* events.c - the CRF baseline of Cocos et al. 2017, with the features of Nikfarjam et al. 2015. */
#include "adrner/crf/labeller.h"
#include "model/clusters.h"
#include "record/ngrams.h"
#include "tagging/tagging.h"
#include "text/english.h"

/* Model files depend on these values. */
enum kind { WORD = 1, STEM, CLUSTER, IN_NAMES, MATCHED, PART_OF_SPEECH, NEGATED };

struct crf {
    struct adr_labeller labeller;
    const struct adr_lexicon *lexicon;
    const void *pos;
    struct adr_map lexicon_words; /* How many names have each stem. */
    double threshold;
};

/* Nikfarjam et al. lemmatise and correct spelling. A word's first letters stand in for both. */
static uint64_t stem_of(struct adr_str word)
{
    return adr_hash(adr_str_slice(word, 0, ADR_MIN(word.size, ADR_ENGLISH_CRF_STEM)));
}

static struct adr_attributes attributes_of(const struct crf *crf, const struct adr_scan *scan,
                                           struct adr_arena *arena)
{
    const struct adr_post *post = scan->post;
    struct adr_words words = adr_words_without_drugs(post->words, &post->found, arena);
    const uint32_t *clusters = adr_clusters_of(&crf->labeller.clusters, words, arena);
    const uint8_t *cues =
        adr_cues_mark(crf->lexicon->cues, post->words, &(struct adr_findings){0}, arena);
    const struct adr_str *tags = adr_pos_tags(crf->pos, post->words, arena);
    struct adr_attributes attributes = {.all = {.arena = arena}};
    bool *matched = ADR_NEW(arena, bool, words.count);

    for (size_t i = 0; i < scan->events.count; i++)
        memset(matched + scan->events.items[i].first, true,
               scan->events.items[i].end - scan->events.items[i].first);
    for (size_t t = 0, negated_until = 0; t < words.count; t++) {
        for (size_t place = 0; place <= 2 * ADR_ENGLISH_CRF_WINDOW; place++) {
            size_t other = t + place - ADR_ENGLISH_CRF_WINDOW;

            if (other >= words.count)
                continue;
            adr_attributes_add(&attributes, WORD, adr_hash_pair(place, words.items[other].hash));
            adr_attributes_add(&attributes, CLUSTER, adr_hash_pair(place, clusters[other]));
        }
        uint32_t names = adr_map_get(&crf->lexicon_words, stem_of(words.items[t].text));

        adr_attributes_add(&attributes, STEM, stem_of(words.items[t].text));
        adr_attributes_add(&attributes, IN_NAMES, (uint64_t)__builtin_clz(names + 1) / 2);
        for (size_t place = 0; place <= 2; place++)
            adr_attributes_add(
                &attributes, MATCHED,
                adr_hash_pair(place, t + place - 1 < words.count && matched[t + place - 1]));
        adr_attributes_add(&attributes, PART_OF_SPEECH, adr_hash(tags[t]));
        adr_attributes_add(&attributes, NEGATED, t < negated_until);
        adr_attributes_end_token(&attributes);
        if (cues[t] == ADR_NEGATION)
            negated_until = t + 1 + ADR_ENGLISH_CRF_NEGATION_REACH;
        else if (cues[t] == ADR_CONTRAST || adr_word_ends_sentence(&words.items[t]))
            negated_until = 0;
    }
    return attributes;
}

static struct adr_probabilities *
probabilities_of(const struct crf *crf, const struct adr_scan *scan, struct adr_arena *scratch)
{
    struct adr_attributes attributes = attributes_of(crf, scan, scratch);
    const double *marginals = adr_chain_marginals(&crf->labeller.chain, &attributes, scratch);
    struct adr_probabilities *probabilities =
        ADR_NEW(scan->post->arena, struct adr_probabilities, attributes.length);

    for (size_t t = 0; t < attributes.length; t++)
        for (size_t label = 0; label < ADR_LABELS; label++)
            probabilities[t].of[label] = (float)marginals[t * ADR_LABELS + label];
    adr_arena_reset(scratch);
    return probabilities;
}

static void find(const void *engine, struct adr_scans scans)
{
    const struct crf *crf = engine;
    struct adr_arena scratch = {0};

    for (size_t i = 0; i < scans.count; i++)
        adr_add_tagged(scans.items[i].post, probabilities_of(crf, &scans.items[i], &scratch),
                       crf->threshold);
    adr_arena_release(&scratch);
}

static struct crf *begin(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                         struct adr_error *err)
{
    struct crf *crf = ADR_NEW(setup->arena, struct crf, 1);
    struct adr_str word;

    crf->lexicon = lexicon;
    crf->lexicon_words.arena = setup->arena;
    for (size_t i = 0; i < lexicon->events->listed_count; i++)
        for (struct adr_str rest = lexicon->events->listed[i].words;
             adr_str_cut(&rest, ' ', &word);)
            ++*adr_map_at(&crf->lexicon_words, stem_of(word));
    crf->pos = adr_pos_engine.load(setup, lexicon, err);
    return crf->pos ? crf : NULL;
}

static const void *load(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                        struct adr_error *err)
{
    const struct adr_model *file = adr_model_store_open(setup->store, "crf", "crf", err);
    struct crf *crf = file ? begin(setup, lexicon, err) : NULL;

    if (!crf || adr_labeller_load(&crf->labeller, file, ADR_LABELS, setup->arena, err) < 0 ||
        adr_model_value(file, "threshold", &crf->threshold, sizeof crf->threshold, err) < 0)
        return NULL;
    crf->threshold = adr_config_real_or(setup->config, "adrner.crf.threshold", crf->threshold);
    return crf;
}

static double choose_threshold(const struct crf *crf, struct adr_labelled_posts dev,
                               struct adr_arena *arena)
{
    struct adr_probabilities **probabilities =
        ADR_NEW(arena, struct adr_probabilities *, dev.count);
    struct adr_arena scratch = {0};

    for (size_t i = 0; i < dev.count; i++)
        probabilities[i] = probabilities_of(crf, dev.items[i].scan, &scratch);
    adr_arena_release(&scratch);
    return adr_choose_cutoff(dev, probabilities).threshold;
}

static int train(const struct adr_training_set *set, struct adr_error *err)
{
    const struct adr_setup *setup = &set->training->setup;
    struct adr_buffer file = adr_training_begin_model(set->training, "crf");
    struct crf *crf = begin(setup, set->lexicon, err);
    struct adr_chain_fitting fitting = {.labels = ADR_LABELS};
    struct adr_labelled_posts posts, dev;

    if (!crf || adr_label_training_set(set, &posts, &dev, err) < 0 ||
        adr_labeller_cluster(&crf->labeller, setup, err) < 0)
        return -1;
    for (size_t i = 0; i < posts.count; i++)
        ADR_APPEND(setup->arena, fitting.samples, fitting.count,
                   (struct adr_chain_sample){attributes_of(crf, posts.items[i].scan, setup->arena),
                                             posts.items[i].allowed});
    if (adr_labeller_fit(&crf->labeller, fitting, setup, &file, err) < 0)
        return -1;
    crf->threshold = choose_threshold(crf, dev, setup->arena);
    adr_model_add(&file, "threshold", &crf->threshold, sizeof crf->threshold);
    return adr_model_store_add(setup->store, "crf", "crf", &file, err);
}

const struct adr_event_engine adr_crf_engine = {"crf", load, find, train, .needs_coder = true};
