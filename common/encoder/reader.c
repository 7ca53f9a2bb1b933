#include "encoder/reader.h"

#include "base/hash.h"
#include "math/sigmoid.h"
#include "math/simd.h"
#include "tagging/pairs.h"
#include "trunk/steps.h"

#include <math.h>
#include <pthread.h>

enum { BATCH_PIECES = 192, NEAREST_DRUGS = 3 };

struct adr_reader {
    struct adr_renderer renderer;
    struct adr_adapter adapter;
    uint32_t checksum;
    pthread_mutex_t making;
    struct adr_arena *arena;
    struct adr_transformer transformer;
};

/* A long post goes through in windows that overlap by half. Each decides the pieces nearest its
 * middle. */
struct window {
    size_t row;        /* Of its opener, in the batch. */
    size_t first, end; /* The pieces that it decides, from its own first. */
    float *outputs;    /* The place of its first piece among the post's. */
};

struct batch {
    const struct adr_transformer *transformer;
    struct adr_arena arena;
    struct adr_pieces pieces;
    struct window *windows;
    size_t count;
};

struct adr_reader *adr_reader_load(const struct adr_setup *setup, const struct adr_lexicon *lexicon,
                                   struct adr_error *err)
{
    struct adr_reader *reader = ADR_NEW(setup->arena, struct adr_reader, 1);
    const struct adr_model *file;

    *reader = (struct adr_reader){.making = PTHREAD_MUTEX_INITIALIZER,
                                  .arena = adr_arena_child(setup->arena)};
    if (adr_renderer_load(&reader->renderer, setup, lexicon, err) < 0 ||
        !(file = adr_model_store_open(setup->store, "encoder", "encoder", err)) ||
        adr_adapter_load(&reader->adapter, reader->renderer.base, file, ADR_OUTPUTS, setup->arena,
                         err) < 0)
        return NULL;
    reader->checksum = file->checksum;
    return reader;
}

uint32_t adr_reader_checksum(const struct adr_reader *reader)
{
    return reader->checksum;
}

double adr_reader_threshold(const struct adr_reader *reader)
{
    return reader->adapter.shape.threshold;
}

static uint64_t with_span(uint64_t hash, const struct adr_span *span)
{
    return adr_hash_pair(adr_hash_pair(hash, span->start), span->end);
}

struct adr_str adr_reader_digest(const struct adr_reader *reader, const struct adr_post *post)
{
    const struct adr_findings *found = &post->found;
    uint64_t hash = adr_hash_more(adr_hash_pair(reader->checksum, found->drug_count), post->text);

    for (size_t i = 0; i < found->drug_count; i++)
        hash = adr_hash_more(with_span(hash, &found->drugs[i].span), found->drugs[i].substance);
    for (size_t i = 0; i < found->event_count; i++)
        hash = with_span(hash, &found->events[i].span);
    return adr_str_of(adr_arena_printf(post->arena, "\"%016llx\"", (unsigned long long)hash));
}

ADR_VECTORISED static void apply_head(const struct adr_adapter *adapter, const float *state,
                                      float *outputs)
{
    for (size_t i = 0; i < adapter->head.rows; i++)
        outputs[i] = adr_dot(state, adr_row(adapter->head, i), adapter->head.columns) +
                     adapter->head_bias[i];
}

struct adr_matrix adr_head_outputs(const struct adr_adapter *adapter, struct adr_matrix states,
                                   struct adr_arena *arena)
{
    struct adr_matrix outputs = adr_new_rows(states.rows, adapter->head.rows, arena);

    for (size_t row = 0; row < states.rows; row++)
        apply_head(adapter, adr_row(states, row), adr_row(outputs, row));
    return outputs;
}

float adr_report_output(const float *outputs, size_t count)
{
    float sum = 0;

    for (size_t i = 0; i < count; i++)
        sum += outputs[i * ADR_OUTPUTS + ADR_OUT_REPORT];
    return sum / (float)count;
}

static void flush(struct batch *batch)
{
    if (!batch->count)
        return;
    struct adr_matrix outputs = adr_head_outputs(
        batch->transformer->adapter,
        adr_transformer_run(batch->transformer, batch->pieces, NULL, &batch->arena), &batch->arena);

    for (const struct window *window = batch->windows; window < batch->windows + batch->count;
         window++) {
        float report = adr_report_output(adr_row(outputs, window->row),
                                         batch->pieces.ends[window - batch->windows] - window->row);

        for (size_t i = window->first; i < window->end; i++) {
            memcpy(window->outputs + i * ADR_OUTPUTS, adr_row(outputs, window->row + 1 + i),
                   ADR_OUTPUTS * sizeof(float));
            window->outputs[i * ADR_OUTPUTS + ADR_OUT_REPORT] = report;
        }
    }
    adr_arena_reset(&batch->arena);
    batch->pieces = (struct adr_pieces){0};
    batch->count = 0;
}

static void add_windows(struct batch *batch, struct adr_rendering post, size_t size, float *outputs)
{
    for (size_t start = 0, decided = 0; decided < post.count; start += size / 2) {
        size_t length = ADR_MIN(size, post.count - start);
        struct window window = {adr_pieces_add(&batch->pieces, batch->transformer->base,
                                               post.pieces + start, length, &batch->arena),
                                decided - start,
                                start + length == post.count ? length : size * 3 / 4,
                                outputs + start * ADR_OUTPUTS};

        ADR_APPEND(&batch->arena, batch->windows, batch->count, window);
        decided = start + window.end;
        /* BLIS sums in an order that depends on the number of rows. */
        if (batch->pieces.count >= BATCH_PIECES || batch->transformer->is_float)
            flush(batch);
    }
}

struct adr_reading *adr_read_with(const struct adr_renderer *renderer,
                                  const struct adr_transformer *transformer, struct adr_scans scans,
                                  struct adr_arena *arena)
{
    struct adr_reading *readings = ADR_NEW(arena, struct adr_reading, scans.count);
    struct batch batch = {.transformer = transformer};

    for (size_t i = 0; i < scans.count; i++) {
        struct adr_rendering post = adr_render(renderer, &scans.items[i], arena);
        size_t words = scans.items[i].post->words.count;
        float *outputs = ADR_NEW(arena, float, (post.count + 1) * ADR_OUTPUTS);

        readings[i] = (struct adr_reading){0, ADR_NEW(arena, struct adr_probabilities, words),
                                           ADR_NEW(arena, const float *, words), outputs};
        for (size_t word = 0; word < words; word++)
            readings[i].word_outputs[word] = outputs + post.by_word[word] * ADR_OUTPUTS;
        outputs[ADR_OUTSIDE] =
            -(outputs[ADR_OUT_REPORT] = -20); /* These stand if there is no piece. */
        add_windows(&batch, post, renderer->window, outputs);
    }
    flush(&batch);
    adr_arena_release(&batch.arena);
    for (size_t i = 0; i < scans.count; i++) {
        for (size_t word = 0; word < scans.items[i].post->words.count; word++) {
            adr_softmax(memcpy(readings[i].probabilities[word].of, readings[i].word_outputs[word],
                               ADR_LABELS * sizeof(float)),
                        ADR_LABELS);
            readings[i].relevance = fmax(
                readings[i].relevance, adr_sigmoid(readings[i].word_outputs[word][ADR_OUT_REPORT]));
        }
    }
    return readings;
}

struct adr_reading *adr_reader_read(struct adr_reader *reader, struct adr_scans scans)
{
    if (!scans.count)
        return NULL;
    pthread_mutex_lock(&reader->making);
    if (!reader->transformer.base)
        reader->transformer =
            adr_transformer_make(reader->renderer.base, &reader->adapter,
                                 reader->renderer.lexicon->kernel, false, reader->arena);
    pthread_mutex_unlock(&reader->making);
    return adr_read_with(&reader->renderer, &reader->transformer, scans, scans.items->post->arena);
}

double adr_reading_belief(const struct adr_reading *reading, size_t word)
{
    return sqrt(reading->probabilities[word].of[ADR_IN_REACTION] *
                adr_sigmoid(reading->word_outputs[word][ADR_OUT_REPORT]));
}

struct adr_relations adr_reading_pairs(const struct adr_reading *reading,
                                       const struct adr_post *post)
{
    struct adr_pairs pairs = adr_pairs_of(post, NEAREST_DRUGS, post->arena);
    struct adr_relations scored = {0};

    for (const struct adr_pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        const struct adr_span *event = &post->found.events[pair->event].span,
                              *drug = &post->found.drugs[pair->drug].span;
        const float *key = drug->first_word < drug->end_word
                               ? reading->word_outputs[drug->first_word]
                               : reading->given_drug;
        double score = 0;

        for (size_t word = event->first_word;
             word < (event->placed ? event->end_word : post->words.count); word++)
            score = fmax(score, adr_reading_belief(reading, word) *
                                    adr_sigmoid(adr_dot(reading->word_outputs[word] + ADR_OUT_QUERY,
                                                        key + ADR_OUT_KEY, ADR_LINK_SIZE)));
        /* As a record holds it, so that adrrel finds the same with and without adrner's candidates.
         */
        ADR_APPEND(post->arena, scored.items, scored.count,
                   (struct adr_relation){pair->drug, pair->event, round(score * 1e4) / 1e4});
    }
    return scored;
}
