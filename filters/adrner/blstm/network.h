/* network.h - the weights of a bidirectional LSTM (Cocos et al. 2017), and its cell.
 * The two directions' outputs are averaged, and a softmax then labels each token. */
#ifndef ADR_BLSTM_NETWORK_H
#define ADR_BLSTM_NETWORK_H
#include "math/matrix.h"
#include "tagging/tagging.h"

enum adr_gate { ADR_INPUT_GATE, ADR_FORGET_GATE, ADR_OUTPUT_GATE, ADR_CANDIDATE, ADR_GATES };

/* What the dictionaries know of a token. Below these are the values of enum adr_cue. */
enum { ADR_DRUG_HINT = ADR_CUE_COUNT, ADR_EVENT_HINT, ADR_HINTS };

struct adr_network {
    size_t width, units, count;
    bool has_post_head; /* One more output, whose peak says whether the post is a report. */
    float *all;         /* The `count` numbers that the matrices share. */
    struct adr_direction {
        struct adr_matrix input;     /* width x (ADR_GATES * units). */
        struct adr_matrix recurrent; /* units x the same. */
        struct adr_matrix biases;    /* A row for all tokens, then one more for each hint. */
    } directions[2];
    struct adr_matrix output; /* (ADR_LABELS + has_post_head) x units. */
    float *output_bias;
};

/* Lays the matrices over NUMBERS. With NULL it only sets `count`. */
struct adr_network adr_network_over(const float *numbers, size_t width, size_t units,
                                    bool has_post_head);

/* All zeros. */
struct adr_network adr_network_new(size_t width, size_t units, bool has_post_head,
                                   struct adr_arena *arena);

/* As Keras 0.3 does: Glorot-uniform, orthogonal recurrent weights, and a forget bias of one. */
void adr_network_randomise(const struct adr_network *network, uint64_t *random);

/* One step of one post. GATES comes in as the recurrent sums, and leaves activated.
 * STATE and OUTPUT have a number for each unit; STATE is updated. */
void adr_network_step(const struct adr_direction *direction, const float *projection, size_t hint,
                      float *gates, float *state, float *output);

#endif
