#include "adrreport/verdicts.h"

#include "adrreport/cases.h"
#include "base/files.h"
#include "base/hash.h"
#include "stream/input.h"
#include "terms/tsv.h"
#include "text/spreadsheet.h"
#include "text/utf8.h"

#include "json/writer.h"

enum { ID, SUBSTANCE, TERM, ANSWER, NOTE, STORED_COLUMNS };

static uint64_t key_of(struct adr_str id, struct adr_str substance, struct adr_str term)
{
    return adr_hash_pair(
        adr_hash_pair(adr_hash(adr_str_trim(id)), adr_hash_folded(adr_str_trim(substance))),
        adr_hash_folded(adr_str_trim(term)));
}

/* Whether the reviewer has typed in a column that the next listing would not have. */
static bool has_stray_cell(const struct adr_tsv *tsv)
{
    for (size_t i = 0; i < tsv->row.count; i++) {
        size_t column = 0;

        while (column < tsv->column_count && tsv->positions[column] != i)
            column++;
        if (column == tsv->column_count && adr_str_trim(tsv->row.cells[i]).size)
            return true;
    }
    return false;
}

static const char *take_row(struct adr_verdicts *verdicts, const struct adr_tsv *tsv)
{
    struct adr_str cells[STORED_COLUMNS];

    if (has_stray_cell(tsv))
        return "a column of your own would be lost; move what it holds to 'note'";
    if (!tsv->cells[ANSWER].data && !tsv->cells[NOTE].data)
        return NULL;
    for (size_t i = 0; i < STORED_COLUMNS; i++) {
        cells[i] = adr_cell_unguard(tsv->cells[i]);
        if (!adr_utf8_valid(cells[i]))
            return "not UTF-8; save the file as CSV UTF-8";
    }
    if (!cells[ID].size || !cells[TERM].size || adr_is_rounded_id(cells[ID]))
        return "this verdict's id or term is missing, or was saved as a number";
    uint32_t *place =
        adr_map_at(&verdicts->by_key, key_of(cells[ID], cells[SUBSTANCE], cells[TERM]));

    if (!*place) {
        ADR_APPEND(verdicts->by_key.arena, verdicts->items, verdicts->count,
                   (struct adr_verdict){cells[ID], cells[SUBSTANCE], .term = cells[TERM]});
        *place = (uint32_t)verdicts->count;
    }
    if (cells[ANSWER].data)
        verdicts->items[*place - 1].answer = cells[ANSWER];
    if (cells[NOTE].data)
        verdicts->items[*place - 1].note = cells[NOTE];
    return NULL;
}

int adr_verdicts_read(struct adr_verdicts *verdicts, const char *path, struct adr_error *err)
{
    struct adr_tsv tsv;
    struct adr_str text;

    if (!adr_file_exists(path))
        return 0;
    /* Excel may save the posts in another encoding. Only the cells that are kept need be UTF-8. */
    int rc = adr_input_slurp(path, NULL, verdicts->by_key.arena, &text, err);

    if (rc < 0 || !adr_str_trim(text).size)
        return rc;
    rc = adr_tsv_over(&tsv, path, text, ADR_LISTING_COLUMNS, verdicts->by_key.arena, err);
    if (rc == 0 &&
        !(adr_tsv_has(&tsv, SUBSTANCE) && adr_tsv_has(&tsv, TERM) && adr_tsv_has(&tsv, ANSWER)))
        rc = ADR_TSV_FAULT(&tsv, err,
                           "the header needs the columns id, substance, term and verdict");
    while (rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0) {
        const char *fault = take_row(verdicts, &tsv);

        rc = fault ? ADR_TSV_FAULT(&tsv, err, fault) : rc;
    }
    err->status = ADR_FAILURE;
    return rc;
}

struct adr_str adr_verdicts_store(const struct adr_verdicts *verdicts)
{
    struct adr_buffer out = {.arena = verdicts->by_key.arena};

    adr_buffer_add(&out, ADR_STR("id\tsubstance\tterm\tverdict\tnote\n"));
    for (const struct adr_verdict *verdict = verdicts->items;
         verdict < verdicts->items + verdicts->count; verdict++) {
        struct adr_str cells[STORED_COLUMNS] = {verdict->id, verdict->substance, verdict->term,
                                                verdict->answer, verdict->note};

        for (size_t i = 0; i < STORED_COLUMNS; i++)
            cells[i] = adr_cell_guard(cells[i], i == ID, out.arena);
        adr_csv_put_row(&out, '\t', cells, STORED_COLUMNS);
    }
    return adr_buffer_str(&out);
}

struct adr_verdict adr_verdict_for(const struct adr_verdicts *verdicts, struct adr_str id,
                                   struct adr_str substance, struct adr_str term)
{
    uint32_t place = adr_map_get(&verdicts->by_key, key_of(id, substance, term));

    return place ? verdicts->items[place - 1] : (struct adr_verdict){0};
}

/* The drugs, events and relations of a post whose every pair has a verdict. */
static void put_annotations(struct adr_buffer *out, const struct adr_post *post,
                            struct adr_relations accepted)
{
    struct adr_findings gold = {.drugs = post->found.drugs, .drug_count = post->found.drug_count};
    size_t *places = ADR_NEW(post->arena, size_t, post->found.event_count); /* Plus one. */

    for (size_t i = 0; i < post->found.relations.count; i++) {
        size_t event = post->found.relations.items[i].event;

        if (places[event])
            continue;
        ADR_APPEND(post->arena, gold.events, gold.event_count,
                   (struct adr_event){post->found.events[event].span,
                                      post->found.events[event].term, .role = ADR_OTHER});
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

bool adr_verdicts_make_gold(const struct adr_verdicts *verdicts, const struct adr_post *post,
                            struct adr_buffer *out)
{
    const struct adr_findings *found = &post->found;
    struct adr_relations accepted = {0};
    size_t refused = 0;

    for (const struct adr_relation *pair = found->relations.items;
         pair < found->relations.items + found->relations.count; pair++) {
        struct adr_str answer =
            adr_verdict_for(verdicts, post->id, found->drugs[pair->drug].substance,
                            adr_row_term(&found->events[pair->event], post->arena))
                .answer;

        answer.size -= answer.size && answer.data[answer.size - 1] == '.';
        if (adr_str_among(answer, "yes y true 1"))
            ADR_APPEND(post->arena, accepted.items, accepted.count,
                       (struct adr_relation){pair->drug, pair->event, -1});
        refused += adr_str_among(answer, "no n false 0");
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
