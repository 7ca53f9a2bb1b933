/* term_head.h - the term of a span in its sentence. The meaning of the span's words, moved by its
 * mean state, is compared by cosine with a vector for each term. That vector starts from the term's
 * names, so a terminology may have terms that training never showed. */
#ifndef ADR_NETWORK_TERM_HEAD_H
#define ADR_NETWORK_TERM_HEAD_H
#include "math/layer.h"
#include "meanings/meanings.h"
#include "network/heads.h"

/* A choice is an entry of the dictionaries, or their count for "none of these". */
struct adr_term_head { /* Read-only once made. */
    const struct adr_events *events;
    const struct adr_meanings *meanings;
    const struct adr_heads *heads;
    uint32_t *learnt_entries; /* By row of the heads' terms; the count if it is not configured. */
    struct adr_matrix centroids; /* Choices x the width of a meaning. */
    struct adr_layer layer;      /* For inference: the centroids with their offsets. */
    float *biases;               /* By choice, less the learnt ones. */
};

/* LEARNT_TERMS has the adr_term_key of each row of the heads' terms. KERNEL is NULL for training.
 */
struct adr_term_head adr_term_head_make(const struct adr_events *events,
                                        struct adr_meanings *meanings,
                                        const struct adr_heads *heads, const uint64_t *learnt_terms,
                                        const struct adr_kernel *kernel, struct adr_arena *arena);

/* The choice for the term with this adr_term_key. */
uint32_t adr_term_choice(const struct adr_events *events, uint64_t key);

struct adr_term_pass {
    const struct adr_event_span *spans;
    struct adr_matrix contexts, queries; /* A row for each span; the queries have length one. */
    float *lengths;                      /* Of the queries before that. */
    struct adr_matrix probabilities;     /* Spans x choices. */
};

struct adr_term_pass adr_term_head_run(const struct adr_term_head *head,
                                       const struct adr_event_span *spans, size_t count,
                                       struct adr_matrix states, struct adr_arena *arena);

/* The caller has replaced the pass's probabilities by the gradients of their logits. */
void adr_term_head_backward(const struct adr_term_head *head, const struct adr_term_pass *pass,
                            const struct adr_heads *gradients, struct adr_matrix state_gradients,
                            struct adr_arena *arena);

#endif
