/* gold.c - training data from verdicts. report.h declares this. */
#include "adrreport/report.h"

#include "json/writer.h"

struct gilding {
    struct adr_review *review;
    struct adr_error unread; /* About the first verdict that is neither yes, no nor unsure. */
};

/* The drug that the reviewer meant. One that the post does not name is added without offsets. */
static size_t right_drug(struct adr_findings *gold, struct adr_relation pair,
                         const struct adr_case_row *row, struct adr_arena *arena)
{
    if (adr_str_equal(row->right_substance, row->substance))
        return pair.drug;
    for (size_t i = 0; i < gold->drug_count; i++)
        if (adr_str_equal(gold->drugs[i].substance, row->right_substance))
            return i;
    ADR_APPEND(arena, gold->drugs, gold->drug_count,
               (struct adr_drug){.substance = row->right_substance});
    return gold->drug_count - 1;
}

/* The drugs, events and relations of a post whose every pair has a verdict. */
static void put_annotations(struct adr_buffer *out, const struct adr_case *found)
{
    const struct adr_post *post = found->post;
    const struct adr_relations lists[] = {post->found.relations, found->leads};
    struct adr_findings gold = {
        .events = ADR_NEW(post->arena, struct adr_event, post->found.event_count)};
    size_t *places = ADR_NEW(post->arena, size_t, post->found.event_count); /* Plus one. */

    for (size_t i = 0; i < post->found.drug_count; i++)
        ADR_APPEND(post->arena, gold.drugs, gold.drug_count, post->found.drugs[i]);
    for (const struct adr_relations *list = lists; list < lists + ADR_COUNT(lists); list++) {
        for (size_t i = 0; i < list->count; i++) {
            struct adr_relation pair = list->items[i];
            const struct adr_case_row *row = adr_case_row_of(found, pair);
            const struct adr_event *event = &post->found.events[pair.event];

            if (!places[pair.event]) {
                gold.events[gold.event_count++] =
                    (struct adr_event){event->span, event->term, .role = ADR_OTHER};
                places[pair.event] = gold.event_count;
            }
            if (row->meaning != ADR_YES)
                continue;
            pair = (struct adr_relation){right_drug(&gold, pair, row, post->arena),
                                         places[pair.event] - 1, -1};
            gold.events[pair.event].role = ADR_REACTION;
            gold.events[pair.event].term = row->right_event.term;
            ADR_APPEND(post->arena, gold.relations.items, gold.relations.count, pair);
        }
    }
    adr_json_put_member(out, ADR_STR("\"drugs\""), adr_drugs_json(&gold, post->arena));
    adr_json_put_member(out, ADR_STR("\"events\""), adr_events_json(&gold, post->arena));
    adr_json_put_member(out, ADR_STR("\"relations\""),
                        adr_relations_json(gold.relations, post->arena));
}

static bool make_gold(struct gilding *gilding, struct adr_post *post, struct adr_buffer *out)
{
    struct adr_case found = adr_case_of(gilding->review, post);
    size_t accepted = 0, refused = 0;

    for (const struct adr_case_row *row = found.rows; row < found.rows + found.row_count; row++) {
        if (row->meaning == ADR_UNREAD && !gilding->unread.status)
            adr_error_set(
                &gilding->unread, ADR_FAILURE,
                "the gold lacks the verdict '%.*s' on %.*s (%.*s, %.*s); write yes, no or unsure",
                ADR_STR_ARG(row->verdict.parts[ADR_V_ANSWER]), ADR_STR_ARG(found.key),
                ADR_STR_ARG(row->substance), ADR_STR_ARG(row->term));
        accepted += row->meaning == ADR_YES;
        refused += row->meaning == ADR_NO;
    }
    bool is_complete = refused + accepted == found.row_count;
    struct adr_post gold = {post->arena, .other_members = {.arena = post->arena}};
    struct adr_buffer json = {.arena = post->arena};

    if (!accepted && !(refused && is_complete))
        return false;
    adr_json_open(&json, '{');
    adr_json_put_flag(&json, "ae", accepted);
    if (is_complete && post->found.relations.count + found.leads.count)
        put_annotations(&json, &found);
    adr_buffer_byte(&json, '}');
    memcpy(gold.fields, post->fields, ADR_GOLD * sizeof *gold.fields);
    gold.fields[ADR_GOLD] = adr_buffer_str(&json);

    struct adr_findings given = {0}; /* A drug from metadata is input, not a finding. */

    for (size_t i = 0; i < post->found.drug_count; i++)
        if (!post->found.drugs[i].span.placed)
            ADR_APPEND(post->arena, given.drugs, given.drug_count, post->found.drugs[i]);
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

int adr_print_gold(struct adr_cli *cli, struct adr_review *review, struct adr_error *err)
{
    struct gilding gilding = {.review = review};

    if (adr_visit_records(cli, write_gold, &gilding, err) < 0)
        return -1;
    return gilding.unread.status ? ADR_FAIL(err, "%s", gilding.unread.message) : 0;
}
