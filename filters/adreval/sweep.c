/* sweep.c - the scores that other thresholds would have given. reports.h declares this. */
#include "adreval/reports.h"
#include "adreval/rows.h"

#include "json/reader.h"

enum { STEPS = 20 };

/* Each takes the findings of RECORD as they would be at THRESHOLD, and says if the post passes. */
typedef bool cutter(struct adr_post *record, double threshold);

static bool has_other_mark(const struct adr_post *record, const char *own)
{
    for (struct adr_json_walk mark = adr_json_walk(record->fields[ADR_REJECTED]);
         adr_json_next(&mark);)
        if (!adr_str_is(adr_json_string(mark.value, record->arena), own))
            return true;
    return false;
}

static bool cut_relevance(struct adr_post *record, double threshold)
{
    double relevance;

    return adr_json_number(record->fields[ADR_RELEVANCE], &relevance) && relevance > threshold &&
           !has_other_mark(record, "adrfilter:relevance");
}

/* Keeps the PAIRS that pass, and makes exactly their events reactions. */
static bool accept(struct adr_post *record, struct adr_relations pairs, double threshold)
{
    struct adr_findings *found = &record->found;

    found->relations = (struct adr_relations){0};
    for (size_t i = 0; i < found->event_count; i++)
        if (found->events[i].role == ADR_REACTION)
            found->events[i].role = ADR_OTHER;
    for (size_t i = 0; i < pairs.count; i++) {
        if (pairs.items[i].score <= threshold)
            continue;
        ADR_APPEND(record->arena, found->relations.items, found->relations.count, pairs.items[i]);
        found->events[pairs.items[i].event].role = ADR_REACTION;
    }
    return found->relations.count;
}

static bool cut_candidates(struct adr_post *record, double threshold)
{
    struct adr_relations candidates = {0};

    adr_relations_parse(record->fields[ADR_CANDIDATES], record, &record->found, &candidates);
    return accept(record, candidates, threshold) && !has_other_mark(record, "adrrel:score");
}

static bool cut_events(struct adr_post *record, double threshold)
{
    struct adr_findings *found = &record->found;
    struct adr_relations pairs = found->relations;
    bool any = false;

    for (struct adr_event *event = found->events; event < found->events + found->event_count;
         event++) {
        if (event->role == ADR_REACTION && event->score <= threshold)
            event->role = ADR_OTHER;
        any |= event->role == ADR_REACTION;
    }
    found->relations = (struct adr_relations){0};
    for (size_t i = 0; i < pairs.count; i++)
        if (found->events[pairs.items[i].event].role == ADR_REACTION)
            ADR_APPEND(record->arena, found->relations.items, found->relations.count,
                       pairs.items[i]);
    return any && !adr_post_is_marked(record, NULL);
}

static struct adr_counts count_at(const struct adr_evaluation *report,
                                  const struct adr_level *level, cutter *cut, double threshold)
{
    struct adr_arena scratch = {0};
    const struct adr_study *study = report->study;
    struct adr_counts total = {0};

    for (size_t i = 0; i < study->post_count; i++) {
        struct adr_joined_post joined = report->cases[i];

        if (joined.record) {
            struct adr_post record = *joined.record;

            record.arena = &scratch;
            record.found.events = ADR_NEW(&scratch, struct adr_event, record.found.event_count);
            for (size_t e = 0; e < record.found.event_count; e++)
                record.found.events[e] = joined.record->found.events[e];
            joined.found = cut(&record, threshold)
                               ? adr_answer_of(&study->convention, &record.found, &joined.facts,
                                               true, &scratch)
                               : (struct adr_answer){0};
        }
        adr_counts_add(&total, adr_level_count_case(level, study, &joined, &scratch), 1);
        adr_arena_reset(&scratch);
    }
    adr_arena_release(&scratch);
    return total;
}

int adr_report_sweep(const struct adr_evaluation *report, const char *key, struct adr_error *err)
{
    static const struct {
        enum adr_field field;
        cutter *cut;
        const char *level;
    } SWEEPS[] = {{ADR_RELEVANCE, cut_relevance, "post"},
                  {ADR_EVENTS, cut_events, "span"},
                  {ADR_CANDIDATES, cut_candidates, "pair"}};
    size_t which = 0, scored = 0;

    while (which < ADR_COUNT(SWEEPS) && !adr_str_is(adr_field_names[SWEEPS[which].field], key))
        which++;
    if (which == ADR_COUNT(SWEEPS))
        return ADR_MISUSE(err, "--sweep takes relevance, events or candidates");
    for (size_t i = 0; i < report->study->post_count; i++) {
        const struct adr_post *record = report->cases[i].record;

        if (!record && SWEEPS[which].field != ADR_EVENTS)
            return ADR_FAIL(err, "--sweep needs every post; run each stage with --keep-all");
        scored += record && record->fields[SWEEPS[which].field].data;
    }
    if (!scored)
        return ADR_FAIL(err, "no record has \"%s\"", key);
    const struct adr_level *level =
        report->level ? report->level : adr_level_find(SWEEPS[which].level);

    for (size_t step = 0; step < STEPS; step++) {
        struct adr_counts total = count_at(report, level, SWEEPS[which].cut, (double)step / STEPS);

        if (total.posts == 0)
            break;
        adr_row_begin(report->out, "level", adr_str_of(level->name));
        adr_row_share(report->out, "threshold", (double)step / STEPS);
        adr_row_scores(report->out, total);
        adr_row_end(report->out);
    }
    return 0;
}
