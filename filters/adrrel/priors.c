#include "adrrel/priors.h"

#include "terms/cues.h"
#include "terms/indications.h"

#include <math.h>

enum { REACH = 40, CLOSE = 2 }; /* Words. */

int adr_priors_load(struct adr_priors *priors, const struct adr_setup *setup, struct adr_error *err)
{
    priors->indication_odds = adr_config_real(setup->config, "adrrel.indication_odds");
    priors->rivalry = adr_config_real(setup->config, "adrrel.rivalry");
    return adr_indications_load(&priors->indications, setup->config, setup->shelf, err);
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
