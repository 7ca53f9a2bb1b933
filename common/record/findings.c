#include "record/findings.h"

#include "record/post.h"
#include "json/reader.h"
#include "json/writer.h"

static const char *const ROLES[] = {
    [ADR_REACTION] = "adr", [ADR_INDICATION] = "indication", [ADR_OTHER] = "other"};

/* Each form of attribute has a reader, which returns what is wrong or NULL, and a writer. */

static const char *read_text(struct adr_str value, void *member, struct adr_arena *arena)
{
    *(struct adr_str *)member = adr_json_string(value, arena);
    return NULL;
}

static void put_text(struct adr_buffer *out, const char *key, const void *member)
{
    adr_json_put_text(out, key, *(const struct adr_str *)member);
}

static const char *read_score(struct adr_str value, void *member, struct adr_arena *arena)
{
    (void)arena;
    if (!adr_json_number(value, member))
        *(double *)member = 1;
    return NULL;
}

static void put_score(struct adr_buffer *out, const char *key, const void *member)
{
    adr_json_put_key(out, key);
    adr_json_put_score(out, *(const double *)member);
}

static const char *read_role(struct adr_str value, void *member, struct adr_arena *arena)
{
    struct adr_str name = adr_json_string(value, arena);

    for (enum adr_role role = ADR_REACTION; role <= ADR_OTHER; role++) {
        if (adr_str_is(name, ROLES[role])) {
            *(enum adr_role *)member = role;
            return NULL;
        }
    }
    return value.data ? "an event's \"role\" is not \"adr\", \"indication\" or \"other\"" : NULL;
}

static void put_role(struct adr_buffer *out, const char *key, const void *member)
{
    enum adr_role role = *(const enum adr_role *)member;

    if (role)
        adr_json_put_text(out, key, adr_str_of(ROLES[role]));
}

static const char *read_indexes(struct adr_str value, void *member, struct adr_arena *arena)
{
    struct adr_indexes *indexes = member;
    size_t index;

    if (value.data && !adr_json_is_array(value))
        return "an event's \"treated_by\" is not a list";
    for (struct adr_json_walk item = adr_json_walk(value); adr_json_next(&item);)
        ADR_APPEND(arena, indexes->items, indexes->count,
                   adr_json_index(item.value, &index) ? index : SIZE_MAX);
    return NULL;
}

static void put_indexes(struct adr_buffer *out, const char *key, const void *member)
{
    const struct adr_indexes *indexes = member;

    if (!indexes->count)
        return;
    adr_json_put_key(out, key);
    adr_json_open(out, '[');
    for (size_t i = 0; i < indexes->count; i++)
        adr_json_put_count(out, indexes->items[i]);
    adr_buffer_byte(out, ']');
}

#define ATTRIBUTE_ROW(type, name, form, is_revised)                                                \
    {#name, offsetof(struct adr_event, name), read_##form, put_##form, is_revised},
#define ATTRIBUTE_KEY(type, name, form, is_revised) ADR_KEY(#name),

static const struct attribute {
    const char *key;
    size_t offset;
    const char *(*read)(struct adr_str value, void *member, struct adr_arena *arena);
    void (*put)(struct adr_buffer *out, const char *key, const void *member);
    bool is_revised;
} ATTRIBUTES[] = {ADR_EVENT_ATTRIBUTES(ATTRIBUTE_ROW)};

/* The places in KEYS. Those from TERM to FIRST_ATTRIBUTE are the coding. */
enum {
    START,
    END,
    TEXT,
    SUBSTANCE,
    NAME,
    TERM,
    TERM_SCORE,
    FIRST_CODE,
    FIRST_ATTRIBUTE = FIRST_CODE + ADR_CODE_COUNT,
    KEY_COUNT = FIRST_ATTRIBUTE + ADR_COUNT(ATTRIBUTES)
};
static const struct adr_str KEYS[KEY_COUNT] = {ADR_KEY("start"),
                                               ADR_KEY("end"),
                                               ADR_KEY("text"),
                                               ADR_KEY("substance"),
                                               ADR_KEY("name"),
                                               ADR_KEY("term"),
                                               ADR_KEY("term_score"),
                                               ADR_KEY("pt"),
                                               ADR_KEY("hlt"),
                                               ADR_KEY("hlt_name"),
                                               ADR_KEY("soc"),
                                               ADR_KEY("soc_name"),
                                               ADR_EVENT_ATTRIBUTES(ATTRIBUTE_KEY)};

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
        for (size_t code = 0; code < ADR_CODE_COUNT; code++)
            event.codes[code] = adr_id_of(values[FIRST_CODE + code], post->arena);
        for (size_t i = 0; i < ADR_COUNT(ATTRIBUTES); i++)
            if ((fault = ATTRIBUTES[i].read(values[FIRST_ATTRIBUTE + i],
                                            (char *)&event + ATTRIBUTES[i].offset, post->arena)))
                return fault;
        for (size_t i = 0; i < event.treated_by.count; i++)
            if (event.treated_by.items[i] >= out->drug_count)
                return "an event's \"treated_by\" names a drug that the record does not have";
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

static void put_term(struct adr_buffer *out, const struct adr_event *event)
{
    adr_json_put_text(out, "term", event->term);
    if (event->coded && event->term.data)
        put_score(out, "term_score", &event->term_score);
    for (size_t code = 0; code < ADR_CODE_COUNT; code++)
        adr_json_put_text(out, KEYS[FIRST_CODE + code].data, event->codes[code]);
}

static void put_attribute(struct adr_buffer *out, const struct attribute *attribute,
                          const struct adr_event *event)
{
    if (attribute->put != put_score || event->source.data) /* Gold has no scores. */
        attribute->put(out, attribute->key, (const char *)event + attribute->offset);
}

static void put_new_event(struct adr_buffer *out, const struct adr_event *event)
{
    put_span(out, &event->span);
    put_term(out, event);
    for (size_t i = 0; i < ADR_COUNT(ATTRIBUTES); i++)
        put_attribute(out, &ATTRIBUTES[i], event);
}

/* Copies the members as they were read, except the revised attributes and a new coding. */
static void put_read_event(struct adr_buffer *out, const struct adr_event *event)
{
    bool is_written[ADR_COUNT(ATTRIBUTES)] = {0};

    for (struct adr_json_walk member = adr_json_walk(event->json); adr_json_next(&member);) {
        size_t which = adr_json_which(member.key, KEYS, KEY_COUNT);
        bool is_coding = which >= TERM && which < FIRST_ATTRIBUTE;
        bool is_attribute = which >= FIRST_ATTRIBUTE && which < KEY_COUNT;

        if (is_attribute && ATTRIBUTES[which - FIRST_ATTRIBUTE].is_revised) {
            put_attribute(out, &ATTRIBUTES[which - FIRST_ATTRIBUTE], event);
            is_written[which - FIRST_ATTRIBUTE] = true;
        } else if (!is_coding || !event->coded) {
            adr_json_put_member(out, member.key, member.value);
        }
    }
    for (size_t i = 0; i < ADR_COUNT(ATTRIBUTES); i++)
        if (ATTRIBUTES[i].is_revised && !is_written[i])
            put_attribute(out, &ATTRIBUTES[i], event);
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
