#include "adrner/blstm/tagger.h"

#include "math/layer.h"
#include "math/sigmoid.h"
#include "math/simd.h"

#include <stdatomic.h>

enum { GROUP = 6 * ADR_TILE_ROWS }; /* Posts whose gates fit in the cache beside the weights. */

/* A projection is written once and then published, so readers need no lock. The common words come
 * early in any stream, so nothing is ever evicted. */
struct cache {
    const float *_Atomic *by_word;
    float *rows;
    atomic_size_t used;
    size_t capacity;
};

struct pass {
    const struct adr_direction *weights;
    struct adr_layer input, recurrent;
    struct cache cache;
    bool backwards;
};

struct adr_tagger {
    const struct adr_blstm_weights *network;
    const struct adr_vocabulary *vocabulary;
    struct pass passes[2];
};

/* Each array has a row for each post of a group. */
struct workspace {
    float *vectors, *projections, *gates, *states, *outputs;
    struct adr_arena scratch;
};

struct adr_tagger *adr_tagger_make(const struct adr_blstm_weights *network,
                                   const struct adr_vocabulary *vocabulary,
                                   const struct adr_kernel *kernel, size_t cached,
                                   struct adr_arena *arena)
{
    struct adr_tagger *tagger = ADR_NEW(arena, struct adr_tagger, 1);

    tagger->network = network;
    tagger->vocabulary = vocabulary;
    for (size_t i = 0; i < 2; i++) {
        struct pass *pass = &tagger->passes[i];

        pass->weights = &network->directions[i];
        pass->input = adr_layer_make(kernel, pass->weights->lstm.input, arena);
        pass->recurrent = adr_layer_make(kernel, pass->weights->lstm.recurrent, arena);
        pass->cache.by_word =
            adr_arena_zero(arena, adr_vocabulary_size(vocabulary), sizeof *pass->cache.by_word);
        pass->cache.rows =
            adr_arena_alloc(arena, cached, pass->weights->lstm.input.columns * sizeof(float));
        pass->cache.capacity = cached;
        pass->backwards = i;
    }
    return tagger;
}

static void remember(struct cache *cache, uint32_t word, const float *projection, size_t size)
{
    if (cache->used >= cache->capacity || cache->by_word[word])
        return;
    size_t row = cache->used++;
    if (row < cache->capacity)
        cache->by_word[word] =
            memcpy(cache->rows + row * size, projection, size * sizeof *projection);
}

static void project(const struct adr_tagger *tagger, struct pass *pass,
                    const struct adr_blstm_token *tokens, size_t count, const float **projections,
                    struct workspace *work)
{
    size_t width = tagger->network->width, size = pass->weights->lstm.input.columns, missed = 0;
    const struct adr_blstm_token *missing[GROUP];

    for (size_t i = 0; i < count; i++) {
        projections[i] = tokens[i].spelling ? NULL : pass->cache.by_word[tokens[i].word];
        if (projections[i])
            continue;
        adr_vocabulary_vector(tagger->vocabulary, tokens[i], work->vectors + missed * width);
        projections[i] = work->projections + missed * size;
        missing[missed++] = &tokens[i];
    }
    adr_layer_apply(&pass->input, work->vectors, missed, work->projections, &work->scratch);
    for (size_t i = 0; i < missed; i++)
        if (!missing[i]->spelling)
            remember(&pass->cache, missing[i]->word, work->projections + i * size, size);
}

/* The output layer is linear, so each direction can add its half of the scores as it goes. */
ADR_VECTORISED static void add_scores(struct adr_matrix weights, const float *output,
                                      struct adr_probabilities *scores)
{
    for (size_t label = 0; label < weights.rows; label++)
        scores->of[label] +=
            adr_dot(weights.data + label * weights.columns, output, weights.columns) / 2;
}

static void run_pass(const struct adr_tagger *tagger, struct pass *pass,
                     const struct adr_sequence *group, size_t count, struct workspace *work)
{
    size_t units = tagger->network->units, size = ADR_GATES * units;
    struct adr_blstm_token tokens[GROUP];
    const float *projections[GROUP];
    size_t places[GROUP];

    memset(work->states, 0, count * units * sizeof(float));
    memset(work->gates, 0, count * size * sizeof(float));
    for (size_t step = 0; step < group->length; step++) {
        while (group[count - 1].length <= step)
            count--;
        for (size_t i = 0; i < count; i++) {
            places[i] = pass->backwards ? group[i].length - 1 - step : step;
            tokens[i] = group[i].tokens[places[i]];
        }
        project(tagger, pass, tokens, count, projections, work);
        if (step)
            adr_layer_apply(&pass->recurrent, work->outputs, count, work->gates, &work->scratch);
        for (size_t i = 0; i < count; i++) {
            float *output = work->outputs + i * units;
            struct adr_matrix gates = adr_matrix_of(work->gates + i * size, 1, size);

            adr_add_to_rows(gates, projections[i]);
            adr_add_to_rows(gates, pass->weights->lstm.bias);
            adr_lstm_cell(units, adr_row(pass->weights->hints, tokens[i].hint), gates.data,
                          work->states + i * units, output);
            add_scores(tagger->network->output, output, &group[i].probabilities[places[i]]);
        }
    }
}

static void turn_into_probabilities(const struct adr_sequence *sequence, bool has_post_head)
{
    float highest = -INFINITY;

    for (size_t at = 0; at < sequence->length; at++)
        highest = ADR_MAX(highest, sequence->probabilities[at].of[ADR_REPORT]);
    float report = has_post_head ? fmaxf((float)adr_sigmoid(highest), 1e-9F) : 0;

    for (size_t at = 0; at < sequence->length; at++) {
        adr_softmax(sequence->probabilities[at].of, ADR_LABELS);
        sequence->probabilities[at].of[ADR_REPORT] = report;
    }
}

void adr_tagger_run(struct adr_tagger *tagger, struct adr_sequence *sequences, size_t count)
{
    const struct adr_blstm_weights *network = tagger->network;
    size_t rows = ADR_MIN(count, GROUP), cells = rows * network->units;
    struct adr_arena arena = {0};
    struct workspace work = {
        .vectors = adr_arena_aligned(&arena, rows * network->width, sizeof(float)),
        .projections = adr_arena_aligned(&arena, cells * ADR_GATES, sizeof(float)),
        .gates = adr_arena_aligned(&arena, cells * ADR_GATES, sizeof(float)),
        .states = adr_arena_aligned(&arena, cells, sizeof(float)),
        .outputs = adr_arena_aligned(&arena, cells, sizeof(float)),
    };

    adr_sort(sequences, count, sizeof *sequences, adr_longest_first);
    for (size_t i = 0; i < count; i++)
        for (size_t at = 0; at < sequences[i].length; at++)
            memcpy(sequences[i].probabilities[at].of, network->output_bias,
                   network->output.rows * sizeof(float));
    for (struct pass *pass = tagger->passes; pass < tagger->passes + 2; pass++)
        for (size_t first = 0; first < count; first += GROUP)
            run_pass(tagger, pass, sequences + first, ADR_MIN(GROUP, count - first), &work);
    for (size_t i = 0; i < count; i++)
        turn_into_probabilities(&sequences[i], network->has_post_head);
    adr_arena_release(&work.scratch);
    adr_arena_release(&arena);
}
