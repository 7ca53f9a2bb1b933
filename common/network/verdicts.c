#include "network/verdicts.h"

#include "math/sigmoid.h"

static const float LEAST_SPAN = 0.1F; /* Less likely ones are not worth a place in the record. */
static const float LEAST_WORD = 0.01F;
static const float LEAST_ALARM = 0.02F;
static const float SHOULDER = 0.45F; /* A span's words have at least this share of its peak. */
static const float LIKELY_FACT = 0.45F, LIKELY_DETAIL = 0.35F;

enum { TERMS_AT_ONCE = 48 }; /* Each has a probability for every term. */

static float in_event(const float *word)
{
    return 1 - word[ADR_TAG_OUTSIDE];
}

static float continues_event(const float *word)
{
    return word[ADR_CONTINUES_REACTION] + word[ADR_CONTINUES_INDICATION];
}

static bool begins_event(const float *word)
{
    return 2 * continues_event(word) < in_event(word);
}

/* In "severe headache" either word may begin the event. The first is an event of its own only as
 * far as the second does not continue it. */
static void weigh(const struct adr_reading *reading, struct adr_verdict *verdict)
{
    struct adr_event_span span = verdict->span;
    float peak = LEAST_WORD, share = 1;

    verdict->reaction = verdict->indication = 0;
    for (size_t i = span.first_word; i < span.end_word; i++) {
        peak = ADR_MAX(peak, in_event(reading->words[i]));
        verdict->reaction = ADR_MAX(verdict->reaction, adr_in_reaction(reading->words[i]));
        verdict->indication = ADR_MAX(verdict->indication, adr_in_indication(reading->words[i]));
    }
    if (span.end_word < span.input->scan->post->words.count &&
        begins_event(reading->words[span.end_word]))
        share = ADR_MAX(LEAST_WORD, 1 - continues_event(reading->words[span.end_word]) / peak);
    verdict->reaction *= share;
    verdict->indication *= share;
}

static struct adr_event_span trimmed(const struct adr_reading *reading, uint32_t first,
                                     uint32_t end)
{
    float peak = 0;

    for (size_t i = first; i < end; i++)
        peak = ADR_MAX(peak, in_event(reading->words[i]));
    while (in_event(reading->words[first]) < SHOULDER * peak)
        first++;
    while (in_event(reading->words[end - 1]) < SHOULDER * peak)
        end--;
    return (struct adr_event_span){reading->input, first, end};
}

void adr_find_spans(const struct adr_reading *reading, struct adr_verdicts *verdicts)
{
    uint32_t count = (uint32_t)reading->input->scan->post->words.count;
    struct adr_verdict best = {0};

    for (uint32_t first = 0, end; first < count; first = end) {
        end = first + 1;
        if (in_event(reading->words[first]) < LEAST_WORD)
            continue;
        while (end < count && in_event(reading->words[end]) >= LEAST_WORD &&
               !begins_event(reading->words[end]))
            end++;
        struct adr_verdict verdict = {.span = trimmed(reading, first, end)};

        weigh(reading, &verdict);
        if (verdict.reaction > best.reaction)
            best = verdict;
        if (verdict.reaction + verdict.indication >= LEAST_SPAN)
            ADR_APPEND(reading->scratch, verdicts->items, verdicts->count, verdict);
    }
    /* A lead needs a best guess. */
    if (best.reaction > 0 && !verdicts->count && reading->questions[ADR_IS_ALARMING] >= LEAST_ALARM)
        ADR_APPEND(reading->scratch, verdicts->items, verdicts->count, best);
}

struct adr_event_span adr_span_of_event(const struct adr_reading *reading,
                                        const struct adr_event *event)
{
    uint32_t count = (uint32_t)reading->input->scan->post->words.count, best = 0;

    if (event->span.first_word < event->span.end_word)
        return (struct adr_event_span){reading->input, event->span.first_word,
                                       event->span.end_word};
    for (uint32_t i = 1; i < count; i++)
        best =
            adr_in_reaction(reading->words[i]) > adr_in_reaction(reading->words[best]) ? i : best;
    return (struct adr_event_span){reading->input, best, best + 1};
}

static int likeliest_blame_first(const void *left, const void *right)
{
    const struct adr_blame *a = left, *b = right;

    return a->probability != b->probability ? (a->probability > b->probability ? -1 : 1)
                                            : (a->drug < b->drug ? -1 : 1);
}

static void gather_blames(struct adr_verdict *verdict, const struct adr_links *links,
                          struct adr_arena *arena)
{
    const struct adr_drug *drugs = verdict->span.input->scan->post->found.drugs;
    float peaks[ADR_MOST_LINKS] = {0};

    verdict->blames = ADR_NEW(arena, struct adr_blame, links->count);
    for (size_t i = 1; i < links->count; i++) {
        size_t drug = links->items[i].drug, place = 0;

        while (place < verdict->blame_count &&
               !adr_str_equal(drugs[verdict->blames[place].drug].substance, drugs[drug].substance))
            place++;
        if (place == verdict->blame_count || links->probabilities[i] > peaks[place]) {
            verdict->blames[place].drug = drug;
            peaks[place] = links->probabilities[i];
        }
        verdict->blames[place].probability += links->probabilities[i];
        verdict->blame_count += place == verdict->blame_count;
    }
    adr_sort(verdict->blames, verdict->blame_count, sizeof *verdict->blames, likeliest_blame_first);
}

void adr_judge_spans(const struct adr_reading *reading, struct adr_verdicts verdicts)
{
    struct adr_mentions mentions =
        adr_mentions_of(&reading->input->scan->post->found, reading->scratch);

    for (size_t i = 0; i < verdicts.count; i++) {
        struct adr_verdict *verdict = &verdicts.items[i];
        float event[ADR_OUTPUTS] = {0};

        weigh(reading, verdict);
        adr_span_mean(verdict->span, reading->outputs, event);
        verdict->two_terms = (float)adr_sigmoid(event[ADR_AT_TWO_TERMS]);
        verdict->two_drugs = (float)adr_sigmoid(event[ADR_AT_TWO_DRUGS]);
        struct adr_links links = adr_link_head_run(&reading->network->heads, mentions,
                                                   verdict->span, event, reading->outputs);

        gather_blames(verdict, &links, reading->scratch);
    }
}

static void rank_terms(struct adr_ranked_term ranked[ADR_RANKED_TERMS], const float *probabilities,
                       size_t count)
{
    for (uint32_t choice = 0; choice < count; choice++) {
        size_t place = ADR_RANKED_TERMS - 1;

        if (probabilities[choice] <= ranked[place].probability)
            continue;
        for (; place && probabilities[choice] > ranked[place - 1].probability; place--)
            ranked[place] = ranked[place - 1];
        ranked[place] = (struct adr_ranked_term){choice, probabilities[choice]};
    }
}

void adr_judge_terms(const struct adr_reading *reading, struct adr_verdicts verdicts)
{
    struct adr_arena *scratch = adr_arena_child(reading->scratch);

    for (size_t first = 0; first < verdicts.count;
         first += TERMS_AT_ONCE, adr_arena_reset(scratch)) {
        struct adr_event_span spans[TERMS_AT_ONCE];
        size_t count = ADR_MIN(TERMS_AT_ONCE, verdicts.count - first);

        for (size_t i = 0; i < count; i++)
            spans[i] = verdicts.items[first + i].span;
        struct adr_matrix terms =
            adr_term_head_run(&reading->network->term_head, spans, count, reading->states, scratch)
                .probabilities;

        for (size_t i = 0; i < count; i++)
            rank_terms(verdicts.items[first + i].terms, adr_row(terms, i), terms.columns);
    }
}

/* Where two terms are right, each was taught as half of the softmax. */
float adr_term_probability(const struct adr_verdict *verdict, size_t rank)
{
    const struct adr_ranked_term *terms = verdict->terms;

    return rank ? 2 * verdict->two_terms * terms[rank].probability
                : terms[0].probability + verdict->two_terms * terms[1].probability;
}

float adr_blame_probability(const struct adr_verdict *verdict, size_t rank)
{
    float all = 0, own = verdict->blames[rank].probability;

    for (size_t i = 0; i < verdict->blame_count; i++)
        all += verdict->blames[i].probability;
    return own > 0 ? own + verdict->two_drugs * (all * own / verdict->blames->probability - own)
                   : 0;
}

static struct adr_span likeliest_detail(const struct adr_reading *reading, size_t at)
{
    const struct adr_post *post = reading->input->scan->post;
    size_t first = 0, count = post->words.count;

    for (size_t i = 1; i < count; i++)
        first = reading->words[i][at] > reading->words[first][at] ? i : first;
    if (!count || reading->words[first][at] < LIKELY_DETAIL)
        return (struct adr_span){0};
    float least = SHOULDER * reading->words[first][at];
    size_t end = first + 1;

    while (first && reading->words[first - 1][at] >= least)
        first--;
    while (end < count && reading->words[end][at] >= least)
        end++;
    return adr_post_span_of_words(post, first, end);
}

struct adr_facts adr_facts_of(const struct adr_reading *reading)
{
    const float *questions = reading->questions;
    struct adr_facts facts = {.given = true};

    for (size_t fact = 0; fact < ADR_FACT_COUNT; fact++)
        facts.holds[fact] = questions[fact] > LIKELY_FACT;
    facts.holds[questions[ADR_FEMALE] < questions[ADR_MALE] ? ADR_FEMALE : ADR_MALE] = false;
    for (size_t detail = 0; detail < ADR_DETAIL_COUNT; detail++)
        facts.details[detail] = likeliest_detail(reading, ADR_AT_DETAILS + detail);
    return facts;
}
