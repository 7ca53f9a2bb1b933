#include "adreval/join.h"

#include "base/string_map.h"

struct joining {
    const struct adr_study *study;
    struct adr_string_map by_id, by_id_and_text;
    const struct adr_post **records; /* By the first gold post with that id and text. */
};

/* A misspelt name in --drugs would score nothing, without a word. */
static int check_listed_drugs(const struct adr_study *study, struct adr_error *err)
{
    const struct adr_convention *convention = &study->convention;

    for (size_t i = 0; i < convention->only.count; i++) {
        struct adr_str name = convention->only.items[i];
        bool known = adr_map_get(&convention->drugs->by_substance, adr_hash(name));

        for (size_t k = 0; !known && k < study->gold.count; k++)
            for (size_t d = 0; d < study->gold.items[k].gold.found.drug_count; d++)
                known |= adr_str_same(name, study->gold.items[k].gold.found.drugs[d].substance);
        if (!known)
            return ADR_MISUSE(err, "--drugs: %.*s is in neither the dictionaries nor the gold",
                              ADR_STR_ARG(name));
    }
    return 0;
}

int adr_study_load(struct adr_study *study, struct adr_cli *cli, char *gold_path,
                   struct adr_error *err)
{
    bool any_gold = false, any_unplaced = false;

    *study = (struct adr_study){.arena = cli->arena};
    if (adr_corpus_read(&study->gold, &cli->stream, &gold_path, 1, cli->arena, err) < 0 ||
        adr_convention_load(&study->convention,
                            &(struct adr_setup){&cli->config, &cli->store, cli->arena}, err) < 0)
        return -1;
    adr_reasons_add(&cli->stream.tally.dropped, "gold", study->gold.count);
    for (size_t i = 0; i < study->gold.count; i++) {
        const struct adr_findings *gold = &study->gold.items[i].gold.found;

        any_gold |= study->gold.items[i].gold.has_ae || gold->has_drugs || gold->has_events;
        study->has_facts |= study->gold.items[i].gold.facts.given;
        for (size_t e = 0; e < gold->event_count; e++) {
            study->coded |= gold->events[e].term.data != NULL;
            study->placed |= gold->events[e].span.placed;
            study->has_indications |= gold->events[e].role == ADR_INDICATION;
            any_unplaced |= !gold->events[e].span.placed;
        }
    }
    study->placed |= !any_unplaced;
    return any_gold ? check_listed_drugs(study, err)
                    : ADR_FAIL(err, "%s: no record has \"gold\"", gold_path);
}

/* A made id depends on how the time is spelt, so such posts join by their text alone. */
static struct adr_str key_of(const struct adr_post *post)
{
    struct adr_buffer key = {.arena = post->arena};

    if (!adr_str_starts(post->id, ADR_STR("made-")))
        adr_buffer_add(&key, post->id);
    adr_buffer_byte(&key, '\0');
    adr_buffer_add(&key, post->text);
    return adr_buffer_str(&key);
}

static const char *join_line(struct joining *joining, struct adr_str line,
                             struct adr_arena *scratch)
{
    struct adr_arena *arena = joining->study->arena;
    struct adr_post post;
    struct adr_facts facts;
    const char *fault = adr_post_parse(&post, line, scratch);

    if (fault || adr_post_is_deletion(&post))
        return fault;
    if ((fault = adr_facts_parse(post.fields[ADR_FACTS], &post, &facts)))
        return fault;
    uint32_t place = adr_string_map_get(&joining->by_id_and_text, key_of(&post));
    if (!place)
        return adr_string_map_get(&joining->by_id, post.id)
                   ? "this record's text differs from the gold's, so it is not scored"
                   : "this record's id is not in the gold";
    if (joining->records[place - 1] && adr_post_is_marked(&post, NULL))
        return NULL;
    struct adr_post *kept = ADR_NEW(arena, struct adr_post, 1);
    joining->records[place - 1] = kept;
    return adr_post_parse(kept, adr_arena_copy(arena, line), arena);
}

static void join_batch(void *context, struct adr_batch *batch)
{
    for (struct adr_line *line = batch->lines; line < batch->lines + batch->count; line++)
        if (!(line->fault = join_line(context, line->text, &batch->arena)))
            adr_reasons_add(&batch->tally.dropped, "scored", 1);
}

/* Such a post would have been dropped but for adrrel.leads. */
static bool has_leads_alone(const struct adr_post *record)
{
    return record->fields[ADR_LEADS].data && !record->found.relations.count;
}

static struct adr_joined_post case_of(const struct adr_study *study,
                                      const struct adr_example *example,
                                      const struct adr_post *record)
{
    struct adr_joined_post joined = {.example = example, .record = record};
    bool is_report;

    adr_gold_verdict(&example->gold, &is_report);
    joined.gold = adr_answer_of(&study->convention, &example->gold.found, &example->gold.facts,
                                is_report, study->arena);
    if (record)
        adr_facts_parse(record->fields[ADR_FACTS], record, &joined.facts);
    if (record && !adr_post_is_marked(record, NULL) && !has_leads_alone(record))
        joined.found =
            adr_answer_of(&study->convention, &record->found, &joined.facts, true, study->arena);
    return joined;
}

struct adr_joined_post *adr_study_join(const struct adr_study *study, struct adr_stream *stream,
                                       char *const *paths, size_t path_count, struct adr_error *err)
{
    struct adr_arena *arena = study->arena;
    struct joining joining = {study,
                              {.arena = arena},
                              {.arena = arena},
                              ADR_NEW(arena, const struct adr_post *, study->gold.count)};
    struct adr_job job = {.work = join_batch, .context = &joining, .in_order = true};
    struct adr_joined_post *cases = ADR_NEW(arena, struct adr_joined_post, study->gold.count);

    for (size_t i = study->gold.count; i-- > 0;) {
        *adr_string_map_at(&joining.by_id, study->gold.items[i].post->id) = 1;
        *adr_string_map_at(&joining.by_id_and_text, key_of(study->gold.items[i].post)) =
            (uint32_t)i + 1;
    }
    if (adr_stream_run(stream, paths, path_count, &job, err) < 0)
        return NULL;
    if (stream->status == ADR_FAILURE) {
        adr_error_set(err, ADR_FAILURE, "the records could not be read");
        return NULL;
    }
    for (size_t i = 0; i < study->gold.count; i++) {
        const struct adr_example *example = &study->gold.items[i];

        cases[i] = case_of(
            study, example,
            joining
                .records[adr_string_map_get(&joining.by_id_and_text, key_of(example->post)) - 1]);
    }
    return cases;
}
