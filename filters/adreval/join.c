#include "adreval/join.h"

/* A made id depends on how the time is spelt, so such posts join by their text alone. */
static struct adr_str joining_id(const struct adr_post *post)
{
    return adr_str_starts(post->id, ADR_STR("made-")) ? ADR_STR("") : post->id;
}

static uint64_t hash_of(const struct adr_post *post)
{
    return adr_hash_pair(adr_hash(joining_id(post)), adr_hash(post->text));
}

struct loading {
    struct adr_study *study;
    bool any_gold, any_unplaced;
    bool *is_in_gold; /* For each drug of --drugs. */
};

static void add_gold_post(struct loading *loading, const struct adr_example *example)
{
    struct adr_study *study = loading->study;
    const struct adr_findings *gold = &example->gold.found;
    struct adr_substances only = study->convention.only;
    uint32_t *last = adr_map_at(&study->by_id_and_text, hash_of(example->post));

    ADR_APPEND(study->arena, study->gold, study->post_count,
               (struct adr_gold_line){adr_arena_copy(study->arena, example->line), *last});
    *last = (uint32_t)study->post_count;
    *adr_string_map_at(&study->ids, example->post->id) = 1;
    loading->any_gold |= example->gold.has_ae || gold->has_drugs || gold->has_events;
    study->has_facts |= example->gold.facts.given;
    for (size_t i = 0; i < gold->event_count; i++) {
        study->coded |= gold->events[i].term.data != NULL;
        study->placed |= gold->events[i].span.placed;
        study->has_indications |= gold->events[i].role == ADR_INDICATION;
        loading->any_unplaced |= !gold->events[i].span.placed;
    }
    for (size_t i = 0; i < only.count; i++)
        for (size_t drug = 0; drug < gold->drug_count; drug++)
            loading->is_in_gold[i] |= adr_str_same(only.items[i], gold->drugs[drug].substance);
}

static void load_batch(void *context, struct adr_batch *batch)
{
    for (struct adr_line *line = batch->lines; line < batch->lines + batch->count; line++) {
        struct adr_example example;

        if ((line->fault = adr_example_parse(&example, line->text, &batch->arena)))
            continue;
        bool is_deletion = adr_post_is_deletion(example.post);
        adr_reasons_add(&batch->tally.dropped, is_deletion ? "deletion" : "gold", 1);
        if (!is_deletion)
            add_gold_post(context, &example);
    }
}

int adr_study_load(struct adr_study *study, struct adr_cli *cli, char *gold_path,
                   struct adr_error *err)
{
    struct adr_arena *arena = cli->arena;
    struct adr_convention *convention = &study->convention;
    struct loading loading = {.study = study};
    struct adr_job job = {.work = load_batch, .context = &loading, .in_order = true};

    *study = (struct adr_study){arena, .ids = {.arena = arena}, .by_id_and_text = {.arena = arena}};
    if (adr_convention_load(convention, &(struct adr_setup){&cli->config, &cli->store, arena},
                            err) < 0)
        return -1;
    loading.is_in_gold = ADR_NEW(arena, bool, convention->only.count);
    if (adr_stream_run(&cli->stream, &gold_path, 1, &job, err) < 0)
        return -1;
    if (cli->stream.status == ADR_FAILURE)
        return ADR_FAIL(err, "the gold could not be read");
    if (!loading.any_gold)
        return ADR_FAIL(err, "%s: no record has \"gold\"", gold_path);
    study->placed |= !loading.any_unplaced;
    /* A misspelt name in --drugs would score nothing, without a word. */
    for (size_t i = 0; i < convention->only.count; i++) {
        struct adr_str name = convention->only.items[i];

        if (!loading.is_in_gold[i] &&
            !adr_map_get(&convention->drugs->by_substance, adr_hash(name)))
            return ADR_MISUSE(err, "--drugs: %.*s is in neither the dictionaries nor the gold",
                              ADR_STR_ARG(name));
    }
    return 0;
}

static const char *parse_record(struct adr_joined_post *joined, struct adr_str line,
                                struct adr_arena *arena)
{
    struct adr_post *record = ADR_NEW(arena, struct adr_post, 1);
    const char *fault = adr_post_parse(record, line, arena);

    *joined = (struct adr_joined_post){.record = record, .line = line};
    return fault ? fault : adr_facts_parse(record->fields[ADR_FACTS], record, &joined->facts);
}

/* Such a post would have been dropped but for adrrel.leads. */
static bool has_leads_alone(const struct adr_post *record)
{
    return record->fields[ADR_LEADS].data && !record->found.relations.count;
}

/* Adds the gold post at PLACE, and both answers, to JOINED, which has its record or none. */
static void join_gold(struct adr_joined_post *joined, const struct adr_study *study, size_t place,
                      struct adr_arena *arena)
{
    struct adr_example *example = ADR_NEW(arena, struct adr_example, 1);
    const struct adr_gold *gold = &example->gold;
    const struct adr_post *record = joined->record;
    bool is_report;

    adr_example_parse(example, study->gold[place].text, arena);
    adr_gold_verdict(gold, &is_report);
    joined->example = example;
    joined->gold = adr_answer_of(&study->convention, &gold->found, &gold->facts, is_report, arena);
    if (record && !adr_post_is_marked(record, NULL) && !has_leads_alone(record))
        joined->found =
            adr_answer_of(&study->convention, &record->found, &joined->facts, true, arena);
}

struct joining {
    const struct adr_study *study;
    adr_join_visitor *visit;
    void *context;
    bool *is_visited;
    struct adr_arena scratch; /* Reset after each post, so that it stays in the cache. */
};

static const char *join_line(struct joining *joining, struct adr_str line)
{
    const struct adr_study *study = joining->study;
    struct adr_joined_post joined;
    const char *fault = parse_record(&joined, line, &joining->scratch);
    const struct adr_post *record = joined.record;
    bool is_in_gold = false;

    if (fault || adr_post_is_deletion(record))
        return fault;
    for (uint32_t next = adr_map_get(&study->by_id_and_text, hash_of(record)); next;
         next = study->gold[next - 1].previous) {
        size_t place = next - 1;

        join_gold(&joined, study, place, &joining->scratch);
        if (!adr_str_equal(joining_id(record), joining_id(joined.example->post)) ||
            !adr_str_equal(record->text, joined.example->post->text))
            continue;
        if (!joining->is_visited[place] || !adr_post_is_marked(record, NULL))
            joining->visit(joining->context, place, &joined, &joining->scratch);
        joining->is_visited[place] = is_in_gold = true;
    }
    if (is_in_gold)
        return NULL;
    return adr_string_map_get(&study->ids, record->id)
               ? "this record's text differs from the gold's, so it is not scored"
               : "this record's id is not in the gold";
}

static void join_batch(void *context, struct adr_batch *batch)
{
    struct joining *joining = context;

    for (struct adr_line *line = batch->lines; line < batch->lines + batch->count; line++) {
        if ((line->fault = join_line(joining, line->text)))
            line->fault = adr_arena_copy(&batch->arena, adr_str_of(line->fault)).data;
        else
            adr_reasons_add(&batch->tally.dropped, "scored", 1);
        adr_arena_reset(&joining->scratch);
    }
}

int adr_study_join(const struct adr_study *study, struct adr_stream *stream, char *const *paths,
                   size_t path_count, adr_join_visitor *visit, void *context, struct adr_error *err)
{
    struct joining joining = {study, visit, context,
                              .is_visited = ADR_NEW(study->arena, bool, study->post_count)};
    struct adr_job job = {.work = join_batch, .context = &joining, .in_order = true};
    int rc = adr_stream_run(stream, paths, path_count, &job, err);

    if (rc >= 0 && stream->status == ADR_FAILURE)
        rc = ADR_FAIL(err, "the records could not be read");
    for (size_t place = 0; rc >= 0 && place < study->post_count; place++) {
        if (joining.is_visited[place])
            continue;
        struct adr_joined_post dropped = {0};
        join_gold(&dropped, study, place, &joining.scratch);
        visit(context, place, &dropped, &joining.scratch);
        adr_arena_reset(&joining.scratch);
    }
    adr_arena_release(&joining.scratch);
    return rc;
}

struct keeping {
    const struct adr_study *study;
    struct adr_joined_post *cases;
};

static void keep_case(void *context, size_t place, const struct adr_joined_post *joined,
                      struct adr_arena *scratch)
{
    struct keeping *keeping = context;
    struct adr_arena *arena = keeping->study->arena;

    (void)scratch;
    if (joined->record)
        parse_record(&keeping->cases[place], adr_arena_copy(arena, joined->line), arena);
    join_gold(&keeping->cases[place], keeping->study, place, arena);
}

const struct adr_joined_post *adr_study_cases(const struct adr_study *study,
                                              struct adr_stream *stream, char *const *paths,
                                              size_t path_count, struct adr_error *err)
{
    struct keeping keeping = {study,
                              ADR_NEW(study->arena, struct adr_joined_post, study->post_count)};

    return adr_study_join(study, stream, paths, path_count, keep_case, &keeping, err) < 0
               ? NULL
               : keeping.cases;
}
