#include "network/heads.h"

#include "math/simd.h"

#include <math.h>

struct adr_heads adr_heads_take(struct adr_parameters *from, size_t state_width,
                                size_t meaning_width, size_t learnt_terms)
{
    struct adr_heads heads;

    heads.output = adr_take(from, state_width, ADR_OUTPUTS);
    heads.output_bias = adr_take(from, 1, ADR_OUTPUTS).data;
    heads.context = adr_take(from, state_width, meaning_width);
    heads.link_biases = adr_take(from, 1, ADR_LINK_BIASES).data;
    heads.votes = adr_take(from, 1, ADR_VOTES).data;
    heads.terms = adr_take(from, learnt_terms, meaning_width + 1);
    return heads;
}

/* The biases start near how seldom each answer is yes, which spares the trunk learning that. */
void adr_heads_randomise(const struct adr_heads *heads, uint64_t *random)
{
    const float seldom = -4, in_one_token_of_a_post = -6, vote = 1.5F;

    adr_fill_uniform(heads->output, 0.5 / sqrt((double)heads->output.rows), random);
    for (size_t i = ADR_BEGINS_REACTION; i < ADR_AT_PLACES; i++)
        heads->output_bias[i] =
            i >= ADR_AT_DETAILS && i < ADR_AT_TWO_TERMS ? in_one_token_of_a_post : seldom;
    for (size_t i = 0; i < ADR_VOTES; i++)
        heads->votes[i] = vote / ADR_BIAS_GAIN;
}

struct adr_matrix adr_heads_outputs(const struct adr_heads *heads, struct adr_matrix states,
                                    struct adr_arena *arena)
{
    struct adr_matrix outputs = adr_zero_rows(states.rows, ADR_OUTPUTS, arena);

    adr_add_to_rows(outputs, heads->output_bias);
    adr_add_product(states, heads->output, outputs);
    return outputs;
}

float adr_question_logit(struct adr_matrix outputs, size_t question)
{
    float highest = -INFINITY, sum = 0;

    for (size_t row = 0; row < outputs.rows; row++)
        highest = ADR_MAX(highest, adr_row(outputs, row)[ADR_AT_QUESTIONS + question]);
    for (size_t row = 0; row < outputs.rows; row++)
        sum += adr_exp(adr_row(outputs, row)[ADR_AT_QUESTIONS + question] - highest);
    return highest + logf(sum);
}

void adr_span_mean(struct adr_event_span span, struct adr_matrix rows, float *mean)
{
    for (size_t word = span.first_word; word < span.end_word; word++)
        if (span.input->token_of[word] != ADR_UNREAD)
            adr_add_scaled(mean,
                           adr_row(rows, span.input->first_token + span.input->token_of[word]),
                           1 / (float)(span.end_word - span.first_word), rows.columns);
}

void adr_span_spread(struct adr_event_span span, const float *gradient, struct adr_matrix rows)
{
    for (size_t word = span.first_word; word < span.end_word; word++)
        if (span.input->token_of[word] != ADR_UNREAD)
            adr_add_scaled(adr_row(rows, span.input->first_token + span.input->token_of[word]),
                           gradient, 1 / (float)(span.end_word - span.first_word), rows.columns);
}
