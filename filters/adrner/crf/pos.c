/* pos.c - parts of speech, for the CRF's features and as an engine that finds no events. */
#include "adrner/crf/labeller.h"
#include "model/clusters.h"

#include "text/english.h"
#include "json/reader.h"
#include "json/writer.h"

/* Model files depend on these values. */
enum kind { WORD = 1, KIND, PREFIX, SUFFIX, CLUSTER, NEIGHBOUR, BIGRAM, STRETCHED, APOSTROPHE };

struct pos {
    struct adr_labeller labeller;
    struct adr_str *tags;
    size_t tag_count;
};

static void add_spelling(struct adr_attributes *attributes, const struct adr_word *word)
{
    struct adr_str text = word->text;

    adr_attributes_add(attributes, WORD, word->hash);
    adr_attributes_add(attributes, KIND, word->kind);
    if (word->stretched)
        adr_attributes_add(attributes, STRETCHED, 0);
    if (word->stem && word->stem <= text.size)
        adr_attributes_add(attributes, APOSTROPHE, adr_hash(adr_str_from(text, word->stem)));
    for (size_t size = 1; size <= ADR_MIN(text.size, ADR_ENGLISH_LONGEST_AFFIX); size++) {
        adr_attributes_add(attributes, PREFIX, adr_hash(adr_str_slice(text, 0, size)));
        adr_attributes_add(attributes, SUFFIX, adr_hash(adr_str_from(text, text.size - size)));
    }
}

/* Letter case is not a feature, since the corpora of reactions are in lower case. */
static struct adr_attributes attributes_of(const struct pos *pos, struct adr_words words,
                                           struct adr_arena *arena)
{
    const uint32_t *clusters = adr_clusters_of(&pos->labeller.clusters, words, arena);
    struct adr_attributes attributes = {.all = {.arena = arena}};

    for (size_t t = 0; t < words.count; t++) {
        add_spelling(&attributes, &words.items[t]);
        adr_attributes_add(&attributes, CLUSTER, clusters[t]);
        for (size_t side = 0; side < 2; side++) {
            size_t other = t + 2 * side - 1;
            uint64_t hash = adr_hash_pair(side, other < words.count ? words.items[other].hash : 0);

            adr_attributes_add(&attributes, NEIGHBOUR, hash);
            adr_attributes_add(&attributes, BIGRAM, adr_hash_pair(hash, words.items[t].hash));
            if (other < words.count)
                adr_attributes_add(&attributes, CLUSTER, adr_hash_pair(side, clusters[other]));
        }
        adr_attributes_end_token(&attributes);
    }
    return attributes;
}

const struct adr_str *adr_pos_tags(const void *engine, struct adr_words words,
                                   struct adr_arena *arena)
{
    const struct pos *pos = engine;
    struct adr_attributes attributes = attributes_of(pos, words, arena);
    const double *probabilities = adr_chain_marginals(&pos->labeller.chain, &attributes, arena);
    struct adr_str *tags = ADR_NEW(arena, struct adr_str, words.count);

    for (size_t t = 0; t < words.count; t++, probabilities += pos->tag_count) {
        size_t best = 0;

        for (size_t y = 1; y < pos->tag_count; y++)
            best = probabilities[y] > probabilities[best] ? y : best;
        tags[t] = pos->tags[best];
    }
    return tags;
}

static void find(const void *pos, struct adr_scans scans)
{
    for (size_t i = 0; i < scans.count; i++) {
        struct adr_post *post = scans.items[i].post;
        const struct adr_str *tags = adr_pos_tags(pos, post->words, post->arena);
        struct adr_buffer list = {.arena = post->arena};

        adr_json_open(&list, '[');
        for (size_t t = 0; t < post->words.count; t++)
            adr_json_put_string(&list, tags[t]);
        adr_buffer_byte(&list, ']');
        post->fields[ADR_POS] = adr_buffer_str(&list);
    }
}

static const void *load(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                        struct adr_error *err)
{
    const struct adr_model *file = adr_model_store_open(setup->store, "pos", "pos", err);
    struct pos *pos = ADR_NEW(setup->arena, struct pos, 1);

    (void)lexicon;
    if (!file || !(pos->tags = adr_model_lines(file, "tags", &pos->tag_count, setup->arena, err)) ||
        adr_labeller_load(&pos->labeller, file, pos->tag_count, setup->arena, err) < 0)
        return NULL;
    return pos;
}

/* Adds new tags to POS. NULL unless LIST has one for each token, and all fit. */
static const uint32_t *labels_of(struct pos *pos, struct adr_str list, size_t length,
                                 struct adr_arena *arena)
{
    uint32_t *allowed = NULL;
    size_t count = 0;

    for (struct adr_json_walk item = adr_json_walk(list); adr_json_next(&item);) {
        struct adr_str tag = adr_json_string(item.value, arena);
        size_t label = 0;

        while (label < pos->tag_count && !adr_str_equal(pos->tags[label], tag))
            label++;
        if (!tag.size || memchr(tag.data, '\n', tag.size) || label == ADR_CHAIN_MAX_LABELS)
            return NULL;
        if (label == pos->tag_count)
            ADR_APPEND(arena, pos->tags, pos->tag_count, tag);
        ADR_APPEND(arena, allowed, count, UINT32_C(1) << label);
    }
    return count == length ? allowed : NULL;
}

static int train(const struct adr_training_set *set, struct adr_error *err)
{
    const struct adr_setup *setup = &set->training->setup;
    struct adr_buffer file = adr_training_begin_model(set->training, "pos"),
                      tags = {.arena = setup->arena};
    struct adr_chain_fitting fitting = {0};
    struct pos pos = {0};

    if (adr_labeller_cluster(&pos.labeller, setup, err) < 0)
        return -1;
    for (size_t i = 0; i < set->train.count; i++) {
        const struct adr_post *post = set->train.items[i].post;
        struct adr_str list = adr_json_get(post->fields[ADR_GOLD], "pos");
        const uint32_t *allowed = labels_of(&pos, list, post->words.count, setup->arena);

        if (allowed)
            ADR_APPEND(
                setup->arena, fitting.samples, fitting.count,
                (struct adr_chain_sample){attributes_of(&pos, post->words, setup->arena), allowed});
        else if (list.data && post->words.count)
            return ADR_FAIL(err, "post %.*s: \"pos\" needs a tag for each token, from at most %d",
                            ADR_STR_ARG(post->id), ADR_CHAIN_MAX_LABELS);
    }
    if (!fitting.count)
        return ADR_FAIL(err, "the pos engine needs gold with \"pos\", and there is none");
    for (fitting.labels = 0; fitting.labels < pos.tag_count; fitting.labels++) {
        adr_buffer_add(&tags, pos.tags[fitting.labels]);
        adr_buffer_byte(&tags, '\n');
    }
    adr_model_add(&file, "tags", tags.data, tags.size);
    if (adr_labeller_fit(&pos.labeller, fitting, setup, &file, err) < 0)
        return -1;
    return adr_model_store_add(setup->store, "pos", "pos", &file, err);
}

const struct adr_event_engine adr_pos_engine = {"pos", load, find, .train = train};
