#include "record/facts.h"

#include "json/reader.h"
#include "json/writer.h"

const struct adr_fact_name adr_fact_names[ADR_FACT_COUNT] = {
    [ADR_OTHER_PATIENT] = {"patient", "other", "self"},
    [ADR_FEMALE] = {"sex", .value = "female"},
    [ADR_MALE] = {"sex", .value = "male"},
    [ADR_STOPPED] = {.key = "stopped"},
    [ADR_DECHALLENGE] = {.key = "dechallenge"},
    [ADR_RECHALLENGE] = {.key = "rechallenge"},
    [ADR_EMERGENCY] = {.key = "emergency"},
    [ADR_HOSPITAL] = {.key = "hospital"},
    [ADR_LIFE_THREATENING] = {.key = "life-threatening"},
    [ADR_DISABILITY] = {.key = "disability"},
    [ADR_DEATH] = {.key = "death"},
    [ADR_BIRTH_DEFECT] = {.key = "birth-defect"},
};

const char *const adr_detail_names[ADR_DETAIL_COUNT] = {"age", "dose", "onset"};

static bool parse_detail(struct adr_str object, const struct adr_post *post, struct adr_span *span)
{
    size_t start, end;

    if (!adr_json_index(adr_json_get(object, "start"), &start) ||
        !adr_json_index(adr_json_get(object, "end"), &end) || start >= end || end > post->length)
        return false;
    *span = adr_post_span(post, (uint32_t)start, (uint32_t)end);
    return true;
}

const char *adr_facts_parse(struct adr_str object, const struct adr_post *post,
                            struct adr_facts *facts)
{
    *facts = (struct adr_facts){.given = adr_json_is_object(object)};
    if (!facts->given)
        return object.data ? "\"facts\" is not an object" : NULL;
    for (struct adr_json_walk member = adr_json_walk(object); adr_json_next(&member);) {
        struct adr_str key = adr_json_string(member.key, post->arena),
                       word = adr_json_string(member.value, post->arena);

        for (enum adr_fact fact = 0; fact < ADR_FACT_COUNT; fact++) {
            const struct adr_fact_name *name = &adr_fact_names[fact];

            if (adr_str_is(key, name->key))
                facts->holds[fact] =
                    name->value ? adr_str_is(word, name->value) : adr_str_is(member.value, "true");
        }
        for (enum adr_detail detail = 0; detail < ADR_DETAIL_COUNT; detail++)
            if (adr_str_is(key, adr_detail_names[detail]) && !adr_str_is(member.value, "null") &&
                !parse_detail(member.value, post, &facts->details[detail]))
                return "a fact's \"start\" and \"end\" do not lie within the text";
    }
    return NULL;
}

struct adr_str adr_facts_json(const struct adr_facts *facts, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    adr_json_open(&out, '{');
    for (enum adr_fact fact = 0; fact < ADR_FACT_COUNT; fact++) {
        const struct adr_fact_name *name = &adr_fact_names[fact];
        const char *value = facts->holds[fact] ? name->value : name->otherwise;

        if (value)
            adr_json_put_text(&out, name->key, adr_str_of(value));
        else if (facts->holds[fact])
            adr_json_put_flag(&out, name->key, true);
    }
    for (enum adr_detail detail = 0; detail < ADR_DETAIL_COUNT; detail++) {
        const struct adr_span *span = &facts->details[detail];

        if (!span->placed)
            continue;
        adr_json_put_key(&out, adr_detail_names[detail]);
        adr_json_open(&out, '{');
        adr_json_put_number(&out, "start", span->start);
        adr_json_put_number(&out, "end", span->end);
        adr_json_put_text(&out, "text", span->text);
        adr_buffer_byte(&out, '}');
    }
    adr_buffer_byte(&out, '}');
    return adr_buffer_str(&out);
}

bool adr_facts_are_serious(const struct adr_facts *facts)
{
    return memchr(facts->holds + ADR_EMERGENCY, true, ADR_FACT_COUNT - ADR_EMERGENCY);
}
