#include "encoder/reader.h"

#include "base/hash.h"
#include "math/sigmoid.h"
#include "math/simd.h"
#include "tagging/pairs.h"

#include <math.h>
#include <pthread.h>

enum { BATCH_PIECES = 192, NEAREST_DRUGS = 3 };
static const float CERTAIN = 20; /* In log odds. */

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
    const uint8_t *hints;
    size_t length;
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
        adr_adapter_load(&reader->adapter, reader->renderer.base, file, ADR_ENCODER_OUTPUTS,
                         setup->arena, err) < 0)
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

ADR_VECTORISED static void apply_head(const struct adr_adapter *adapter, const float *state,
                                      float *outputs)
{
    for (size_t i = 0; i < adapter->head.rows; i++)
        outputs[i] = adr_dot(state, adr_row(adapter->head, i), adapter->head.columns) +
                     adapter->head_bias[i];
}

static struct adr_matrix head_outputs(const struct adr_adapter *adapter, struct adr_matrix states,
                                      struct adr_arena *arena)
{
    struct adr_matrix outputs = adr_new_rows(states.rows, adapter->head.rows, arena);

    for (size_t row = 0; row < states.rows; row++)
        apply_head(adapter, adr_row(states, row), adr_row(outputs, row));
    return outputs;
}

static float report_output(const float *outputs, size_t count)
{
    float sum = 0;

    for (size_t i = 0; i < count; i++)
        sum += outputs[i * ADR_ENCODER_OUTPUTS + ADR_OUT_REPORT];
    return sum / (float)count;
}

static struct adr_matrix hints_of(struct batch *batch)
{
    struct adr_matrix hints = batch->transformer->adapter->hints,
                      rows = adr_zero_rows(batch->pieces.count, hints.columns, &batch->arena);

    for (const struct window *window = batch->windows; window < batch->windows + batch->count;
         window++)
        for (size_t i = 0; i < window->length; i++)
            if (window->hints[i])
                adr_add_to_rows(adr_rows(rows, window->row + 1 + i, 1),
                                adr_row(hints, window->hints[i]));
    return rows;
}

static void flush(struct batch *batch)
{
    if (!batch->count)
        return;
    batch->pieces.additions = hints_of(batch);
    struct adr_matrix outputs = head_outputs(
        batch->transformer->adapter,
        adr_transformer_run(batch->transformer, batch->pieces, NULL, &batch->arena), &batch->arena);

    for (const struct window *window = batch->windows; window < batch->windows + batch->count;
         window++) {
        float report = report_output(adr_row(outputs, window->row),
                                     batch->pieces.ends[window - batch->windows] - window->row);

        for (size_t i = window->first; i < window->end; i++) {
            memcpy(window->outputs + i * ADR_ENCODER_OUTPUTS, adr_row(outputs, window->row + 1 + i),
                   ADR_ENCODER_OUTPUTS * sizeof(float));
            window->outputs[i * ADR_ENCODER_OUTPUTS + ADR_OUT_REPORT] = report;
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
                                               post.ids + start, length, &batch->arena),
                                decided - start,
                                start + length == post.count ? length : size * 3 / 4,
                                outputs + start * ADR_ENCODER_OUTPUTS,
                                post.hints + start,
                                length};

        ADR_APPEND(&batch->arena, batch->windows, batch->count, window);
        decided = start + window.end;
        /* BLIS sums in an order that depends on the number of rows. */
        if (batch->pieces.count >= BATCH_PIECES || batch->transformer->is_float)
            flush(batch);
    }
}

static struct adr_encoding *read_with(const struct adr_renderer *renderer,
                                      const struct adr_transformer *transformer,
                                      struct adr_scans scans, struct adr_arena *arena)
{
    struct adr_encoding *readings = ADR_NEW(arena, struct adr_encoding, scans.count);
    struct batch batch = {.transformer = transformer};

    for (size_t i = 0; i < scans.count; i++) {
        struct adr_rendering post = adr_render(renderer, &scans.items[i], arena);
        size_t words = scans.items[i].post->words.count;
        float *outputs = ADR_NEW(arena, float, (post.count + 1) * ADR_ENCODER_OUTPUTS);

        readings[i] = (struct adr_encoding){0, ADR_NEW(arena, struct adr_probabilities, words),
                                            ADR_NEW(arena, const float *, words), outputs};
        for (size_t word = 0; word < words; word++)
            readings[i].word_outputs[word] = outputs + post.by_word[word] * ADR_ENCODER_OUTPUTS;
        outputs[ADR_OUTSIDE] = CERTAIN; /* These two stand if there is no piece. */
        outputs[ADR_OUT_REPORT] = -CERTAIN;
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

struct adr_encoding *adr_reader_read(struct adr_reader *reader, struct adr_scans scans)
{
    if (!scans.count)
        return NULL;
    pthread_mutex_lock(&reader->making);
    if (!reader->transformer.base)
        reader->transformer =
            adr_transformer_make(reader->renderer.base, &reader->adapter,
                                 reader->renderer.lexicon->kernel, false, reader->arena);
    pthread_mutex_unlock(&reader->making);
    return read_with(&reader->renderer, &reader->transformer, scans, scans.items->post->arena);
}

static double belief(const struct adr_encoding *reading, size_t word)
{
    return sqrt(reading->probabilities[word].of[ADR_IN_REACTION] *
                adr_sigmoid(reading->word_outputs[word][ADR_OUT_REPORT]));
}

struct adr_relations adr_encoding_pairs(const struct adr_encoding *reading,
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
            score = fmax(score, belief(reading, word) *
                                    adr_sigmoid(adr_dot(reading->word_outputs[word] + ADR_OUT_QUERY,
                                                        key + ADR_OUT_KEY, ADR_ENCODER_LINK_SIZE)));
        /* As a record holds it, so that adrrel finds the same with and without adrner's candidates.
         */
        ADR_APPEND(post->arena, scored.items, scored.count,
                   (struct adr_relation){pair->drug, pair->event, round(score * 1e4) / 1e4});
    }
    return scored;
}
