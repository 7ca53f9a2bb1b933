/* losses.c - the losses of the encoder's three tasks. reader.h declares this. */
#include "encoder/reader.h"
#include "encoder/tuning.h"
#include "math/sigmoid.h"
#include "math/simd.h"
#include "math/threshold.h"
#include "terms/substances.h"
#include "trunk/steps.h"

#include <math.h>

enum { SAMPLE_POSTS = 24, SHARE = 4 };

/* Of each word's loss and each link's, against the post's. */
static const float WORD_WEIGHT = 0.3F, LINK_WEIGHT = 0.15F;

/* An unmarked post in which the dictionary finds no event teaches little, and is drawn less often.
 */
static const float PLAIN_SHARE = 0.4F;

struct example {
    struct adr_rendering post; /* Cut to one window. */
    const uint32_t *allowed;   /* By word; NULL if the gold does not place its reactions. */
    size_t words;
    bool is_judged, is_report;
    struct link {
        size_t event, drug; /* Pieces. */
        bool holds;
    } * links;
    size_t link_count;
};

struct schedule {
    struct adr_renderer renderer;
    struct example *examples;
    float *chances;
    size_t count;
    struct adr_scans dev;
};

static bool blames(const struct adr_drugs *drugs, const struct adr_findings *gold, size_t event,
                   const struct adr_drug *drug, struct adr_arena *arena)
{
    for (const struct adr_relation *pair = gold->relations.items;
         pair < gold->relations.items + gold->relations.count; pair++)
        if (pair->event == event &&
            (adr_spans_overlap(&gold->drugs[pair->drug].span, &drug->span) ||
             adr_substances_share(
                 adr_substances_of(drugs, gold->drugs[pair->drug].substance, arena),
                 adr_substances_of(drugs, drug->substance, arena))))
            return true;
    return false;
}

/* A reaction none of whose drugs was found says nothing about the others. */
static void add_links(struct example *example, const struct adr_drugs *drugs,
                      const struct adr_scan *scan, struct adr_arena *arena)
{
    const struct adr_findings *gold = &scan->gold->found, *found = &scan->post->found;

    for (size_t event = 0; event < gold->event_count; event++) {
        const struct adr_span *span = &gold->events[event].span;
        size_t before = example->link_count;
        bool any = false;

        for (const struct adr_drug *drug = found->drugs; drug < found->drugs + found->drug_count;
             drug++) {
            bool holds = blames(drugs, gold, event, drug, arena);

            for (size_t word = span->first_word; word < ADR_MIN(span->end_word, example->words) &&
                                                 drug->span.first_word < example->words;
                 word++)
                ADR_APPEND(arena, example->links, example->link_count,
                           (struct link){
                               example->post.by_word[word],
                               drug->span.placed ? example->post.by_word[drug->span.first_word] : 0,
                               holds});
            any |= holds;
        }
        example->link_count = any ? example->link_count : before;
    }
}

static void add_example(struct schedule *schedule, const struct adr_scan *scan,
                        const struct adr_labelled *labelled, float negatives,
                        struct adr_arena *arena)
{
    struct example example = {adr_render(&schedule->renderer, scan, arena),
                              labelled ? labelled->allowed : NULL,
                              .words = scan->post->words.count};
    size_t place = schedule->count;

    example.is_judged = adr_gold_verdict(scan->gold, &example.is_report) &&
                        (!example.is_report || example.post.count <= schedule->renderer.window);
    example.post.count = ADR_MIN(example.post.count, schedule->renderer.window);
    while (example.words && example.post.by_word[example.words - 1] >= example.post.count)
        example.words--;
    if (!example.words || (!example.is_judged && !labelled))
        return;
    add_links(&example, schedule->renderer.lexicon->drugs, scan, arena);
    ADR_APPEND(arena, schedule->examples, schedule->count, example);
    /* Gold that marks anything, or that has a `kind`, was chosen for what it teaches. */
    bool is_chosen = example.is_report || scan->gold->found.event_count ||
                     adr_post_member(scan->post, "kind").data;

    ADR_APPEND(arena, schedule->chances, place,
               is_chosen            ? 1
               : scan->events.count ? negatives
                                    : negatives * PLAIN_SHARE);
}

static void add_label_gradients(const struct example *example, size_t word, uint32_t allowed,
                                const float *outputs, float *gradients)
{
    size_t at = example->post.by_word[word] * ADR_OUTPUTS;
    float probabilities[ADR_LABELS];

    adr_label_gradients(memcpy(probabilities, outputs + at, sizeof probabilities), allowed);
    adr_add_scaled(gradients + at, probabilities, WORD_WEIGHT, ADR_LABELS);
}

static size_t likeliest_reaction(const struct example *example, const float *outputs)
{
    size_t likeliest = 0;
    float best = -INFINITY;

    for (size_t word = 0; word < example->words; word++) {
        const float *scores = outputs + example->post.by_word[word] * ADR_OUTPUTS;

        if (scores[ADR_IN_REACTION] - scores[ADR_OUTSIDE] > best) {
            best = scores[ADR_IN_REACTION] - scores[ADR_OUTSIDE];
            likeliest = word;
        }
    }
    return likeliest;
}

/* OUTPUTS and GRADIENTS begin at the sequence's opener. */
static void add_gradients(const struct example *example, const float *outputs, float *gradients)
{
    size_t count = example->post.count + 2;
    float miss = (float)adr_sigmoid(adr_report_output(outputs, count)) - (float)example->is_report;

    for (size_t i = 0; example->is_judged && i < count; i++)
        gradients[i * ADR_OUTPUTS + ADR_OUT_REPORT] = miss / (float)count;
    outputs += ADR_OUTPUTS;
    gradients += ADR_OUTPUTS;
    for (size_t word = 0; example->allowed && word < example->words; word++)
        add_label_gradients(example, word, example->allowed[word], outputs, gradients);
    if (!example->allowed && example->is_report) /* It has a reaction somewhere. */
        add_label_gradients(example, likeliest_reaction(example, outputs), 1 << ADR_IN_REACTION,
                            outputs, gradients);
    for (const struct link *link = example->links; link < example->links + example->link_count;
         link++) {
        size_t query = link->event * ADR_OUTPUTS + ADR_OUT_QUERY,
               key = link->drug * ADR_OUTPUTS + ADR_OUT_KEY;
        float gradient =
            LINK_WEIGHT *
            ((float)adr_sigmoid(adr_dot(outputs + query, outputs + key, ADR_LINK_SIZE)) -
             (float)link->holds);

        adr_add_scaled(gradients + query, outputs + key, gradient, ADR_LINK_SIZE);
        adr_add_scaled(gradients + key, outputs + query, gradient, ADR_LINK_SIZE);
    }
}

static struct adr_pieces pieces_of(const struct schedule *schedule, const size_t *examples,
                                   size_t count, struct adr_arena *arena)
{
    struct adr_pieces pieces = {0};

    for (size_t i = 0; i < count; i++)
        adr_pieces_add(&pieces, schedule->renderer.base,
                       schedule->examples[examples[i]].post.pieces,
                       schedule->examples[examples[i]].post.count, arena);
    return pieces;
}

static void learn(const void *context, struct adr_share *share)
{
    const struct schedule *schedule = context;
    const struct adr_adapter *adapter = share->transformer->adapter;
    struct adr_arena *arena = &share->arena;
    struct adr_pieces pieces = pieces_of(schedule, share->examples, share->count, arena);
    struct adr_matrix states = adr_transformer_run(share->transformer, pieces, &share->tape, arena),
                      outputs = adr_head_outputs(adapter, states, arena);
    struct adr_matrix gradients =
        adr_matrix_of(ADR_NEW(arena, float, pieces.count *ADR_OUTPUTS), pieces.count, ADR_OUTPUTS);

    for (size_t i = 0, first = 0; i < pieces.sequences; first = pieces.ends[i++])
        add_gradients(&schedule->examples[share->examples[i]], adr_row(outputs, first),
                      adr_row(gradients, first));
    for (size_t row = 0; row < gradients.rows; row++)
        adr_add_scaled(share->gradients.head_bias, adr_row(gradients, row), 1, ADR_OUTPUTS);
    adr_multiply(adr_transposed(gradients), states, 1, share->gradients.head);
    adr_multiply(gradients, adapter->head, 0, states);
    adr_transformer_backward(share->transformer, pieces, &share->tape, states, &share->gradients);
}

/* By the F1 of posts, each scored as its likeliest word. */
static double validate(const void *context, const struct adr_transformer *transformer,
                       float *threshold)
{
    const struct schedule *schedule = context;
    struct adr_arena arena = {0};
    const struct adr_reading *readings =
        adr_read_with(&schedule->renderer, transformer, schedule->dev, &arena);
    struct adr_outcomes outcomes = {0};

    for (size_t i = 0; i < schedule->dev.count; i++) {
        struct adr_outcome outcome = {0};

        for (size_t word = 0; word < schedule->dev.items[i].post->words.count; word++)
            outcome.score = fmax(outcome.score, adr_reading_belief(&readings[i], word));
        if (adr_gold_verdict(schedule->dev.items[i].gold, &outcome.positive))
            ADR_APPEND(&arena, outcomes.items, outcomes.count, outcome);
    }
    *threshold = (float)adr_threshold_for_f1(outcomes);
    double merit = adr_f_score(outcomes, *threshold, 1);
    adr_arena_release(&arena);
    return merit;
}

int adr_reader_train(const struct adr_training_set *set, struct adr_error *err)
{
    const struct adr_setup *setup = &set->training->setup;
    float negatives = (float)adr_config_real(setup->config, "encoder.negatives");
    struct schedule schedule = {.dev = set->dev};
    struct adr_labelled_posts labelled, unused;

    if (adr_renderer_load(&schedule.renderer, setup, set->lexicon, err) < 0 ||
        adr_label_training_set(set, &labelled, &unused, err) < 0)
        return -1;
    for (size_t i = 0, next = 0; i < set->train.count; i++) {
        bool is_labelled =
            next < labelled.count && labelled.items[next].scan == &set->train.items[i];

        add_example(&schedule, &set->train.items[i], is_labelled ? &labelled.items[next++] : NULL,
                    negatives, setup->arena);
    }
    if (!schedule.count)
        return ADR_FAIL(err, "the encoder finds no text in the gold");
    size_t sample[SAMPLE_POSTS];

    for (size_t i = 0; i < SAMPLE_POSTS; i++)
        sample[i] = i * schedule.count / SAMPLE_POSTS;
    struct adr_task task = {"encoder",
                            "encoder",
                            &schedule,
                            schedule.count,
                            ADR_OUTPUTS,
                            SHARE,
                            schedule.chances,
                            pieces_of(&schedule, sample, SAMPLE_POSTS, setup->arena),
                            learn,
                            validate};
    return adr_tune(&task, schedule.renderer.base, set->lexicon->kernel, set->training, err);
}

int adr_reader_train_alone(const struct adr_training *training, struct adr_error *err)
{
    struct adr_lexicon lexicon = {0};

    if (adr_lexicon_load(&lexicon, &training->setup, err) < 0)
        return -1;
    struct adr_training_set set = adr_training_set_of(training, &lexicon);

    return adr_reader_train(&set, err);
}
