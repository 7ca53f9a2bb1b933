#include "record/findings.h"

#include "record/post.h"
#include "json/reader.h"
#include "json/writer.h"

static const char *const ROLES[] = {
    [ADR_REACTION] = "adr", [ADR_INDICATION] = "indication", [ADR_OTHER] = "other"};

/* Those from TERM on are the coding. */
enum {
    START,
    END,
    TEXT,
    SUBSTANCE,
    NAME,
    ROLE,
    SCORE,
    SOURCE,
    LLT,
    TERM,
    TERM_SCORE,
    FIRST_CODE,
    KEY_COUNT = FIRST_CODE + ADR_CODE_COUNT
};
static const struct adr_str KEYS[KEY_COUNT] = {
    ADR_KEY("start"), ADR_KEY("end"),      ADR_KEY("text"),       ADR_KEY("substance"),
    ADR_KEY("name"),  ADR_KEY("role"),     ADR_KEY("score"),      ADR_KEY("source"),
    ADR_KEY("llt"),   ADR_KEY("term"),     ADR_KEY("term_score"), ADR_KEY("pt"),
    ADR_KEY("hlt"),   ADR_KEY("hlt_name"), ADR_KEY("soc"),        ADR_KEY("soc_name")};

static const char *parse_mention(struct adr_str object, struct adr_post *post,
                                 struct adr_str values[KEY_COUNT], struct adr_span *span)
{
    size_t start, end;

    if (adr_json_pick(object, KEYS, KEY_COUNT, values))
        return "a drug or event is not a JSON object";
    struct adr_str quoted = adr_json_string(values[TEXT], post->arena);
    *span = (struct adr_span){.text = quoted};
    if (!values[START].data && !values[END].data)
        return NULL;
    if (!adr_json_index(values[START], &start) || !adr_json_index(values[END], &end) ||
        start >= end || end > post->length)
        return "a span's \"start\" and \"end\" do not lie within the text";
    *span = adr_post_span(post, (uint32_t)start, (uint32_t)end);
    if (values[TEXT].data && !adr_str_equal(quoted, span->text))
        return "a span's offsets do not slice its \"text\" (offsets count code points)";
    return NULL;
}

const char *adr_drugs_parse(struct adr_str list, struct adr_post *post, struct adr_findings *out)
{
    out->has_drugs = list.data != NULL;
    if (list.data && !adr_json_is_array(list))
        return "\"drugs\" is not a list";
    for (struct adr_json_walk item = adr_json_walk(list); adr_json_next(&item);) {
        struct adr_str values[KEY_COUNT];
        struct adr_drug drug = {.json = item.value};
        const char *fault = parse_mention(item.value, post, values, &drug.span);

        if (fault)
            return fault;
        drug.substance =
            adr_json_string(values[values[SUBSTANCE].data ? SUBSTANCE : NAME], post->arena);
        if (!drug.substance.data)
            drug.substance = drug.span.text;
        ADR_APPEND(post->arena, out->drugs, out->drug_count, drug);
    }
    return NULL;
}

const char *adr_events_parse(struct adr_str list, struct adr_post *post, struct adr_findings *out)
{
    out->has_events = list.data != NULL;
    if (list.data && !adr_json_is_array(list))
        return "\"events\" is not a list";
    for (struct adr_json_walk item = adr_json_walk(list); adr_json_next(&item);) {
        struct adr_str values[KEY_COUNT];
        struct adr_event event = {.json = item.value};
        const char *fault = parse_mention(item.value, post, values, &event.span);

        if (fault)
            return fault;
        event.term = adr_json_string(values[TERM], post->arena);
        if (!adr_json_number(values[TERM_SCORE], &event.term_score))
            event.term_score = event.term.data != NULL;
        event.source = adr_json_string(values[SOURCE], post->arena);
        for (size_t code = 0; code < ADR_CODE_COUNT; code++)
            event.codes[code] = adr_id_of(values[FIRST_CODE + code], post->arena);
        event.llt = adr_json_string(values[LLT], post->arena);
        if (!adr_json_number(values[SCORE], &event.score))
            event.score = 1;
        struct adr_str role = adr_json_string(values[ROLE], post->arena);
        for (enum adr_role known = ADR_REACTION; known <= ADR_OTHER; known++)
            if (adr_str_is(role, ROLES[known]))
                event.role = known;
        if (values[ROLE].data && !event.role)
            return "an event's \"role\" is not \"adr\", \"indication\" or \"other\"";
        ADR_APPEND(post->arena, out->events, out->event_count, event);
    }
    return NULL;
}

const char *adr_relations_parse(struct adr_str list, struct adr_post *post,
                                const struct adr_findings *findings, struct adr_relations *out)
{
    static const struct adr_str PAIR[] = {ADR_KEY("drug"), ADR_KEY("event"), ADR_KEY("score")};

    if (list.data && !adr_json_is_array(list))
        return "\"relations\" or \"candidates\" is not a list";
    for (struct adr_json_walk item = adr_json_walk(list); adr_json_next(&item);) {
        struct adr_str values[ADR_COUNT(PAIR)];
        struct adr_relation pair;

        adr_json_pick(item.value, PAIR, ADR_COUNT(PAIR), values);
        if (!adr_json_index(values[0], &pair.drug) || pair.drug >= findings->drug_count ||
            !adr_json_index(values[1], &pair.event) || pair.event >= findings->event_count)
            return "a pair names a \"drug\" or an \"event\" that the record does not have";
        if (!adr_json_number(values[2], &pair.score))
            pair.score = 1;
        ADR_APPEND(post->arena, out->items, out->count, pair);
    }
    return NULL;
}

static void put_span(struct adr_buffer *out, const struct adr_span *span)
{
    if (span->placed) {
        adr_json_put_number(out, "start", span->start);
        adr_json_put_number(out, "end", span->end);
    }
    adr_json_put_text(out, "text", span->text);
}

static struct adr_str end_list(struct adr_buffer *out)
{
    adr_buffer_byte(out, ']');
    return adr_buffer_str(out);
}

struct adr_str adr_drugs_json(const struct adr_findings *findings, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    adr_json_open(&out, '[');
    for (size_t i = 0; i < findings->drug_count; i++) {
        const struct adr_drug *drug = &findings->drugs[i];

        if (drug->json.data) {
            adr_json_put_raw(&out, drug->json);
            continue;
        }
        adr_json_open(&out, '{');
        put_span(&out, &drug->span);
        adr_json_put_text(&out, "substance", drug->substance);
        adr_buffer_byte(&out, '}');
    }
    return end_list(&out);
}

static void put_role(struct adr_buffer *out, enum adr_role role)
{
    if (role)
        adr_json_put_text(out, "role", adr_str_of(ROLES[role]));
}

static void put_term(struct adr_buffer *out, const struct adr_event *event)
{
    adr_json_put_text(out, "term", event->term);
    if (event->coded && event->term.data) {
        adr_json_put_key(out, "term_score");
        adr_json_put_score(out, event->term_score);
    }
    for (size_t code = 0; code < ADR_CODE_COUNT; code++)
        adr_json_put_text(out, KEYS[FIRST_CODE + code].data, event->codes[code]);
}

static void put_new_event(struct adr_buffer *out, const struct adr_event *event)
{
    put_span(out, &event->span);
    put_term(out, event);
    put_role(out, event->role);
    adr_json_put_text(out, "llt", event->llt);
    if (!event->source.data) /* Gold. */
        return;
    adr_json_put_key(out, "score");
    adr_json_put_score(out, event->score);
    adr_json_put_text(out, "source", event->source);
}

/* Of an event that was read, only the role and the coding can have changed. */
static void put_read_event(struct adr_buffer *out, const struct adr_event *event)
{

    bool had_role = false;

    for (struct adr_json_walk member = adr_json_walk(event->json); adr_json_next(&member);) {
        size_t which = adr_json_which(member.key, KEYS, ADR_COUNT(KEYS));

        if (which == ROLE)
            put_role(out, event->role);
        else if (which < TERM || which == KEY_COUNT || !event->coded)
            adr_json_put_member(out, member.key, member.value);
        had_role |= which == ROLE;
    }
    if (!had_role)
        put_role(out, event->role);
    if (event->coded)
        put_term(out, event);
}

struct adr_str adr_events_json(const struct adr_findings *findings, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    adr_json_open(&out, '[');
    for (size_t i = 0; i < findings->event_count; i++) {
        const struct adr_event *event = &findings->events[i];

        adr_json_open(&out, '{');
        (event->json.data ? put_read_event : put_new_event)(&out, event);
        adr_buffer_byte(&out, '}');
    }
    return end_list(&out);
}

struct adr_str adr_relations_json(struct adr_relations relations, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    adr_json_open(&out, '[');
    for (size_t i = 0; i < relations.count; i++) {
        adr_json_open(&out, '{');
        adr_json_put_number(&out, "drug", relations.items[i].drug);
        adr_json_put_number(&out, "event", relations.items[i].event);
        if (relations.items[i].score >= 0) {
            adr_json_put_key(&out, "score");
            adr_json_put_score(&out, relations.items[i].score);
        }
        adr_buffer_byte(&out, '}');
    }
    return end_list(&out);
}
