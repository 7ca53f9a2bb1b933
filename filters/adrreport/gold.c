/* gold.c - training data from verdicts. report.h declares this. */
#include "adrreport/report.h"
#include "cli/visit.h"
#include "signal/key.h"

#include "json/writer.h"

struct gilding {
    struct adr_verdicts *verdicts;
    struct adr_verdict unread; /* The first that is neither yes, no nor unsure. */
};

/* The drugs, events and relations of a post whose every pair has a verdict. */
static void put_annotations(struct adr_buffer *out, const struct adr_post *post,
                            struct adr_relations accepted)
{
    struct adr_findings gold = {
        .drugs = post->found.drugs,
        .drug_count = post->found.drug_count,
        .events = ADR_NEW(post->arena, struct adr_event, post->found.event_count)};
    size_t *places = ADR_NEW(post->arena, size_t, post->found.event_count); /* Plus one. */

    for (size_t i = 0; i < post->found.relations.count; i++) {
        size_t event = post->found.relations.items[i].event;

        if (places[event])
            continue;
        gold.events[gold.event_count++] = (struct adr_event){
            post->found.events[event].span, post->found.events[event].term, .role = ADR_OTHER};
        places[event] = gold.event_count;
    }
    for (struct adr_relation *pair = accepted.items; pair < accepted.items + accepted.count;
         pair++) {
        pair->event = places[pair->event] - 1;
        gold.events[pair->event].role = ADR_REACTION;
    }
    adr_json_put_member(out, ADR_STR("\"drugs\""), adr_drugs_json(&gold, post->arena));
    adr_json_put_member(out, ADR_STR("\"events\""), adr_events_json(&gold, post->arena));
    adr_json_put_member(out, ADR_STR("\"relations\""), adr_relations_json(accepted, post->arena));
}

static bool make_gold(struct gilding *gilding, const struct adr_post *post, struct adr_buffer *out)
{
    const struct adr_findings *found = &post->found;
    struct adr_relations accepted = {0};
    struct adr_str key = adr_post_key(adr_hash(post->id), adr_hash(post->text), post->arena);
    size_t refused = 0;

    for (const struct adr_relation *pair = found->relations.items;
         pair < found->relations.items + found->relations.count; pair++) {
        struct adr_verdict verdict =
            adr_verdict_carried(gilding->verdicts, key, adr_post_member(post, "stands_for"),
                                found->drugs[pair->drug].substance,
                                adr_row_term(&found->events[pair->event], post->arena));
        enum adr_meaning meaning = adr_meaning_of(verdict.answer);

        if (meaning == ADR_UNREAD && !gilding->unread.answer.size)
            gilding->unread = verdict;
        if (meaning == ADR_YES)
            ADR_APPEND(post->arena, accepted.items, accepted.count,
                       (struct adr_relation){pair->drug, pair->event, -1});
        refused += meaning == ADR_NO;
    }
    bool is_complete = refused + accepted.count == found->relations.count;
    struct adr_post gold = {post->arena, .other_members = {.arena = post->arena}};
    struct adr_buffer json = {.arena = post->arena};

    if (!accepted.count && !(refused && is_complete))
        return false;
    adr_json_open(&json, '{');
    adr_json_put_flag(&json, "ae", accepted.count);
    if (is_complete)
        put_annotations(&json, post, accepted);
    adr_buffer_byte(&json, '}');
    memcpy(gold.fields, post->fields, ADR_GOLD * sizeof *gold.fields);
    gold.fields[ADR_GOLD] = adr_buffer_str(&json);

    struct adr_findings given = {0}; /* A drug from metadata is input, not a finding. */

    for (size_t i = 0; i < found->drug_count; i++)
        if (!found->drugs[i].span.placed)
            ADR_APPEND(post->arena, given.drugs, given.drug_count, found->drugs[i]);
    if (given.drug_count)
        gold.fields[ADR_DRUGS] = adr_drugs_json(&given, post->arena);
    gold.fields[ADR_TOKENS] = post->fields[ADR_TOKENS];
    adr_post_write(&gold, out);
    return true;
}

static void write_gold(void *gilding, struct adr_post *post, struct adr_batch *batch)
{
    if (make_gold(gilding, post, &batch->out))
        batch->tally.written++;
    else
        adr_reasons_add(&batch->tally.dropped, "not_annotated", 1);
}

int adr_print_gold(struct adr_report *report, struct adr_error *err)
{
    struct gilding gilding = {.verdicts = &report->verdicts};
    const struct adr_verdict *unread = &gilding.unread;

    if (adr_visit_records(report->cli, write_gold, &gilding, err) < 0)
        return -1;
    return unread->answer.size ? ADR_FAIL(err,
                                          "the gold lacks the verdict '%.*s' on %.*s (%.*s, %.*s); "
                                          "write yes, no or unsure",
                                          ADR_STR_ARG(unread->answer), ADR_STR_ARG(unread->key),
                                          ADR_STR_ARG(unread->substance), ADR_STR_ARG(unread->term))
                               : 0;
}
