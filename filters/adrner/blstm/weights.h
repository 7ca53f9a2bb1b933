/* weights.h - the weights of a bidirectional LSTM (Cocos et al. 2017).
 * The two directions' outputs are averaged, and a softmax then labels each token. */
#ifndef ADR_BLSTM_WEIGHTS_H
#define ADR_BLSTM_WEIGHTS_H
#include "tagging/tagging.h"
#include "trunk/lstm.h"

/* What the dictionaries know of a token. Below these are the values of enum adr_cue. */
enum { ADR_DRUG_HINT = ADR_CUE_COUNT, ADR_EVENT_HINT, ADR_HINTS };

struct adr_blstm_weights {
    size_t width, units, count;
    bool has_post_head; /* One more output, whose peak says whether the post is a report. */
    float *all;         /* The `count` numbers that the matrices share. */
    struct adr_direction {
        struct adr_lstm lstm;
        struct adr_matrix hints; /* ADR_HINTS x (ADR_GATES * units): added to the bias. */
    } directions[2];
    struct adr_matrix output; /* (ADR_LABELS + has_post_head) x units. */
    float *output_bias;
};

/* Lays the matrices over NUMBERS. With NULL it only sets `count`. */
struct adr_blstm_weights adr_blstm_weights_over(const float *numbers, size_t width, size_t units,
                                                bool has_post_head);

/* All zeros. */
struct adr_blstm_weights adr_blstm_weights_new(size_t width, size_t units, bool has_post_head,
                                               struct adr_arena *arena);

/* As Keras 0.3 does: Glorot-uniform, orthogonal recurrent weights, and a forget bias of one. */
void adr_blstm_weights_randomise(const struct adr_blstm_weights *network, uint64_t *random);

#endif
