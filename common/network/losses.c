#include "network/losses.h"

#include "math/sigmoid.h"
#include "math/simd.h"
#include "network/link_head.h"

#include <math.h>

/* A post has many tokens and events, but each question once; and the serious facts are rare. */
static const float QUESTION_WEIGHT = 1, SERIOUS_WEIGHT = 2, DETAIL_WEIGHT = 0.5F;
static const float TINY = 1e-30F;

struct pass {
    const struct adr_network *network;
    struct adr_heads gradients;
    struct adr_matrix states, outputs, state_gradients, output_gradients; /* By token. */
    struct adr_arena *arena;
    double loss;
};

/* Returns the gradient of the LOGIT. */
static float yes_or_no(struct pass *pass, float logit, float target, float weight)
{
    pass->loss += weight * (fmaxf(logit, 0) - target * logit + log1pf(expf(-fabsf(logit))));
    return weight * ((float)adr_sigmoid(logit) - target);
}

/* The loss is minus the log of the summed probabilities of the choices in RIGHT, a set of bits. */
static void any_of(struct pass *pass, const float *probabilities, size_t count, uint64_t right,
                   float weight, float *gradients)
{
    float sum = TINY;

    for (size_t i = 0; i < count; i++)
        sum += right >> i & 1 ? probabilities[i] : 0;
    for (size_t i = 0; i < count; i++)
        gradients[i] += weight * (probabilities[i] - (right >> i & 1 ? probabilities[i] / sum : 0));
    pass->loss -= weight * logf(sum);
}

static void learn_word(struct pass *pass, const struct adr_targets *targets, size_t word,
                       size_t token)
{
    const float *outputs = adr_row(pass->outputs, token), *answers = targets->words[word];
    float *gradients = adr_row(pass->output_gradients, token), tags[ADR_TAGS];

    adr_softmax(memcpy(tags, outputs + ADR_AT_TAGS, sizeof tags), ADR_TAGS);
    if (targets->allowed_tags)
        any_of(pass, tags, ADR_TAGS, targets->allowed_tags[word], 1, gradients + ADR_AT_TAGS);
    for (size_t tag = 0; targets->is_soft && tag < ADR_TAGS; tag++)
        if (answers[tag] > 0)
            any_of(pass, tags, ADR_TAGS, 1U << tag, answers[tag], gradients + ADR_AT_TAGS);
    for (size_t at = ADR_AT_DETAILS; targets->detail_weight > 0 && at < ADR_WORD_ANSWERS; at++)
        gradients[at] +=
            yes_or_no(pass, outputs[at], answers[at], DETAIL_WEIGHT * targets->detail_weight);
}

static void learn_questions(struct pass *pass, const struct adr_post_input *input,
                            const struct adr_targets *targets)
{
    struct adr_matrix outputs = adr_rows(pass->outputs, input->first_token, input->token_count);

    for (size_t question = 0; question < ADR_QUESTIONS; question++) {
        float weight = targets->question_weights[question] *
                       (question >= ADR_EMERGENCY && question != ADR_IS_REPORT ? SERIOUS_WEIGHT
                                                                               : QUESTION_WEIGHT);

        if (weight == 0)
            continue;
        float logit = adr_question_logit(outputs, question),
              gradient = yes_or_no(pass, logit, targets->questions[question], weight);

        for (size_t i = 0, at = ADR_AT_QUESTIONS + question; i < outputs.rows; i++)
            adr_row(pass->output_gradients, input->first_token + i)[at] +=
                gradient * adr_exp(adr_row(outputs, i)[at] - logit);
    }
}

static void learn_links(struct pass *pass, struct adr_mentions mentions, struct adr_event_span span,
                        const struct adr_event_target *target, const float *event,
                        float *event_gradients)
{
    struct adr_links links =
        adr_link_head_run(&pass->network->heads, mentions, span, event, pass->outputs);
    float gradients[ADR_MOST_LINKS] = {0};

    for (size_t t = 0; t < target->link_count; t++) {
        uint64_t right = 0;

        for (size_t i = 1; i < links.count; i++)
            right |= (uint64_t)target->links[t].fits[links.items[i].drug] << i;
        any_of(pass, links.probabilities, links.count, right ? right : 1,
               target->weight * target->links[t].share, gradients);
    }
    memcpy(links.probabilities, gradients, sizeof gradients);
    adr_link_head_backward(&links, event, pass->outputs, &pass->gradients, event_gradients,
                           pass->output_gradients);
    event_gradients[ADR_AT_TWO_DRUGS] +=
        yes_or_no(pass, event[ADR_AT_TWO_DRUGS], target->two_drugs, target->weight);
}

static void learn_event(struct pass *pass, struct adr_mentions mentions, struct adr_event_span span,
                        const struct adr_event_target *target)
{
    float event[ADR_OUTPUTS] = {0}, gradients[ADR_OUTPUTS] = {0};

    adr_span_mean(span, pass->outputs, event);
    if (target->link_count)
        learn_links(pass, mentions, span, target, event, gradients);
    if (target->term_count)
        gradients[ADR_AT_TWO_TERMS] +=
            yes_or_no(pass, event[ADR_AT_TWO_TERMS], target->two_terms, target->weight);
    adr_span_spread(span, gradients, pass->output_gradients);
}

/* The spans of the whole batch go through together, since each is compared with every term. */
static void learn_terms(struct pass *pass, const struct adr_event_span *spans,
                        const struct adr_event_target *targets, size_t count)
{
    const struct adr_term_head *head = &pass->network->term_head;
    struct adr_term_pass terms = adr_term_head_run(head, spans, count, pass->states, pass->arena);

    for (size_t row = 0; row < count; row++) {
        const struct adr_event_target *target = &targets[row];
        float *values = adr_row(terms.probabilities, row);

        for (size_t i = 0; i < target->term_count; i++)
            pass->loss -= target->weight * target->terms[i].share *
                          logf(values[target->terms[i].choice] + TINY);
        for (size_t i = 0; i < terms.probabilities.columns;
             i++) /* Tiny ones would be slow denormals. */
            values[i] = values[i] > 1e-12F ? target->weight * values[i] : 0;
        for (size_t i = 0; i < target->term_count; i++)
            values[target->terms[i].choice] -= target->weight * target->terms[i].share;
    }
    adr_term_head_backward(head, &terms, &pass->gradients, pass->state_gradients, pass->arena);
}

static void learn_heads(struct pass *pass, const struct adr_training_batch *batch)
{
    struct adr_event_span *spans = NULL;
    struct adr_event_target *coded = NULL;
    size_t span_count = 0, coded_count = 0;

    for (size_t p = 0; p < batch->count; p++) {
        const struct adr_post_input *input = &batch->inputs[p];
        const struct adr_targets *targets = &batch->targets[p];
        struct adr_mentions mentions = adr_mentions_of(&input->scan->post->found, pass->arena);

        if (!input->token_count)
            continue;
        for (size_t word = 0; word < input->scan->post->words.count; word++)
            if (input->token_of[word] != ADR_UNREAD)
                learn_word(pass, targets, word, input->first_token + input->token_of[word]);
        learn_questions(pass, input, targets);
        for (size_t e = 0; e < targets->event_count; e++) {
            struct adr_event_span span = {input, targets->events[e].first_word,
                                          targets->events[e].end_word};

            if (!batch->terms_only)
                learn_event(pass, mentions, span, &targets->events[e]);
            if (targets->events[e].term_count) {
                ADR_APPEND(pass->arena, spans, span_count, span);
                ADR_APPEND(pass->arena, coded, coded_count, targets->events[e]);
            }
        }
    }
    if (span_count)
        learn_terms(pass, spans, coded, span_count);
}

double adr_network_loss(const struct adr_network *network, const struct adr_training_batch *batch,
                        struct adr_trunk_tape tape, float *gradients, struct adr_arena *arena)
{
    const struct adr_trunk *trunk = network->trunk;
    struct pass pass = {network, adr_network_heads_in(network, gradients),
                        trunk->kind->run(trunk, batch->windows, &tape, arena), .arena = arena};

    pass.outputs = adr_heads_outputs(&network->heads, pass.states, arena);
    pass.state_gradients = adr_zero_rows(pass.states.rows, trunk->width, arena);
    pass.output_gradients = adr_zero_rows(pass.states.rows, ADR_OUTPUTS, arena);
    learn_heads(&pass, batch);
    if (batch->terms_only)
        return pass.loss;
    for (size_t row = 0; row < pass.states.rows; row++)
        adr_add_to_rows(adr_matrix_of(pass.gradients.output_bias, 1, ADR_OUTPUTS),
                        adr_row(pass.output_gradients, row));
    adr_multiply(adr_transposed(pass.states), pass.output_gradients, 1, pass.gradients.output);
    adr_multiply(pass.output_gradients, adr_transposed(network->heads.output), 1,
                 pass.state_gradients);
    trunk->kind->backward(trunk, batch->windows, &tape, pass.state_gradients, gradients, arena);
    return pass.loss;
}
