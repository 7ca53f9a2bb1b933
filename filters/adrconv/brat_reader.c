/* brat_reader.c - brat's standoff format: NAME.txt, with its annotations in NAME.ann. */
#include "adrconv/formats.h"
#include "base/hash.h"
#include "base/map.h"

#include "json/reader.h"

#include <stdlib.h>

struct reader {
    struct adr_conversion *conversion;
    struct adr_annotated annotated;
    struct adr_map by_name;
    struct adr_map denied; /* The names of what is negated or speculated. */
    struct entity {
        int type;
        size_t place;
    } * entities;
    size_t count;
};

/* The three columns of a line; the second divides at spaces. */
struct annotation {
    struct adr_str name, type, arguments, text;
};

static const struct entity *entity_of(const struct reader *reader, struct adr_str name)
{
    const char *colon = memchr(name.data, ':', name.size);
    uint32_t place =
        adr_map_get(&reader->by_name,
                    adr_hash(colon ? adr_str_from(name, (size_t)(colon + 1 - name.data)) : name));

    return place ? &reader->entities[place - 1] : NULL;
}

static bool take_offset(struct adr_str *rest, char separator, size_t *offset)
{
    struct adr_str digits;

    return adr_str_cut(rest, separator, &digits) && adr_json_index(digits, offset);
}

/* A span in fragments becomes the span that covers them. */
static const char *read_entity(struct reader *reader, struct annotation line)
{
    const struct adr_post *post = reader->annotated.post;
    struct entity entity = {.type = adr_type_of(reader->conversion, line.type)};
    struct adr_buffer slices = {.arena = post->arena};
    size_t first = post->length, last = 0;

    if (!entity.type)
        return ADR_NO_SUCH_TYPE;
    do {
        size_t start, end;

        if (!take_offset(&line.arguments, ' ', &start) ||
            !take_offset(&line.arguments, ';', &end) || start >= end || end > post->length ||
            slices.size > post->text.size)
            return "the offsets do not lie within the text";
        adr_buffer_add(&slices, slices.size ? ADR_STR(" ") : ADR_STR(""));
        adr_buffer_add(&slices, adr_post_span(post, (uint32_t)start, (uint32_t)end).text);
        first = ADR_MIN(first, start);
        last = ADR_MAX(last, end);
    } while (line.arguments.size);
    for (size_t i = 0; i < slices.size; i++)
        slices.data[i] = (char)(slices.data[i] == '\n' ? ' ' : slices.data[i]);
    if (!adr_str_equal(adr_str_trim(adr_buffer_str(&slices)), adr_str_trim(line.text)))
        return "the offsets do not match the annotation's text";
    if (entity.type != ADR_IGNORED_TYPE)
        entity.place = adr_annotated_add(&reader->annotated, entity.type,
                                         adr_post_span(post, (uint32_t)first, (uint32_t)last));
    ADR_APPEND(post->arena, reader->entities, reader->count, entity);
    *adr_map_at(&reader->by_name, adr_hash(line.name)) = (uint32_t)reader->count;
    return NULL;
}

/* One of brat's events stands for its trigger, which follows its type. */
static const char *read_event(struct reader *reader, struct annotation line)
{
    const struct entity *trigger = entity_of(reader, line.type);

    if (!trigger)
        return "no such annotation";
    *adr_map_at(&reader->by_name, adr_hash(line.name)) = (uint32_t)(trigger - reader->entities) + 1;
    return NULL;
}

/* An attribute may say, by its type or its value, that something did not happen. */
static const char *read_attribute(struct reader *reader, struct annotation line)
{
    static const char DENIALS[] = "negated negation speculated speculation hypothetical";
    struct adr_str target = {"", 0};

    adr_str_cut(&line.arguments, ' ', &target);
    const struct entity *entity = entity_of(reader, target);
    struct adr_str value = adr_str_trim(line.arguments);
    bool is_denial = adr_str_among(line.type, DENIALS);

    if (!entity && target.size && adr_is_one_of(target.data[0], "TE"))
        return "no such annotation";
    if (!adr_str_among(value, DENIALS)) {
        if (!is_denial || adr_str_among(value, "false no n 0 none affirmed"))
            return NULL;
        if (value.size && !adr_str_among(value, "true yes y 1"))
            return "a negation or speculation whose value is neither true nor false";
    }
    *adr_map_at(&reader->denied, adr_hash(target)) = 1;
    if (entity && entity->type < ADR_DRUG_TYPE)
        reader->annotated.gold.found.events[entity->place].role = ADR_OTHER;
    return NULL;
}

/* A name from a normalisation or a note. */
static const char *read_detail(struct reader *reader, struct annotation line)
{
    struct adr_findings *found = &reader->annotated.gold.found;
    struct adr_str target = {"", 0}, name = adr_str_trim(line.text), label = {0};

    adr_str_cut(&line.arguments, ' ', &target);
    const struct entity *entity = entity_of(reader, target);

    if (!entity || entity->type == ADR_IGNORED_TYPE)
        return entity || !adr_str_starts(target, ADR_STR("T")) ? NULL : "no such annotation";
    if (line.name.data[0] == '#') {
        adr_str_cut(&name, ':', &label);
        name = adr_str_among(label, "term substance") ? adr_str_trim(name) : (struct adr_str){0};
    }
    if (entity->type == ADR_DRUG_TYPE && name.size)
        found->drugs[entity->place].substance = name;
    else if (name.size)
        found->events[entity->place].term = name;
    return NULL;
}

/* Whatever its type, a relation between a drug and a reaction is a pair. */
static const char *read_relation(struct reader *reader, struct annotation line)
{
    struct adr_findings *found = &reader->annotated.gold.found;
    const struct entity *drug = NULL, *event = NULL;

    for (struct adr_str argument; adr_str_cut(&line.arguments, ' ', &argument);) {
        const struct entity *entity = entity_of(reader, argument);

        if (!entity && memmem(argument.data, argument.size, ":T", 2))
            return "no such annotation";
        if (entity && entity->type == ADR_DRUG_TYPE)
            drug = entity;
        else if (entity && entity->type == ADR_REACTION &&
                 found->events[entity->place].role == ADR_REACTION)
            event = entity;
    }
    if (drug && event && !adr_map_get(&reader->denied, adr_hash(line.name)))
        ADR_APPEND(reader->conversion->arena, found->relations.items, found->relations.count,
                   (struct adr_relation){drug->place, event->place, -1});
    return NULL;
}

/* Annotations may refer to later ones, so each kind has a pass. Sets *NUMBER to the line of any
 * fault. */
static const char *read_annotations(struct reader *reader, struct adr_str lines, size_t *number)
{
    static const struct {
        const char *initials;
        const char *(*read)(struct reader *reader, struct annotation line);
    } PASSES[] = {{"T", read_entity},
                  {"E", read_event},
                  {"AM", read_attribute},
                  {"N#", read_detail},
                  {"R", read_relation}};

    for (size_t pass = 0; pass < ADR_COUNT(PASSES); pass++) {
        *number = 0;
        for (struct adr_str rest = lines, text; adr_str_cut(&rest, '\n', &text);) {
            struct annotation line = {.type = {"", 0}, .arguments = {"", 0}};
            const char *fault = NULL;

            ++*number;
            line.text = adr_str_trim(text);
            if (!adr_str_cut(&line.text, '\t', &line.name))
                continue;
            adr_str_cut(&line.text, '\t', &line.arguments);
            adr_str_cut(&line.arguments, ' ', &line.type);
            if (!line.type.size || !adr_is_one_of(line.name.data[0], "TAMN#RE*"))
                fault = "not a line of brat's standoff format";
            else if (adr_is_one_of(line.name.data[0], PASSES[pass].initials))
                fault = PASSES[pass].read(reader, line);
            if (fault)
                return fault;
        }
    }
    return NULL;
}

static const char *read_post(struct adr_conversion *conversion, struct adr_str id,
                             struct adr_str text, struct adr_str lines, size_t *number)
{
    struct reader reader = {conversion, .by_name = {.arena = conversion->arena},
                            .denied = {.arena = conversion->arena}};
    struct adr_gold *gold = &reader.annotated.gold;
    const char *fault;

    text.size -= text.size && text.data[text.size - 1] == '\n';
    if ((fault = adr_annotated_begin(&reader.annotated, id, text, conversion->arena)) ||
        (fault = read_annotations(&reader, lines, number)))
        return fault;
    gold->ae = false;
    for (size_t i = 0; i < gold->found.event_count; i++)
        gold->ae |= gold->found.events[i].role == ADR_REACTION;
    gold->has_ae = gold->found.has_events = true;
    gold->found.has_relations = gold->found.relations.count || !gold->ae;
    adr_conversion_keep(conversion, reader.annotated);
    return NULL;
}

static struct adr_str without_returns(struct adr_str text, struct adr_arena *arena)
{
    struct adr_buffer plain = {.arena = arena};

    for (size_t i = 0; i < text.size; i++)
        if (!adr_str_starts(adr_str_from(text, i), ADR_STR("\r\n")))
            adr_buffer_byte(&plain, text.data[i]);
    return adr_buffer_str(&plain);
}

/* The file's name, with each %XX undone. */
static struct adr_str id_of(struct adr_str stem, struct adr_arena *arena)
{
    const char *slash = memrchr(stem.data, '/', stem.size);
    struct adr_buffer id = {.arena = arena};

    for (size_t i = slash ? (size_t)(slash + 1 - stem.data) : 0; i < stem.size; i++) {
        char digits[3] = {0}, *end = digits;
        long byte = stem.data[i] == '%' && i + 2 < stem.size
                        ? strtol(memcpy(digits, stem.data + i + 1, 2), &end, 16)
                        : 0;
        bool escaped = byte > 0 && end == digits + 2;

        adr_buffer_byte(&id, (char)(escaped ? byte : stem.data[i]));
        i += escaped ? 2 : 0;
    }
    return adr_buffer_str(&id);
}

int adr_brat_read(struct adr_conversion *conversion, const char *path, struct adr_error *err)
{
    struct adr_arena *arena = conversion->arena;
    const char *dot = strrchr(path, '.');
    struct adr_str stem = {path, dot ? (size_t)(dot - path) : strlen(path)}, text, lines;
    const char *annotations = adr_arena_printf(arena, "%.*s.ann", ADR_STR_ARG(stem));
    size_t number = 1;

    if (adr_conversion_slurp(conversion, annotations, &lines, err) < 0 ||
        adr_conversion_slurp(conversion, adr_arena_printf(arena, "%.*s.txt", ADR_STR_ARG(stem)),
                             &text, err) < 0)
        return -1;
    /* The text's line ends may have become CRLF before it was annotated, or after. */
    const char *fault =
        read_post(conversion, id_of(stem, arena), without_returns(text, arena), lines, &number);

    if (fault && (!memchr(text.data, '\r', text.size) ||
                  read_post(conversion, id_of(stem, arena), text, lines, &(size_t){0})))
        adr_conversion_refuse(conversion, annotations, number, fault);
    return 0;
}
