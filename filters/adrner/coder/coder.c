#include "adrner/coder/coder.h"

#include "base/hash.h"
#include "math/layer.h"
#include "math/simd.h"
#include "meanings/meanings.h"

#include "terms/names.h"

#include <math.h>
#include <pthread.h>

enum { GRAM = 3, LONGEST_QUERY = 24 }; /* Letters; words. */

enum { BLOCK = 1024, GROUP = ADR_TILE_ROWS }; /* Names; queries that share a pass over them. */

struct query {
    struct adr_str words;
    struct adr_event *event;
};

/* Two cosines are mixed: of tf-idf over letter trigrams, and of vectors for meanings. */
struct adr_coder {
    const struct adr_lexicon *lexicon;
    struct adr_meanings *meanings;
    double threshold;
    float vector_share;

    /* The index is built on first use, since many runs never need it. */
    pthread_mutex_t building;
    struct adr_arena *arena;
    bool built;
    struct adr_map by_gram;
    struct gram {
        uint32_t *names;
        size_t count;
        float rarity;
    } * grams;
    size_t gram_count;
    float *inverse_lengths;   /* By name. */
    struct adr_layer *layers; /* For each BLOCK of names. */
};

static bool uses_encoder(const struct adr_setup *setup)
{
    return adr_config_has(setup->config, "adrner.coder.engine", "encoder");
}

struct adr_coder *adr_coder_load(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                                 struct adr_error *err)
{
    struct adr_coder *coder = ADR_NEW(setup->arena, struct adr_coder, 1);

    *coder = (struct adr_coder){
        .lexicon = lexicon,
        .meanings = (uses_encoder(setup) ? adr_encoder_meanings_load
                                         : adr_word_meanings_load)(setup, lexicon, err),
        .threshold = adr_config_real(setup->config, "adrner.coder.threshold"),
        .vector_share = (float)adr_config_real(setup->config, "adrner.coder.vector_share"),
        .building = PTHREAD_MUTEX_INITIALIZER,
        .arena = adr_arena_child(setup->arena),
    };
    coder->by_gram.arena = coder->arena;
    return coder->meanings ? coder : NULL;
}

/* The trigram that ends at AT in WORDS, which are each followed by a space. */
static uint64_t gram_at(struct adr_str words, size_t at)
{
    return adr_hash_more(at < GRAM - 1 ? adr_hash(ADR_STR(" ")) : ADR_HASH_START,
                         adr_str_slice(words, at < GRAM - 1 ? 0 : at - (GRAM - 1), at + 1));
}

static void index_name(struct adr_coder *coder, struct adr_str words, uint32_t name)
{
    for (size_t at = 1; at < words.size; at++) {
        uint32_t *place = adr_map_at(&coder->by_gram, gram_at(words, at));

        if (!*place) {
            ADR_APPEND(coder->arena, coder->grams, coder->gram_count, (struct gram){0});
            *place = (uint32_t)coder->gram_count;
        }
        struct gram *gram = &coder->grams[*place - 1];
        if (!gram->count || gram->names[gram->count - 1] != name)
            ADR_APPEND(coder->arena, gram->names, gram->count, name);
    }
}

static void build_index(struct adr_coder *coder)
{
    const struct adr_events *events = coder->lexicon->events;
    size_t count = events->listed_count, width = coder->meanings->width;
    struct adr_arena scratch = {0};

    if (coder->meanings->prepare)
        coder->meanings->prepare(coder->meanings);
    coder->layers = ADR_NEW(coder->arena, struct adr_layer, count / BLOCK + 1);
    for (size_t first = 0; first < count; first += BLOCK) {
        struct adr_arena *home = coder->lexicon->kernel->multiply ? &scratch : coder->arena;
        struct adr_matrix block =
            adr_matrix_of(ADR_NEW(home, float, BLOCK *width), ADR_MIN(BLOCK, count - first), width);

        for (size_t row = 0; row < block.rows; row++) {
            index_name(coder, events->listed[first + row].words, (uint32_t)(first + row));
            coder->meanings->of_name(coder->meanings, first + row, adr_row(block, row));
        }
        coder->layers[first / BLOCK] =
            adr_layer_make(coder->lexicon->kernel, adr_transposed(block), coder->arena);
        adr_arena_reset(&scratch);
    }
    coder->inverse_lengths = ADR_NEW(coder->arena, float, count);
    for (struct gram *gram = coder->grams; gram < coder->grams + coder->gram_count; gram++) {
        gram->rarity = powf(logf(1 + (float)count / (float)gram->count), 2);
        for (size_t i = 0; i < gram->count; i++)
            coder->inverse_lengths[gram->names[i]] += gram->rarity;
    }
    for (size_t name = 0; name < count; name++)
        coder->inverse_lengths[name] = 1 / sqrtf(coder->inverse_lengths[name] + 1e-9F);
    adr_arena_release(&scratch);
    coder->built = true;
}

/* Adds to each name's sum what it shares with QUERY, and returns the query's length. */
static float add_shared_grams(const struct adr_coder *coder, struct adr_str query, float *sums,
                              struct adr_arena *scratch)
{
    float unseen = powf(logf(2 + (float)coder->lexicon->events->listed_count), 2), squares = 1e-9F;
    struct adr_map seen = {.arena = scratch};

    for (size_t at = 1; at < query.size; at++) {
        uint32_t place = adr_map_get(&coder->by_gram, gram_at(query, at));
        const struct gram *gram =
            place ? &coder->grams[place - 1] : &(struct gram){.rarity = unseen};

        if ((*adr_map_at(&seen, gram_at(query, at)))++)
            continue;
        squares += gram->rarity;
        for (size_t i = 0; i < gram->count; i++)
            sums[gram->names[i]] += gram->rarity;
    }
    return sqrtf(squares);
}

/* Adds the letters' share to the cosines of meaning in SCORES, and returns the highest. */
ADR_VECTORISED static float mix(const struct adr_coder *coder, const float *restrict shared,
                                float letter_share, float *restrict scores)
{
    const float *inverse_lengths = coder->inverse_lengths, vector_share = coder->vector_share;
    size_t count = coder->lexicon->events->listed_count;
    int32_t best_bits = 0, bits; /* Positive floats order as integers do. */
    float best;

    for (size_t name = 0; name < count; name++) {
        float score =
            vector_share * scores[name] + letter_share * shared[name] * inverse_lengths[name];

        scores[name] = score;
        memcpy(&bits, &score, sizeof bits);
        best_bits = ADR_MAX(best_bits, bits);
    }
    memcpy(&best, &best_bits, sizeof best);
    return best;
}

static void set_term(const struct adr_coder *coder, struct adr_event *event, uint32_t entry,
                     double score)
{
    event->coded = true;
    event->term_score = score;
    event->term =
        score > coder->threshold ? coder->lexicon->events->terms[entry].name : (struct adr_str){0};
    memset(event->codes, 0, sizeof event->codes);
}

static void choose_nearest(const struct adr_coder *coder, struct query query, float *scores,
                           struct adr_arena *arena)
{
    const struct adr_events *events = coder->lexicon->events;
    float *shared = ADR_NEW(arena, float, events->listed_count);
    float length = add_shared_grams(coder, query.words, shared, arena),
          best = mix(coder, shared, (1 - coder->vector_share) / length, scores);
    size_t nearest = events->listed_count;

    if (best == 0) {
        set_term(coder, query.event, 0, 0);
        return;
    }
    while (--nearest && scores[nearest] != best) /* A user's names come later, and win. */
        continue;
    set_term(coder, query.event, events->listed[nearest].entry, fmin(best, 1));
}

static void retrieve(struct adr_coder *coder, const struct query *queries, size_t count,
                     struct adr_arena *arena)
{
    size_t names = coder->lexicon->events->listed_count, width = coder->meanings->width;
    float *meanings = ADR_NEW(arena, float, count *width),
          *block = adr_arena_alloc(arena, count * BLOCK, sizeof(float)),
          *scores = adr_arena_alloc(arena, count * names, sizeof(float));
    struct adr_arena *scratch = adr_arena_child(arena);

    pthread_mutex_lock(&coder->building);
    if (!coder->built)
        build_index(coder);
    pthread_mutex_unlock(&coder->building);
    for (size_t i = 0; i < count; i++)
        coder->meanings->of_words(coder->meanings, queries[i].words, meanings + i * width);
    for (size_t first = 0; first < names; first += BLOCK) {
        size_t size = ADR_MIN(BLOCK, names - first);

        adr_layer_apply(&coder->layers[first / BLOCK], meanings, count, block, scratch);
        for (size_t i = 0; i < count; i++)
            memcpy(scores + i * names + first, block + i * size, size * sizeof *block);
    }
    for (size_t i = 0; i < count; i++, adr_arena_reset(scratch))
        choose_nearest(coder, queries[i], scores + i * names, scratch);
}

static bool is_a_name(const struct adr_events *events, struct adr_words words, uint32_t *entry,
                      struct adr_arena *arena)
{
    struct adr_matches matches = adr_phrases_find(&events->names, words, arena);

    adr_matches_resolve(&matches, words, arena);
    if (!matches.count || matches.items->end - matches.items->first < words.count)
        return false;
    *entry = matches.items->entry;
    return true;
}

void adr_coder_code(struct adr_coder *coder, struct adr_event *const *events, size_t count)
{
    struct adr_arena arena = {0};

    for (size_t next = 0; next < count; adr_arena_reset(&arena)) {
        struct query queries[GROUP];
        size_t asked = 0;

        for (; next < count && asked < GROUP; next++) {
            struct adr_words words = adr_words_of(events[next]->span.text, &arena);
            uint32_t entry;

            words.count = ADR_MIN(words.count, LONGEST_QUERY);
            if (is_a_name(coder->lexicon->events, words, &entry, &arena))
                set_term(coder, events[next], entry, 1);
            else
                queries[asked++] = (struct query){adr_words_join(words, &arena), events[next]};
        }
        if (asked)
            retrieve(coder, queries, asked, &arena);
    }
    adr_arena_release(&arena);
}

int adr_coder_train(const struct adr_training_set *set, struct adr_error *err)
{
    return (uses_encoder(&set->training->setup) ? adr_encoder_meanings_train
                                                : adr_word_meanings_train)(set, err);
}
