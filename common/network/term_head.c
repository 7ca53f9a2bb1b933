#include "network/term_head.h"

#include "math/simd.h"

#include <math.h>

enum { LONGEST_PHRASE = 24 }; /* Words. */

static const float SHARPNESS = 20; /* A logit is a cosine times this. */
static const float COSINE_OF_NONE = 0.35F;
/* These two slow the learning of weights that would otherwise swamp a meaning of length one. */
static const float CONTEXT_GAIN = 1.0F / 32, OFFSET_GAIN = 1.0F / 4;
static const float SHORTEST_QUERY = 0.05F;
static const float IMPOSSIBLE = -1000;

/* Two entries have one name where a terminology lists a starter term under another. */
uint32_t adr_term_choice(const struct adr_events *events, uint64_t key)
{
    uint32_t place = adr_map_get(&events->by_term, key);

    return place ? adr_map_get(&events->by_term, adr_term_key(events->terms[place - 1].name)) - 1
                 : (uint32_t)events->count;
}

static uint32_t choice_of_entry(const struct adr_events *events, uint32_t entry)
{
    return events->has_hierarchy ? adr_term_choice(events, adr_term_key(events->terms[entry].name))
                                 : entry;
}

static struct adr_matrix centroids_of(const struct adr_events *events,
                                      const struct adr_meanings *meanings, struct adr_arena *arena)
{
    struct adr_matrix centroids = adr_zero_rows(events->count + 1, meanings->width, arena);
    float *vector = ADR_NEW(arena, float, meanings->width);

    for (size_t name = 0; name < events->listed_count; name++) {
        meanings->of_name(meanings, name, memset(vector, 0, meanings->width * sizeof *vector));
        adr_add_to_rows(adr_rows(centroids, choice_of_entry(events, events->listed[name].entry), 1),
                        vector);
    }
    for (size_t row = 0; row < events->count; row++)
        adr_normalise(adr_row(centroids, row), centroids.columns);
    return centroids;
}

struct adr_term_head adr_term_head_make(const struct adr_events *events,
                                        struct adr_meanings *meanings,
                                        const struct adr_heads *heads, const uint64_t *learnt_terms,
                                        const struct adr_kernel *kernel, struct adr_arena *arena)
{
    struct adr_term_head head = {events, meanings, heads,
                                 ADR_NEW(arena, uint32_t, heads->terms.rows),
                                 .biases = ADR_NEW(arena, float, events->count + 1)};
    bool *has_row = ADR_NEW(arena, bool, events->count + 1);

    if (meanings->prepare)
        meanings->prepare(meanings);
    head.centroids = centroids_of(events, meanings, arena);
    for (uint32_t entry = 0; entry < events->count; entry++)
        head.biases[entry] = choice_of_entry(events, entry) == entry ? 0 : IMPOSSIBLE;
    head.biases[events->count] = SHARPNESS * COSINE_OF_NONE;
    for (size_t row = 0; row < heads->terms.rows; row++) {
        uint32_t choice = adr_term_choice(events, learnt_terms[row]);

        head.learnt_entries[row] = choice = has_row[choice] ? (uint32_t)events->count : choice;
        has_row[choice] = true;
        if (!kernel || choice == events->count)
            continue;
        adr_add_scaled(adr_row(head.centroids, choice), adr_row(heads->terms, row), OFFSET_GAIN,
                       meanings->width);
        head.biases[choice] += ADR_BIAS_GAIN * adr_row(heads->terms, row)[meanings->width];
    }
    if (kernel)
        head.layer = adr_layer_make(kernel, adr_transposed(head.centroids), arena);
    return head;
}

static struct adr_matches voters_of(struct adr_event_span span)
{
    return adr_matches_over(span.input->scan->events, span.first_word, span.end_word);
}

static size_t votes_of(struct adr_match match, struct adr_event_span span)
{
    return match.first <= span.first_word && match.end >= span.end_word ? ADR_VOTES : 1;
}

static void make_queries(const struct adr_term_head *head, struct adr_term_pass *pass,
                         struct adr_matrix states, struct adr_arena *arena)
{
    size_t width = pass->queries.columns;

    for (size_t row = 0; row < pass->queries.rows; row++) {
        struct adr_event_span span = pass->spans[row];
        struct adr_words words =
            adr_words_slice(span.input->scan->post->words, span.first_word,
                            ADR_MIN(span.end_word, span.first_word + LONGEST_PHRASE));

        head->meanings->of_words(head->meanings, adr_words_join(words, arena),
                                 adr_row(pass->queries, row));
        adr_span_mean(span, states, adr_row(pass->contexts, row));
    }
    adr_scale_rows(pass->contexts, CONTEXT_GAIN);
    adr_add_product(pass->contexts, head->heads->context, pass->queries);
    for (size_t row = 0; row < pass->queries.rows; row++) {
        const float *query = adr_row(pass->queries, row);

        pass->lengths[row] = fmaxf(sqrtf(adr_dot(query, query, width)), SHORTEST_QUERY);
        adr_scale_rows(adr_rows(pass->queries, row, 1), 1 / pass->lengths[row]);
    }
}

/* In training the offsets keep changing, and so stay apart from the centroids. */
static void training_cosines(const struct adr_term_head *head, const struct adr_term_pass *pass,
                             struct adr_arena *arena)
{
    struct adr_matrix terms = head->heads->terms,
                      extras = adr_new_rows(pass->queries.rows, terms.rows, arena);
    size_t width = pass->queries.columns;

    adr_multiply(pass->queries, adr_transposed(head->centroids), 0, pass->probabilities);
    if (terms.rows)
        adr_multiply(pass->queries, adr_transposed(adr_columns(terms, 0, width)), 0, extras);
    for (size_t row = 0; row < extras.rows; row++)
        for (size_t i = 0; i < terms.rows; i++)
            if (head->learnt_entries[i] < head->events->count)
                adr_row(pass->probabilities, row)[head->learnt_entries[i]] +=
                    OFFSET_GAIN * adr_row(extras, row)[i] +
                    ADR_BIAS_GAIN / SHARPNESS * adr_row(terms, i)[width];
}

ADR_VECTORISED static void sharpen(float *restrict cosines, const float *restrict biases,
                                   size_t count)
{
    for (size_t i = 0; i < count; i++)
        cosines[i] = SHARPNESS * cosines[i] + biases[i];
}

struct adr_term_pass adr_term_head_run(const struct adr_term_head *head,
                                       const struct adr_event_span *spans, size_t count,
                                       struct adr_matrix states, struct adr_arena *arena)
{
    struct adr_term_pass pass = {spans, adr_zero_rows(count, states.columns, arena),
                                 adr_zero_rows(count, head->centroids.columns, arena),
                                 ADR_NEW(arena, float, count),
                                 adr_new_rows(count, head->centroids.rows, arena)};

    make_queries(head, &pass, states, arena);
    if (head->layer.kernel)
        adr_layer_apply(&head->layer, pass.queries.data, count, pass.probabilities.data,
                        adr_arena_child(arena));
    else
        training_cosines(head, &pass, arena);
    for (size_t row = 0; row < count; row++) {
        struct adr_matches voters = voters_of(spans[row]);
        float *logits = adr_row(pass.probabilities, row);

        sharpen(logits, head->biases, pass.probabilities.columns);
        for (size_t i = 0; i < voters.count; i++)
            for (size_t vote = 0; vote < votes_of(voters.items[i], spans[row]); vote++)
                logits[choice_of_entry(head->events, voters.items[i].entry)] +=
                    ADR_BIAS_GAIN * head->heads->votes[vote];
        adr_softmax(logits, pass.probabilities.columns);
    }
    return pass;
}

/* Adds the gradients of the learnt terms, and their share of the queries' to QUERY_GRADIENTS. */
static void learnt_terms_backward(const struct adr_term_head *head,
                                  const struct adr_term_pass *pass,
                                  const struct adr_heads *gradients,
                                  struct adr_matrix query_gradients, struct adr_arena *arena)
{
    struct adr_matrix extras = adr_zero_rows(pass->queries.rows, gradients->terms.rows, arena);
    size_t width = pass->queries.columns;

    for (size_t row = 0; row < extras.rows; row++) {
        for (size_t i = 0; i < extras.columns; i++) {
            if (head->learnt_entries[i] == head->events->count)
                continue;
            float gradient = adr_row(pass->probabilities, row)[head->learnt_entries[i]];

            adr_row(extras, row)[i] = SHARPNESS * OFFSET_GAIN * gradient;
            adr_row(gradients->terms, i)[width] += ADR_BIAS_GAIN * gradient;
        }
    }
    adr_multiply(adr_transposed(extras), pass->queries, 1, adr_columns(gradients->terms, 0, width));
    adr_multiply(extras, adr_columns(head->heads->terms, 0, width), 1, query_gradients);
}

void adr_term_head_backward(const struct adr_term_head *head, const struct adr_term_pass *pass,
                            const struct adr_heads *gradients, struct adr_matrix state_gradients,
                            struct adr_arena *arena)
{
    size_t count = pass->queries.rows, width = pass->queries.columns;
    struct adr_matrix queries = adr_new_rows(count, width, arena),
                      contexts = adr_new_rows(count, state_gradients.columns, arena);

    adr_multiply(pass->probabilities, head->centroids, 0, queries);
    adr_scale_rows(queries, SHARPNESS);
    if (gradients->terms.rows)
        learnt_terms_backward(head, pass, gradients, queries, arena);
    for (size_t row = 0; row < count; row++) {
        struct adr_matches voters = voters_of(pass->spans[row]);
        float *gradient = adr_row(queries, row), *unit = adr_row(pass->queries, row);
        float along = pass->lengths[row] > SHORTEST_QUERY ? adr_dot(gradient, unit, width) : 0;

        for (size_t i = 0; i < width; i++)
            gradient[i] = (gradient[i] - along * unit[i]) / pass->lengths[row];
        for (size_t i = 0; i < voters.count; i++)
            for (size_t vote = 0; vote < votes_of(voters.items[i], pass->spans[row]); vote++)
                gradients->votes[vote] +=
                    ADR_BIAS_GAIN *
                    adr_row(pass->probabilities,
                            row)[choice_of_entry(head->events, voters.items[i].entry)];
    }
    adr_multiply(adr_transposed(pass->contexts), queries, 1, gradients->context);
    adr_multiply(queries, adr_transposed(head->heads->context), 0, contexts);
    adr_scale_rows(contexts, CONTEXT_GAIN);
    for (size_t row = 0; row < count; row++)
        adr_span_spread(pass->spans[row], adr_row(contexts, row), state_gradients);
}
