/* link_head.h - which of a post's drugs an event belongs to: a softmax over the mentions near it,
 * the heading and "none", of the event's query times the mention's key, plus terms for where the
 * mention is. */
#ifndef ADR_NETWORK_LINK_HEAD_H
#define ADR_NETWORK_LINK_HEAD_H
#include "network/heads.h"

enum { ADR_MENTIONS_EACH_SIDE = 12, ADR_MOST_HEADINGS = 8 };
enum { ADR_MOST_LINKS = 1 + ADR_MOST_HEADINGS + 2 * ADR_MENTIONS_EACH_SIDE };
#define ADR_NO_DRUG SIZE_MAX

/* The drugs of a post, as indexes of its findings: headings first, and then by position. */
struct adr_mentions {
    size_t *drugs;
    size_t count, headings;
};

struct adr_mentions adr_mentions_of(const struct adr_findings *found, struct adr_arena *arena);

struct adr_links {
    struct adr_link {
        size_t drug;
        size_t token;        /* Of its key, in the batch; SIZE_MAX for none. */
        uint8_t place;       /* Among the event's ADR_PLACES outputs. */
        uint8_t biases[2];   /* For the words and for the sentences in between. */
    } items[ADR_MOST_LINKS]; /* The first is ADR_NO_DRUG. */
    float probabilities[ADR_MOST_LINKS];
    size_t count;
};

/* EVENT is the span's mean outputs, and OUTPUTS are by token. */
struct adr_links adr_link_head_run(const struct adr_heads *heads, struct adr_mentions mentions,
                                   struct adr_event_span span, const float *event,
                                   struct adr_matrix outputs);

/* The caller has replaced the probabilities by the gradients of their logits. */
void adr_link_head_backward(const struct adr_links *links, const float *event,
                            struct adr_matrix outputs, const struct adr_heads *gradients,
                            float *event_gradients, struct adr_matrix output_gradients);

#endif
