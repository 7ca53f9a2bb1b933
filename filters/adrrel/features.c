#include "adrrel/features.h"

#include "model/clusters.h"
#include "record/ngrams.h"
#include "terms/events.h"
#include "text/english.h"

#include <math.h>

/* Only this many words each side of the event count as its document, so that a long post reads
 * like the short ones of training, and costs linear time. */
enum { REACH = 30, NEAR = 4, LONGEST_PATTERN = 5 };

/* Model files depend on these values: add new kinds at the end. */
enum kind {
    LINKS = 1,
    HANDLES,
    HASHTAGS,
    LENGTH,
    DRUG_WORDS,
    EVENT_WORDS,
    QUESTION,
    FIRST_PERSON,
    ORDER,
    DISTANCE,
    RANK,
    DRUG_BETWEEN,
    EVENT_BETWEEN,
    SENTENCES_BETWEEN,
    TERM,
    SOURCE,
    CONFIDENCE,
    EVENT_LENGTH,
    ALSO_INFERRED,
    GUESSED_ROLE,
    CLUSTER_IN_POST,
    CLUSTER_BETWEEN,
    CLUSTER_IN_EVENT,
    CLUSTER_BEFORE,
    CLUSTER_AFTER,
    CUE_BEFORE,
    CUES_BEFORE,
    CUE_AFTER,
    CUE_BEFORE_DRUG,
    CUE_AFTER_DRUG,
    CUE_BETWEEN,
    CUE_IN_POST,
    CUE_ROLE,
    IN_QUESTION,
    WORDS_IN_POST,
    WORDS_BETWEEN,
    PATTERN,
    WORDS_IN_EVENT,
    BEFORE_EVENT,
    AFTER_EVENT,
    BEFORE_DRUG,
    AFTER_DRUG,
    NEAR_BEFORE,
    NEAR_AFTER,
    LETTERS_IN_POST,
    LOG_ODDS,
    NEARNESS,
};

enum order { UNPLACED, DRUG_FIRST, EVENT_FIRST, OVERLAPPING };

struct range {
    size_t first, end;
};

struct view {
    const struct adr_pair_context *context;
    struct adr_features features;
    const struct adr_event *event;
    const struct adr_span *drug;
    size_t rank;
    enum order order;
    struct range document, between;
    size_t distance;
};

static void add(struct view *view, enum kind kind, uint64_t value)
{
    adr_features_add(&view->features, adr_hash_pair(kind, value), 1);
}

/* The same feature again for this order of drug and event. */
static void add_ordered(struct view *view, enum kind kind, uint64_t value)
{
    add(view, kind, value);
    add(view, kind, adr_hash_pair(view->order, value));
}

/* 0, 1, 2, 3-4, 5-8, 9-16 and so on. */
static uint64_t bucket(size_t count)
{
    return count < 2 ? count : 65 - (uint64_t)__builtin_clzll(count - 1);
}

static float log_odds(double score)
{
    score = fmax(0, fmin(score, 1));
    return (float)log((score + 0.002) / (1.002 - score));
}

static struct adr_words words_in(struct adr_words words, struct range range)
{
    return adr_words_slice(words, range.first, range.end);
}

static struct range before(const struct adr_span *span, size_t count)
{
    return (struct range){span->first_word - ADR_MIN(span->first_word, count), span->first_word};
}

static struct range after(const struct view *view, const struct adr_span *span, size_t count)
{
    return (struct range){span->end_word,
                          ADR_MIN(view->context->words.count, span->end_word + count)};
}

static size_t count_word(struct adr_words words, struct adr_str text)
{
    size_t count = 0;

    for (size_t i = 0; i < words.count; i++)
        count += adr_str_equal(words.items[i].text, text);
    return count;
}

static void add_document(struct view *view)
{
    struct adr_words words = words_in(view->context->general, view->document);
    size_t kinds[ADR_MASK + 1] = {0}, first_person = 0;

    for (size_t i = 0; i < words.count; i++) {
        kinds[words.items[i].kind]++;
        first_person += adr_str_among(words.items[i].text, ADR_ENGLISH_FIRST_PERSON);
    }
    add(view, LINKS, bucket(kinds[ADR_LINK]));
    add(view, HANDLES, bucket(kinds[ADR_HANDLE]));
    add(view, HASHTAGS, bucket(kinds[ADR_HASHTAG]));
    add(view, LENGTH, bucket(words.count));
    add(view, DRUG_WORDS, bucket(count_word(words, ADR_DRUG_MASK)));
    add(view, EVENT_WORDS, bucket(count_word(words, ADR_EVENT_MASK)));
    add(view, QUESTION, count_word(words, ADR_STR("?")) > 0);
    add(view, FIRST_PERSON, bucket(first_person));
}

static void add_syntax(struct view *view)
{
    const struct adr_event *event = view->event;
    struct adr_words between = words_in(view->context->general, view->between);
    uint64_t source = adr_hash(event->source);
    size_t sentences = 0;

    for (size_t i = 0; i < between.count; i++)
        sentences += between.items[i].starts_line || adr_word_ends_sentence(&between.items[i]);
    add(view, ORDER, view->order);
    add_ordered(view, DISTANCE, bucket(view->distance));
    add_ordered(view, RANK, ADR_MIN(view->rank, 2));
    add_ordered(view, DRUG_BETWEEN, count_word(between, ADR_DRUG_MASK) > 0);
    add_ordered(view, EVENT_BETWEEN, count_word(between, ADR_EVENT_MASK) > 0);
    add_ordered(view, SENTENCES_BETWEEN, ADR_MIN(sentences, 2));
    add(view, TERM, adr_term_key(event->term));
    add(view, SOURCE, source);
    add(view, CONFIDENCE,
        adr_hash_pair(source, (uint64_t)(5 * ADR_MAX(0, ADR_MIN(event->score, 1)))));
    if (event->span.placed && event->score < 1) /* A tagger has judged it. */
        adr_features_add(&view->features, adr_hash_pair(LOG_ODDS, 0), log_odds(event->score));
    adr_features_add(&view->features, adr_hash_pair(NEARNESS, 0),
                     (float)(8 * (1 - fmax(0, fmin(event->term_score, 1)))));
    add(view, EVENT_LENGTH, bucket(event->span.end_word - event->span.first_word));
    add(view, ALSO_INFERRED, adr_term_set_has(&view->context->inferred, event->term));
}

static void add_clusters_in(struct view *view, enum kind kind, struct range range)
{
    size_t first = view->features.count;

    for (size_t i = range.first; i < range.end; i++)
        if (view->context->clusters[i])
            add(view, kind, view->context->clusters[i]);
    adr_features_normalise(&view->features, first, 1);
}

static void add_clusters(struct view *view)
{
    const struct adr_span *span = &view->event->span;

    add_clusters_in(view, CLUSTER_IN_POST, view->document);
    if (!span->placed)
        return;
    add_clusters_in(view, CLUSTER_BETWEEN, view->between);
    add_clusters_in(
        view, CLUSTER_IN_EVENT,
        (struct range){span->first_word, ADR_MIN(span->end_word, span->first_word + REACH)});
    add_clusters_in(view, CLUSTER_BEFORE, before(span, NEAR));
    add_clusters_in(view, CLUSTER_AFTER, after(view, span, NEAR));
}

static void add_cue(struct view *view, enum kind kind, struct adr_nearby_cue near)
{
    add_ordered(view, kind, near.cue);
    if (near.cue)
        add(view, kind, adr_hash_pair(ADR_CUE_COUNT + bucket(near.distance), near.cue));
}

static void add_cues_in(struct view *view, enum kind kind, struct range range)
{
    bool seen[ADR_CUE_COUNT] = {[ADR_NO_CUE] = true};

    for (size_t i = range.first; i < range.end; i++) {
        if (!seen[view->context->cues[i]])
            add_ordered(view, kind, view->context->cues[i]);
        seen[view->context->cues[i]] = true;
    }
}

static void add_cues(struct view *view)
{
    const struct adr_pair_context *context = view->context;
    struct adr_context event = adr_cues_around(context->cues, context->words, &view->event->span);
    struct adr_context drug = adr_cues_around(context->cues, context->words, view->drug);
    size_t first = view->features.count;

    add_cue(view, CUE_BEFORE, event.before[0]);
    add(view, CUES_BEFORE, adr_hash_pair(event.before[1].cue, event.before[0].cue));
    add_cue(view, CUE_AFTER, event.after[0]);
    add_cue(view, CUE_BEFORE_DRUG, drug.before[0]);
    add_cue(view, CUE_AFTER_DRUG, drug.after[0]);
    add_cues_in(view, CUE_BETWEEN, view->between);
    add_cues_in(view, CUE_IN_POST, view->document);
    add_ordered(view, CUE_ROLE, adr_context_role(&event));
    add(view, IN_QUESTION, event.in_question);
    /* Cues carry over to other data better than words do, so they are regularised less. */
    for (size_t i = first; i < view->features.count; i++)
        view->features.items[i].weight = 2;
}

static void add_ngrams_in(struct view *view, enum kind kind, struct adr_words words, float length)
{
    size_t first = view->features.count;

    adr_add_word_ngrams(&view->features, kind, words, 2);
    adr_features_normalise(&view->features, first, length);
}

/* The one, two and three words on each side of a mention. */
static void add_neighbours(struct view *view, const struct adr_span *span, enum kind before_kind,
                           enum kind after_kind)
{
    struct adr_words words = view->context->general;
    uint64_t left = 0, right = 0;

    for (size_t step = 0; span->placed && step < 3; step++) {
        size_t back = span->first_word - step, on = span->end_word + step;

        if (step <= span->first_word)
            add(view, before_kind,
                left = adr_hash_pair(left, back ? words.items[back - 1].hash : 0));
        if (on <= words.count)
            add(view, after_kind,
                right = adr_hash_pair(right, on < words.count ? words.items[on].hash : 0));
    }
}

static void add_words(struct view *view)
{
    const struct adr_pair_context *context = view->context;
    const struct adr_span *span = &view->event->span;
    struct adr_words between = words_in(context->general, view->between);

    add_ngrams_in(view, WORDS_IN_POST, words_in(context->general, view->document), 3);
    size_t first = view->features.count;
    adr_add_letter_ngrams(&view->features, LETTERS_IN_POST,
                          words_in(context->words, view->document), 4, 5);
    adr_features_normalise(&view->features, first, 5);
    add_neighbours(view, span, BEFORE_EVENT, AFTER_EVENT);
    add_neighbours(view, view->drug, BEFORE_DRUG, AFTER_DRUG);
    if (!span->placed)
        return;
    add_ngrams_in(view, WORDS_BETWEEN, between, 1.5F);
    add_ngrams_in(view, WORDS_IN_EVENT,
                  adr_words_slice(context->words, span->first_word,
                                  ADR_MIN(span->end_word, span->first_word + REACH)),
                  1);
    add_ngrams_in(view, NEAR_BEFORE, words_in(context->general, before(span, NEAR)), 1.5F);
    add_ngrams_in(view, NEAR_AFTER, words_in(context->general, after(view, span, NEAR)), 1.5F);
    if (view->order != UNPLACED && view->distance <= LONGEST_PATTERN)
        add(view, PATTERN, adr_hash_pair(view->order, adr_words_key(between)));
}

static const struct {
    const char *name;
    void (*add)(struct view *view);
} GROUPS[] = {{"document", add_document},
              {"syntax", add_syntax},
              {"clusters", add_clusters},
              {"cues", add_cues},
              {"words", add_words}};

static void locate(struct view *view)
{
    const struct adr_span *event = &view->event->span, *drug = view->drug;
    const struct adr_span *centre = event->placed ? event : drug;
    struct adr_span start = {.end_word = centre->first_word};

    view->document =
        (struct range){before(centre, REACH).first, after(view, &start, REACH + NEAR).end};
    if (centre->first_word < view->context->words.count && centre->placed) {
        struct adr_passage_bounds passage = view->context->passages[centre->first_word];

        view->document.first = ADR_MAX(view->document.first, passage.first);
        view->document.end = ADR_MIN(view->document.end, passage.end);
    }
    if (!event->placed || !drug->placed)
        return;
    view->order = OVERLAPPING;
    if (drug->end_word <= event->first_word) {
        view->order = DRUG_FIRST;
        view->distance = event->first_word - drug->end_word;
        view->between = before(event, ADR_MIN(view->distance, REACH));
    } else if (event->end_word <= drug->first_word) {
        view->order = EVENT_FIRST;
        view->distance = drug->first_word - event->end_word;
        view->between = after(view, event, ADR_MIN(view->distance, REACH));
    }
}

struct adr_features adr_pair_features(const struct adr_pair_context *context, struct adr_pair pair,
                                      struct adr_arena *arena)
{
    struct view view = {.context = context,
                        .features = {.arena = arena},
                        .event = &context->found->events[pair.event],
                        .drug = &context->found->drugs[pair.drug].span,
                        .rank = pair.rank};

    locate(&view);
    for (size_t i = 0; i < ADR_COUNT(GROUPS); i++)
        if (context->describer->groups >> i & 1)
            GROUPS[i].add(&view);
    return view.features;
}

struct adr_pair_context adr_pair_context_of(const struct adr_describer *describer,
                                            struct adr_post *post, struct adr_arena *arena)
{
    const struct adr_findings *found = &post->found;
    struct adr_words plain = adr_post_words(post),
                     words = adr_words_without_drugs(plain, found, arena);
    struct adr_word *general = adr_words_copy(words, arena);
    const uint32_t *clusters = adr_clusters_of(&describer->clusters, words, arena);
    struct adr_map inferred = {.arena = arena};
    struct adr_passages passages = adr_passages_of(plain, arena);
    struct adr_passage_bounds *passage_of_word =
        ADR_NEW(arena, struct adr_passage_bounds, words.count);

    for (size_t i = 0; i < passages.count; i++)
        for (size_t at = passages.items[i].first; at < passages.items[i].end; at++)
            passage_of_word[at] = passages.items[i];

    for (size_t i = 0; i < found->event_count; i++) {
        const struct adr_event *event = &found->events[i];

        adr_words_mask(general, event->span.first_word, event->span.end_word, ADR_EVENT_MASK);
        if (!event->span.placed)
            *adr_map_at(&inferred, adr_term_key(event->term)) = 1;
    }

    return (struct adr_pair_context){
        describer,       found,
        words,           {general, words.count},
        passage_of_word, adr_cues_mark(describer->cues, plain, found, arena),
        clusters,        inferred};
}

int adr_describer_load(struct adr_describer *describer, const struct adr_setup *setup,
                       struct adr_error *err)
{
    const struct adr_model *file = adr_model_store_open(setup->store, "clusters", "clusters", err);

    if (!file || adr_table_load(&describer->clusters, file, "clusters", setup->arena, err) < 0 ||
        !(describer->cues = adr_cues_load(setup->config, setup->arena, err)))
        return -1;
    describer->clusters_checksum = file->checksum;
    describer->groups = 0;
    for (size_t i = 0; i < ADR_COUNT(GROUPS); i++)
        if (adr_config_has(setup->config, "adrrel.logistic.features", GROUPS[i].name))
            describer->groups |= 1U << i;
    return 0;
}
