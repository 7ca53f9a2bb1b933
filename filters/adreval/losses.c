/* losses.c - Figure 2 and Table 1 of Gattepaille et al. 2020: what each part of the pipe loses.
 * reports.h declares this.
 */
#include "adreval/reports.h"
#include "adreval/rows.h"

/* The first three overlap. The classifier can only lose what they all let through. */
enum cause { FILTER = 1, DRUG = 2, EVENT = 4, CLASSIFIER = 8 };

struct losses {
    const struct adr_study *study;
    const struct adr_level *level;
    double by_causes[CLASSIFIER + 1], pairs;
    struct adr_counts before, after;
    struct source {
        struct adr_str name;
        double recalled;
    } * sources;
    size_t source_count;
};

/* Whether the record's event has the gold pair's term, were it paired with the right drug. */
static bool has_term(const struct losses *losses, const struct adr_item *pair,
                     const struct adr_item *event)
{
    return losses->level->fits(
        pair,
        &(struct adr_item){.term = event->term, .hlt = event->hlt, .substances = pair->substances});
}

static bool is_from(struct adr_str source, struct adr_str group)
{
    if (adr_str_is(group, "learnt"))
        return source.size && !adr_str_among(source, "dictionary lexicon");
    return adr_str_is(group, "any") || adr_str_equal(source, group);
}

static void add_source(struct losses *losses, struct adr_str name)
{
    for (size_t i = 0; i < losses->source_count; i++)
        if (adr_str_equal(losses->sources[i].name, name))
            return;
    if (name.size)
        ADR_APPEND(losses->study->arena, losses->sources, losses->source_count,
                   (struct source){name, 0});
}

static void blame(struct losses *losses, const struct adr_item *pair, const struct adr_answer *seen,
                  bool filtered, bool recalled)
{
    unsigned causes = (filtered ? FILTER : 0U) | DRUG | EVENT;

    for (size_t i = 0; i < seen->found.drug_count; i++)
        if (adr_substances_share(pair->substances, seen->drugs[i].substances))
            causes &= ~(unsigned)DRUG;
    for (size_t s = 0; s < losses->source_count; s++) {
        bool found = false;

        for (size_t i = 0; i < seen->found.event_count; i++)
            found |= is_from(seen->found.events[i].source, losses->sources[s].name) &&
                     has_term(losses, pair, &seen->events[i]);
        losses->sources[s].recalled += found;
        if (found)
            causes &= ~(unsigned)EVENT;
    }
    losses->by_causes[causes || recalled ? causes : CLASSIFIER]++;
    losses->pairs++;
}

/* What adrrel is given: every drug with every event. */
static struct adr_answer all_paired(const struct adr_study *study, struct adr_answer seen)
{
    struct adr_relations *pairs = &seen.found.relations;

    *pairs = (struct adr_relations){0};
    for (size_t drug = 0; drug < seen.found.drug_count; drug++)
        for (size_t event = 0; event < seen.found.event_count; event++)
            if (adr_convention_admits(&study->convention, &seen.drugs[drug]))
                ADR_APPEND(study->arena, pairs->items, pairs->count,
                           (struct adr_relation){drug, event, 1});
    return seen;
}

static void add_case(struct losses *losses, struct adr_joined_post joined)
{
    const struct adr_study *study = losses->study;
    struct adr_answer seen =
        adr_answer_of(&study->convention, &joined.record->found, &joined.facts, true, study->arena);
    struct adr_comparison both = adr_level_compare(losses->level, &joined, study->arena);
    bool filtered = adr_post_is_marked(joined.record, "adrfilter");

    for (size_t i = 0; i < seen.found.event_count; i++)
        add_source(losses, seen.found.events[i].source);
    for (size_t i = 0; i < both.gold.count; i++)
        blame(losses, &both.gold.items[i], &seen, filtered, both.recalled[i]);
    adr_counts_add(&losses->after,
                   adr_level_count_case(losses->level, study, &joined, study->arena), 1);
    joined.found = filtered ? (struct adr_answer){0} : all_paired(study, seen);
    adr_counts_add(&losses->before,
                   adr_level_count_case(losses->level, study, &joined, study->arena), 1);
}

static void put_share(struct adr_buffer *out, const char *key, struct adr_str name, double pairs,
                      const char *share_key, double total)
{
    adr_row_begin(out, key, name);
    adr_row_share(out, "pairs", pairs);
    adr_row_share(out, share_key, pairs / total);
    adr_row_end(out);
}

static void put_losses(struct adr_buffer *out, const struct losses *losses)
{
    static const char *const NAMES[CLASSIFIER + 1] = {
        "nothing",   "filter",       "drug",       "filter+drug",
        "event",     "filter+event", "drug+event", "filter+drug+event",
        "classifier"};

    for (unsigned causes = 0; causes <= CLASSIFIER; causes++)
        put_share(out, "lost_to", adr_str_of(NAMES[causes]), losses->by_causes[causes], "share",
                  losses->pairs);
    for (unsigned cause = FILTER; cause <= EVENT; cause *= 2) {
        double pairs = 0;

        for (unsigned causes = 0; causes < CLASSIFIER; causes++)
            pairs += causes & cause ? losses->by_causes[causes] : 0;
        put_share(out, "lost_in_all_to", adr_str_of(NAMES[cause]), pairs, "share", losses->pairs);
    }
    for (int after = 0; after < 2; after++) {
        adr_row_begin(out, "stage", after ? ADR_STR("after adrrel") : ADR_STR("before adrrel"));
        adr_row_scores(out, after ? losses->after : losses->before);
        adr_row_end(out);
    }
    for (size_t i = 0; i < losses->source_count; i++)
        put_share(out, "source", losses->sources[i].name, losses->sources[i].recalled, "recall",
                  losses->pairs);
}

int adr_report_losses(const struct adr_evaluation *report, struct adr_error *err)
{
    const struct adr_study *study = report->study;
    const char *usual = study->convention.events->has_hierarchy ? "pair-hlt" : "pair";
    struct losses losses = {study, .level = report->level ? report->level : adr_level_find(usual)};

    add_source(&losses, ADR_STR("any"));
    add_source(&losses, ADR_STR("learnt"));
    for (size_t i = 0; i < study->post_count; i++) {
        if (!adr_level_applies(losses.level, study, &report->cases[i]))
            continue;
        if (report->cases[i].record)
            add_case(&losses, report->cases[i]);
        else if (report->cases[i].gold.found.relations.count)
            return ADR_FAIL(err, "--losses needs every post; run each stage with --keep-all");
    }
    if (losses.pairs == 0)
        return ADR_FAIL(err, "--losses needs gold with relations and terms");
    put_losses(report->out, &losses);
    return 0;
}
