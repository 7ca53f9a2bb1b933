#include "record/corpus.h"

#include "json/reader.h"

struct loader {
    struct adr_corpus *corpus;
    struct adr_arena *arena;
};

/* An event without a role is a reaction, unless there are relations and it is in none. */
static void settle_roles(struct adr_findings *gold)
{
    for (size_t i = 0; i < gold->relations.count; i++)
        if (!gold->events[gold->relations.items[i].event].role)
            gold->events[gold->relations.items[i].event].role = ADR_REACTION;
    for (size_t i = 0; i < gold->event_count; i++)
        if (!gold->events[i].role)
            gold->events[i].role = gold->has_relations ? ADR_OTHER : ADR_REACTION;
}

static const char *parse_gold(struct adr_post *post, struct adr_gold *gold)
{
    enum { AE, DRUGS, EVENTS, RELATIONS, FACTS, KEY_COUNT };
    static const struct adr_str KEYS[KEY_COUNT] = {
        ADR_KEY("ae"), ADR_KEY("drugs"), ADR_KEY("events"), ADR_KEY("relations"), ADR_KEY("facts")};
    struct adr_str values[KEY_COUNT];
    const char *fault;

    if (!post->fields[ADR_GOLD].data)
        return NULL;
    if (adr_json_pick(post->fields[ADR_GOLD], KEYS, KEY_COUNT, values))
        return "not a JSON object";
    gold->has_ae = values[AE].data != NULL;
    gold->ae = adr_str_among(values[AE], "true 1");
    if (gold->has_ae && !gold->ae && !adr_str_among(values[AE], "false 0"))
        return "\"ae\" is not true or false";
    gold->found.has_relations = values[RELATIONS].data != NULL;
    if ((fault = adr_drugs_parse(values[DRUGS], post, &gold->found)) ||
        (fault = adr_events_parse(values[EVENTS], post, &gold->found)))
        return fault;
    if ((fault =
             adr_relations_parse(values[RELATIONS], post, &gold->found, &gold->found.relations)))
        return fault;
    settle_roles(&gold->found);
    return adr_facts_parse(values[FACTS], post, &gold->facts);
}

const char *adr_example_parse(struct adr_example *example, struct adr_str line,
                              struct adr_arena *arena)
{
    *example = (struct adr_example){.line = line, .post = ADR_NEW(arena, struct adr_post, 1)};
    const char *fault = adr_post_parse(example->post, line, arena);

    if (!fault && (fault = parse_gold(example->post, &example->gold)))
        return adr_arena_printf(arena, "in \"gold\": %s", fault);
    return fault;
}

static void keep_examples(void *context, struct adr_batch *batch)
{
    struct loader *loader = context;

    for (size_t i = 0; i < batch->count; i++) {
        struct adr_line *line = &batch->lines[i];
        struct adr_example example;

        line->fault =
            adr_example_parse(&example, adr_arena_copy(loader->arena, line->text), loader->arena);
        if (!line->fault && adr_post_is_deletion(example.post))
            adr_reasons_add(&batch->tally.dropped, "deletion", 1);
        else if (!line->fault)
            ADR_APPEND(loader->arena, loader->corpus->items, loader->corpus->count, example);
    }
}

int adr_corpus_read(struct adr_corpus *corpus, struct adr_stream *stream, char *const *paths,
                    size_t path_count, struct adr_arena *arena, struct adr_error *err)
{
    struct loader loader = {corpus, arena};
    struct adr_job job = {.work = keep_examples, .context = &loader, .in_order = true};

    if (adr_stream_run(stream, paths, path_count, &job, err) < 0)
        return -1;
    return stream->status == ADR_FAILURE ? ADR_FAIL(err, "the gold could not be read") : 0;
}

bool adr_gold_verdict(const struct adr_gold *gold, bool *positive)
{
    *positive = gold->ae;
    if (gold->has_ae)
        return true;
    *positive = gold->found.relations.count > 0;
    for (size_t i = 0; i < gold->found.event_count; i++)
        *positive |= gold->found.events[i].role == ADR_REACTION;
    return gold->found.has_events;
}
