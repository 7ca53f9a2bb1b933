#include "adrrel/priors.h"

#include "terms/cues.h"
#include "terms/indications.h"

#include <math.h>

enum { REACH = 40, CLOSE = 2 }; /* Words. */
static const double LIKELY = 0.5, CROSSING = 0.3;

int adr_priors_load(struct adr_priors *priors, const struct adr_setup *setup, struct adr_error *err)
{
    priors->indication_odds = adr_config_real(setup->config, "adrrel.indication_odds");
    priors->rivalry = adr_config_real(setup->config, "adrrel.rivalry");
    return adr_indications_load(&priors->indications, setup->config, setup->store, err);
}

/* "gave me seizures" and "made my acne worse" are reactions, whatever the drug is for. */
static bool is_blamed(const uint8_t *cues, struct adr_words words, const struct adr_span *event)
{
    struct adr_context context = adr_cues_around(cues, words, event);
    struct adr_nearby_cue before = context.before[0], after = context.after[0];
    bool is_before =
        before.cue && before.distance <= CLOSE && context.before[1].cue != ADR_NEGATION;
    /* What someone suffers "from" is seldom a drug's doing. */
    bool is_from =
        is_before && adr_str_among(words.items[event->first_word - before.distance - 1].text,
                                   "from since of to");

    return (is_before && !is_from &&
            (before.cue == ADR_CAUSE || before.cue == ADR_WORSE ||
             before.cue == ADR_REACTION_TALK)) ||
           (after.cue == ADR_WORSE && after.distance <= CLOSE);
}

static double with_odds(double score, double factor)
{
    return factor > 0 ? score * factor / (score * factor + 1 - score) : 0;
}

/* Numbers the runs of drugs and of likely events in the order of the text, from 0. Returns how many
 * runs there are. */
static uint32_t number_runs(const struct adr_post *post, const double *best, uint32_t *runs)
{
    enum { NOTHING, DRUG, EVENT };
    const struct adr_findings *found = &post->found;
    uint32_t count = 0, last = NOTHING;

    for (size_t i = 0; i < found->event_count; i++)
        if (found->events[i].span.first_word < found->events[i].span.end_word && best[i] > LIKELY)
            runs[found->events[i].span.first_word] = EVENT;
    for (size_t i = 0; i < found->drug_count; i++)
        if (found->drugs[i].span.first_word < found->drugs[i].span.end_word)
            runs[found->drugs[i].span.first_word] = DRUG;
    for (size_t word = 0; word < post->words.count; word++) {
        if (runs[word] && runs[word] != last) {
            count++;
            last = runs[word];
        }
        runs[word] = count - 1;
    }
    return count;
}

/* "A gave me x and B gave me y", or "x from A and y from B". Few training posts blame two drugs for
 * different things, so the models would give every event to one of them. */
static void keep_to_clauses(struct adr_post *post, struct adr_relations pairs, const double *best)
{
    const struct adr_findings *found = &post->found;
    uint32_t *runs = ADR_NEW(post->arena, uint32_t, post->words.count);
    uint32_t count = number_runs(post, best, runs);
    double *best_own = ADR_NEW(post->arena, double, found->event_count);
    bool *is_own = ADR_NEW(post->arena, bool, pairs.count);

    if (count < 4 || count % 2 || !found->drugs->span.placed)
        return;
    for (size_t i = 0; i < pairs.count; i++) {
        struct adr_relation pair = pairs.items[i];
        const struct adr_span *drug = &found->drugs[pair.drug].span,
                              *event = &found->events[pair.event].span;

        is_own[i] = best[pair.event] > LIKELY && drug->first_word < drug->end_word &&
                    event->first_word < event->end_word &&
                    runs[drug->first_word] / 2 == runs[event->first_word] / 2;
        best_own[pair.event] = fmax(best_own[pair.event], is_own[i] ? pair.score : 0);
    }
    for (size_t i = 0; i < pairs.count; i++) {
        struct adr_relation *pair = &pairs.items[i];

        if (best_own[pair->event] > 0)
            pair->score = is_own[i] ? pair->score * best[pair->event] / best_own[pair->event]
                                    : pair->score * CROSSING;
    }
}

/* How many sentences lie between a pair's two. A drug from the post's heading is in all of them. */
static uint32_t sentences_apart(const struct adr_findings *found, const uint32_t *sentence_of,
                                struct adr_relation pair)
{
    const struct adr_span *drug = &found->drugs[pair.drug].span,
                          *event = &found->events[pair.event].span;

    if (!drug->placed || !event->placed)
        return 0;
    uint32_t a = sentence_of[drug->first_word], b = sentence_of[event->first_word];

    return ADR_MAX(a, b) - ADR_MIN(a, b);
}

/* Long posts also name what was taken before, or afterwards as a remedy. */
static void keep_to_sentences(struct adr_post *post, struct adr_relations pairs, const double *best)
{
    uint32_t *sentence_of = ADR_NEW(post->arena, uint32_t, post->words.count + 1),
             *apart_at_best = ADR_NEW(post->arena, uint32_t, post->found.event_count);

    for (size_t i = 1; i < post->words.count; i++)
        sentence_of[i] = sentence_of[i - 1] + adr_word_ends_sentence(&post->words.items[i - 1]);
    for (struct adr_relation *pair = pairs.items; pair < pairs.items + pairs.count; pair++)
        if (pair->score >= best[pair->event])
            apart_at_best[pair->event] = ADR_MAX(apart_at_best[pair->event],
                                                 sentences_apart(&post->found, sentence_of, *pair));
    for (struct adr_relation *pair = pairs.items; pair < pairs.items + pairs.count; pair++)
        if (sentences_apart(&post->found, sentence_of, *pair) > apart_at_best[pair->event])
            pair->score *= CROSSING;
}

void adr_priors_apply(const struct adr_priors *priors, const uint8_t *cues, struct adr_post *post,
                      struct adr_relations pairs)
{
    const struct adr_findings *found = &post->found;
    double *best = ADR_NEW(post->arena, double, found->event_count);

    for (struct adr_relation *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        const struct adr_span *drug = &found->drugs[pair->drug].span,
                              *event = &found->events[pair->event].span;
        double distance =
            drug->placed && event->placed ? fabs((double)drug->first_word - event->first_word) : 0;

        if (distance > REACH)
            pair->score = with_odds(pair->score, REACH / distance);
        best[pair->event] = fmax(best[pair->event], pair->score);
    }
    if (priors->rivalry > 0 && found->drug_count > 1 && post->words.count > REACH)
        keep_to_sentences(post, pairs, best);
    else if (priors->rivalry > 0 && found->drug_count > 1 && found->event_count > 1)
        keep_to_clauses(post, pairs, best);
    for (struct adr_relation *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        struct adr_event *event = &found->events[pair->event];

        if (pair->score > 0)
            pair->score *= pow(pair->score / best[pair->event], priors->rivalry);
        if (adr_is_taken_for(&priors->indications, found->drugs[pair->drug].substance,
                             event->term) &&
            !is_blamed(cues, post->words, &event->span)) {
            pair->score = with_odds(pair->score, priors->indication_odds);
            event->role = ADR_INDICATION;
        }
    }
}
