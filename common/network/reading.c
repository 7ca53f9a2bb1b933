#include "network/reading.h"

#include "math/sigmoid.h"
#include "math/simd.h"

/* The trunk takes a batch at a time, so a long post costs memory only for its states. */
static struct adr_matrix run_trunk(const struct adr_trunk *trunk, struct adr_windows all,
                                   struct adr_arena *arena)
{
    if (all.count == 1 ||
        (all.count && trunk->batch_size > 1 && all.token_count <= 2 * trunk->batch_size))
        return trunk->kind->run(trunk, all, NULL, arena);
    struct adr_matrix states = adr_new_rows(all.token_count, trunk->width, arena);
    struct adr_arena *scratch = adr_arena_child(arena);

    for (size_t next = 0, row = 0; next < all.count; adr_arena_reset(scratch)) {
        struct adr_windows batch = {.items = all.items + next};

        for (; next < all.count && batch.token_count < trunk->batch_size; next++, batch.count++)
            batch.token_count += all.items[next].count;
        memcpy(adr_row(states, row), trunk->kind->run(trunk, batch, NULL, scratch).data,
               batch.token_count * trunk->width * sizeof(float));
        row += batch.token_count;
    }
    return states;
}

/* The tags share one softmax, and each detail is a choice of its own against a logit of zero. */
ADR_VECTORISED static void answer_word(const float *restrict outputs, float *restrict answers)
{
    float highest = outputs[0], sum = 0;

    for (size_t i = 1; i < ADR_TAGS; i++)
        highest = ADR_MAX(highest, outputs[i]);
    for (size_t i = 0; i < ADR_WORD_ANSWERS; i++)
        answers[i] =
            adr_exp(i < ADR_TAGS ? outputs[i] - highest : -ADR_MAX(outputs[i], -outputs[i]));
    for (size_t i = 0; i < ADR_TAGS; i++)
        sum += answers[i];
    for (size_t i = 0; i < ADR_WORD_ANSWERS; i++)
        answers[i] =
            i < ADR_TAGS ? answers[i] / sum : (outputs[i] < 0 ? answers[i] : 1) / (1 + answers[i]);
}

static void answer(struct adr_reading *reading)
{
    const struct adr_post_input *input = reading->input;
    struct adr_matrix outputs = adr_rows(reading->outputs, input->first_token, input->token_count);
    size_t count = input->scan->post->words.count;

    reading->words = adr_arena_zero(reading->scratch, count, sizeof *reading->words);
    for (size_t word = 0; word < count; word++) {
        if (input->token_of[word] == ADR_UNREAD)
            reading->words[word][ADR_TAG_OUTSIDE] = 1;
        else
            answer_word(adr_row(outputs, input->token_of[word]), reading->words[word]);
    }
    for (size_t question = 0; outputs.rows && question < ADR_QUESTIONS; question++)
        reading->questions[question] = (float)adr_sigmoid(adr_question_logit(outputs, question));
}

void adr_network_read(struct adr_network *network, struct adr_scans scans,
                      const bool *const *wanted, struct adr_visitor visitor)
{
    const struct adr_trunk *trunk = network->trunk;
    struct adr_arena arena = {0}, scratch = {0};

    if (scans.count)
        adr_network_prepare(network, false);
    for (size_t next = 0; next < scans.count; adr_arena_reset(&arena)) {
        struct adr_windows windows = {0};
        struct adr_post_input *inputs = NULL;
        size_t count = 0;

        for (; next < scans.count && windows.token_count < trunk->batch_size; next++) {
            struct adr_post_input input =
                adr_input_add(&windows, &network->hinter, &scans.items[next],
                              wanted ? wanted[next] : NULL, trunk->window_size, &arena);

            ADR_APPEND(&arena, inputs, count, input);
        }
        struct adr_matrix states = run_trunk(trunk, windows, &arena),
                          outputs = adr_heads_outputs(&network->heads, states, &arena);

        for (size_t i = 0; i < count; i++, adr_arena_reset(&scratch)) {
            struct adr_reading reading = {network, &inputs[i], states, outputs,
                                          .scratch = &scratch};

            answer(&reading);
            visitor.visit(visitor.context, &reading);
        }
    }
    adr_arena_release(&scratch);
    adr_arena_release(&arena);
}
