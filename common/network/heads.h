/* heads.h - what the network computes from the trunk's states, and the weights for it. */
#ifndef ADR_NETWORK_HEADS_H
#define ADR_NETWORK_HEADS_H
#include "math/parameters.h"
#include "network/input.h"
#include "record/facts.h"

enum adr_tag {
    ADR_TAG_OUTSIDE,
    ADR_BEGINS_REACTION,
    ADR_CONTINUES_REACTION,
    ADR_BEGINS_INDICATION,
    ADR_CONTINUES_INDICATION,
    ADR_TAGS
};

/* The questions about a whole post: each enum adr_fact, and then these. A post is alarming if it
 * reports something serious, or a pregnancy. */
enum { ADR_IS_REPORT = ADR_FACT_COUNT, ADR_IS_ALARMING, ADR_QUESTIONS };

enum { ADR_PLACES = 8, ADR_LINK_WIDTH = 16, ADR_LINK_BIASES = 32 };

/* Where each output stands in a token's row. An event's outputs are the mean of its tokens'. */
enum {
    ADR_AT_TAGS,
    ADR_AT_DETAILS = ADR_AT_TAGS + ADR_TAGS,
    ADR_AT_QUESTIONS = ADR_AT_DETAILS + ADR_DETAIL_COUNT,
    ADR_AT_TWO_TERMS = ADR_AT_QUESTIONS + ADR_QUESTIONS, /* As in "joint and muscle pain". */
    ADR_AT_TWO_DRUGS,
    ADR_AT_PLACES, /* Where an event's drug is: the heading, the nearest one before it, and so on.
                    */
    ADR_AT_QUERY = ADR_AT_PLACES + ADR_PLACES,
    ADR_AT_KEY = ADR_AT_QUERY + ADR_LINK_WIDTH,
    ADR_OUTPUTS = ADR_AT_KEY + ADR_LINK_WIDTH
};

/* A dictionary's name votes for its term if it overlaps the span, and again if it is the span. */
enum { ADR_OVERLAP_VOTE, ADR_EXACT_VOTE, ADR_VOTES };

/* A lone weight that is added to a logit counts this many times, or it would be learnt too slowly.
 */
#define ADR_BIAS_GAIN 4.0F

struct adr_heads {
    struct adr_matrix output; /* State width x ADR_OUTPUTS. */
    float *output_bias;
    struct adr_matrix context; /* State width x the width of a meaning. */
    float *link_biases, *votes;
    /* A row for each term that training showed: an offset to its meaning, and then a bias. These
     * come last, so that further training can add rows. */
    struct adr_matrix terms;
};

struct adr_heads adr_heads_take(struct adr_parameters *from, size_t state_width,
                                size_t meaning_width, size_t learnt_terms);
void adr_heads_randomise(const struct adr_heads *heads, uint64_t *random);

/* Returns tokens x ADR_OUTPUTS. */
struct adr_matrix adr_heads_outputs(const struct adr_heads *heads, struct adr_matrix states,
                                    struct adr_arena *arena);

/* The log odds of a question: the log of the sum of its tokens' odds, so that one clear token
 * decides. OUTPUTS are those of one post. */
float adr_question_logit(struct adr_matrix outputs, size_t question);

/* A stretch of a post that is taken as one event. */
struct adr_event_span {
    const struct adr_post_input *input;
    uint32_t first_word, end_word;
};

/* Adds to MEAN that of the span's rows. ROWS are by token, and those of the whole batch. */
void adr_span_mean(struct adr_event_span span, struct adr_matrix rows, float *mean);

/* Its reverse: gives each of the span's ROWS its share of GRADIENT. */
void adr_span_spread(struct adr_event_span span, const float *gradient, struct adr_matrix rows);

#endif
