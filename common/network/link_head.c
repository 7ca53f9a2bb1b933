#include "network/link_head.h"

#include "math/simd.h"

enum place {
    NOWHERE,
    HEADING,
    WITHIN,
    JUST_BEFORE,
    SECOND_BEFORE,
    FAR_BEFORE,
    JUST_AFTER,
    FAR_AFTER
};
_Static_assert((int)FAR_AFTER < ADR_PLACES, "each place has an output");

/* The biases of each side: for a distance in words, by its logarithm; for one in sentences.
 * The first bias of all is that of the links that have no distance. */
enum { WORD_STEPS = 10, SENTENCE_STEPS = 5, SIDE = WORD_STEPS + SENTENCE_STEPS };
_Static_assert(1 + 2 * SIDE <= ADR_LINK_BIASES, "each distance has a bias");

static const float PRODUCT_GAIN = 0.25F; /* One over the root of ADR_LINK_WIDTH. */

struct placed_drug {
    size_t drug, end;
};

static int by_end(const void *left, const void *right)
{
    const struct placed_drug *a = left, *b = right;

    return a->end != b->end ? (a->end < b->end ? -1 : 1) : (a->drug < b->drug ? -1 : 1);
}

struct adr_mentions adr_mentions_of(const struct adr_findings *found, struct adr_arena *arena)
{
    struct adr_mentions mentions = {ADR_NEW(arena, size_t, found->drug_count),
                                    .count = found->drug_count};
    struct placed_drug *order = ADR_NEW(arena, struct placed_drug, found->drug_count);

    for (size_t i = 0; i < found->drug_count; i++) {
        const struct adr_span *span = &found->drugs[i].span;
        bool is_placed = span->first_word < span->end_word;

        order[i] = (struct placed_drug){i, is_placed ? span->end_word : 0};
        mentions.headings += !is_placed;
    }
    adr_sort(order, mentions.count, sizeof *order, by_end);
    for (size_t i = 0; i < mentions.count; i++)
        mentions.drugs[i] = order[i].drug;
    return mentions;
}

/* The place among the mentions of the first that ends after WORD. */
static size_t mention_after(struct adr_mentions mentions, const struct adr_drug *drugs, size_t word)
{
    size_t low = mentions.headings, high = mentions.count;

    while (low < high) {
        size_t middle = (low + high) / 2;

        if (drugs[mentions.drugs[middle]].span.end_word > word)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static struct adr_link link_to(struct adr_event_span event, size_t drug, enum place place)
{
    const struct adr_post_input *input = event.input;
    const struct adr_span *span = &input->scan->post->found.drugs[drug].span;
    bool is_after = place >= JUST_AFTER;
    size_t from = is_after ? event.end_word - 1 : span->end_word - 1,
           to = is_after ? span->first_word : event.first_word, side = 1 + is_after * (size_t)SIDE,
           step = 0;
    uint32_t token = input->token_of[span->first_word];
    struct adr_link link = {drug, token == ADR_UNREAD ? SIZE_MAX : input->first_token + token,
                            .place = WITHIN};

    if (to <= from)
        return link;
    while (step + 1 < WORD_STEPS && (to - from) >> (step + 1))
        step++;
    link.place = (uint8_t)place;
    link.biases[0] = (uint8_t)(side + step);
    link.biases[1] =
        (uint8_t)(side + WORD_STEPS +
                  ADR_MIN(input->sentence_of[to] - input->sentence_of[from], SENTENCE_STEPS - 1));
    return link;
}

static void choose_links(struct adr_links *links, struct adr_mentions mentions,
                         struct adr_event_span span)
{
    const struct adr_post_input *input = span.input;
    size_t after = mention_after(mentions, input->scan->post->found.drugs, span.first_word);

    links->items[links->count++] = (struct adr_link){ADR_NO_DRUG, SIZE_MAX, .place = NOWHERE};
    for (size_t i = 0; i < ADR_MIN(mentions.headings, ADR_MOST_HEADINGS); i++)
        links->items[links->count++] =
            (struct adr_link){mentions.drugs[i], input->has_heading ? input->first_token : SIZE_MAX,
                              .place = HEADING};
    for (size_t i = 0; i < ADR_MIN(after - mentions.headings, ADR_MENTIONS_EACH_SIDE); i++)
        links->items[links->count++] = link_to(span, mentions.drugs[after - 1 - i],
                                               (enum place)ADR_MIN(JUST_BEFORE + i, FAR_BEFORE));
    for (size_t i = 0; i < ADR_MIN(mentions.count - after, ADR_MENTIONS_EACH_SIDE); i++)
        links->items[links->count++] =
            link_to(span, mentions.drugs[after + i], i ? FAR_AFTER : JUST_AFTER);
}

struct adr_links adr_link_head_run(const struct adr_heads *heads, struct adr_mentions mentions,
                                   struct adr_event_span span, const float *event,
                                   struct adr_matrix outputs)
{
    struct adr_links links = {0};

    choose_links(&links, mentions, span);
    for (size_t i = 0; i < links.count; i++) {
        const struct adr_link *link = &links.items[i];

        links.probabilities[i] = event[ADR_AT_PLACES + link->place] +
                                 ADR_BIAS_GAIN * (heads->link_biases[link->biases[0]] +
                                                  heads->link_biases[link->biases[1]]);
        if (link->token != SIZE_MAX)
            links.probabilities[i] +=
                PRODUCT_GAIN * adr_dot(event + ADR_AT_QUERY,
                                       adr_row(outputs, link->token) + ADR_AT_KEY, ADR_LINK_WIDTH);
    }
    adr_softmax(links.probabilities, links.count);
    return links;
}

void adr_link_head_backward(const struct adr_links *links, const float *event,
                            struct adr_matrix outputs, const struct adr_heads *gradients,
                            float *event_gradients, struct adr_matrix output_gradients)
{
    for (size_t i = 0; i < links->count; i++) {
        const struct adr_link *link = &links->items[i];
        float gradient = links->probabilities[i];

        event_gradients[ADR_AT_PLACES + link->place] += gradient;
        for (size_t k = 0; k < ADR_COUNT(link->biases); k++)
            gradients->link_biases[link->biases[k]] += ADR_BIAS_GAIN * gradient;
        if (link->token == SIZE_MAX)
            continue;
        adr_add_scaled(event_gradients + ADR_AT_QUERY, adr_row(outputs, link->token) + ADR_AT_KEY,
                       PRODUCT_GAIN * gradient, ADR_LINK_WIDTH);
        adr_add_scaled(adr_row(output_gradients, link->token) + ADR_AT_KEY, event + ADR_AT_QUERY,
                       PRODUCT_GAIN * gradient, ADR_LINK_WIDTH);
    }
}
