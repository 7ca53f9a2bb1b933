#include "adrrel/priors.h"

#include "terms/dictionary.h"
#include "terms/events.h"
#include "terms/substances.h"

#include <math.h>

enum { REACH = 40, CLOSE = 2 }; /* Words. */

static uint64_t key_of(struct adr_str substance, struct adr_str term)
{
    return adr_hash_pair(adr_hash_folded(adr_str_trim(substance)),
                         adr_term_key(adr_str_trim(term)));
}

static void add_row(struct adr_map *indications, const struct adr_drugs *drugs,
                    struct adr_str names, struct adr_str terms)
{
    for (struct adr_str name, term; adr_str_cut(&names, ';', &name);) {
        struct adr_substances parts =
            drugs ? adr_substances_of(drugs, adr_str_trim(name), indications->arena)
                  : (struct adr_substances){&name, 1};

        for (struct adr_str rest = terms; adr_str_cut(&rest, ';', &term);)
            for (size_t i = 0; i < parts.count; i++)
                *adr_map_at(indications, key_of(parts.items[i], term)) = 1;
    }
}

int adr_priors_load(struct adr_priors *priors, const struct adr_setup *setup, struct adr_error *err)
{
    struct adr_list paths = adr_config_list(setup->config, "terms.indications");
    const struct adr_drugs *drugs = NULL;
    int rc = 0;

    *priors = (struct adr_priors){{.arena = setup->arena},
                                  adr_config_real(setup->config, "adrrel.logistic.indication_odds"),
                                  adr_config_real(setup->config, "adrrel.logistic.rivalry")};
    /* Only the user's dictionaries can give a substance another name. */
    if (paths.count && adr_config_list(setup->config, "terms.drugs").count &&
        !(drugs = adr_drugs_load(setup->config, setup->shelf, err)))
        return -1;
    for (size_t i = 0; rc == 0 && i < paths.count; i++) {
        struct adr_tsv tsv;

        rc = adr_table_open(&tsv, paths.items[i], "substance term/pt_name", setup->config,
                            setup->arena, err);
        if (rc == 0 && !adr_tsv_has(&tsv, 1))
            rc = ADR_TSV_FAULT(&tsv, err, "the header needs a column 'term'");
        while (rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0)
            add_row(&priors->indications, drugs, tsv.cells[0], tsv.cells[1]);
    }
    return rc;
}

static bool treats(const struct adr_priors *priors, struct adr_str substances, struct adr_str term)
{
    for (struct adr_str substance; adr_str_cut(&substances, '|', &substance);)
        if (adr_map_get(&priors->indications, key_of(substance, term)))
            return true;
    return false;
}

/* "gave me seizures" and "made my acne worse" are reactions, whatever the drug is for. */
static bool is_blamed(const struct adr_scene *scene, const struct adr_span *event)
{
    struct adr_context context = adr_cues_around(scene->cues, scene->words, event);
    struct adr_nearby_cue before = context.before[0], after = context.after[0];
    bool is_before =
        before.cue && before.distance <= CLOSE && context.before[1].cue != ADR_NEGATION;
    /* What someone suffers "from" is seldom a drug's doing. */
    bool is_from =
        is_before && adr_str_among(scene->words.items[event->first_word - before.distance - 1].text,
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

void adr_priors_apply(const struct adr_priors *priors, const struct adr_scene *scene,
                      struct adr_post *post, struct adr_relations pairs)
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
        if (treats(priors, found->drugs[pair->drug].substance, event->term) &&
            !is_blamed(scene, &event->span)) {
            pair->score = with_odds(pair->score, priors->indication_odds);
            event->role = ADR_INDICATION;
        }
    }
}
