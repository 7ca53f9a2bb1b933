/* brat_reader.c - brat's standoff format: NAME.txt, with its annotations in NAME.ann. */
#include "adrconv/formats.h"
#include "base/files.h"
#include "base/hash.h"

#include "json/reader.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_MEMBERS = 1000 };

struct reader {
    const struct adr_config *config;
    struct adr_annotated annotated;
    struct adr_map by_name; /* A place in `targets`, plus one. */
    struct adr_map denied;  /* The names of what is negated or speculated. */
    struct target {
        struct adr_entity entity; /* Of an event, its trigger. */
        struct adr_str arguments; /* Of an event. */
    } * targets;
    size_t count;
};

/* The three columns of a line; the second divides at spaces. */
struct annotation {
    struct adr_str name, type, arguments, text;
};

/* NAME may follow a role and a colon. */
static const struct target *target_of(const struct reader *reader, struct adr_str name)
{
    const char *colon = memchr(name.data, ':', name.size);
    uint32_t place =
        adr_map_get(&reader->by_name,
                    adr_hash(colon ? adr_str_from(name, (size_t)(colon + 1 - name.data)) : name));

    return place ? &reader->targets[place - 1] : NULL;
}

static void add_target(struct reader *reader, struct adr_str name, struct target target)
{
    ADR_APPEND(reader->annotated.post->arena, reader->targets, reader->count, target);
    *adr_map_at(&reader->by_name, adr_hash(name)) = (uint32_t)reader->count;
}

/* Appends the target's entity, and those of its arguments. */
static void add_members(const struct reader *reader, const struct target *target,
                        struct adr_entity **entities, size_t *count)
{
    struct adr_arena *arena = reader->annotated.post->arena;

    ADR_APPEND(arena, *entities, *count, target->entity);
    for (struct adr_str rest = target->arguments, name; adr_str_cut(&rest, ' ', &name);)
        if (target_of(reader, name))
            ADR_APPEND(arena, *entities, *count, target_of(reader, name)->entity);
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
    int type = adr_type_of(reader->config, line.type);
    struct adr_buffer slices = {.arena = post->arena};
    size_t first = post->length, last = 0;

    if (!type)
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
    add_target(reader, line.name,
               (struct target){.entity = adr_annotated_add(
                                   &reader->annotated, type,
                                   adr_post_span(post, (uint32_t)first, (uint32_t)last))});
    return NULL;
}

/* One of brat's events stands for its trigger, which follows its type. */
static const char *read_event(struct reader *reader, struct annotation line)
{
    const struct target *trigger = target_of(reader, line.type);

    if (!trigger)
        return "no such annotation";
    add_target(reader, line.name, (struct target){trigger->entity, line.arguments});
    return NULL;
}

/* An attribute may say, by its type or its value, that something did not happen. */
static const char *read_attribute(struct reader *reader, struct annotation line)
{
    struct adr_str name = {"", 0};

    adr_str_cut(&line.arguments, ' ', &name);
    const struct target *target = target_of(reader, name);
    struct adr_str value = adr_str_trim(line.arguments);
    struct adr_entity *members = NULL;
    size_t count = 0;

    if (!target && name.size && adr_is_one_of(name.data[0], "TE"))
        return "no such annotation";
    if (!adr_is_listed(reader->config, "adrconv.negations", value)) {
        if (!adr_is_listed(reader->config, "adrconv.negations", line.type) ||
            adr_str_among(value, "false no n 0 none affirmed"))
            return NULL;
        if (value.size && !adr_str_among(value, "true yes y 1"))
            return "a negation or speculation whose value is neither true nor false";
    }
    *adr_map_at(&reader->denied, adr_hash(name)) = 1;
    if (target)
        add_members(reader, target, &members, &count);
    /* An event that did not happen had no effect, but its drug may still have had an indication. */
    for (size_t i = 0; i < count; i++)
        if (!i || members[i].type == ADR_REACTION)
            adr_annotated_deny(&reader->annotated, members[i]);
    return NULL;
}

/* A name from a normalisation or a note. */
static const char *read_detail(struct reader *reader, struct annotation line)
{
    struct adr_findings *found = &reader->annotated.gold.found;
    struct adr_str target = {"", 0}, name = adr_str_trim(line.text), label = {0};

    adr_str_cut(&line.arguments, ' ', &target);
    const struct adr_entity *entity =
        target_of(reader, target) ? &target_of(reader, target)->entity : NULL;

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

/* Whatever its type, a relation or event pairs the drugs and reactions that it joins. */
static const char *read_relation(struct reader *reader, struct annotation line)
{
    const struct target *trigger = line.name.data[0] == 'E' ? target_of(reader, line.type) : NULL;
    struct adr_entity *members = NULL;
    size_t count = 0;

    if (trigger)
        ADR_APPEND(reader->annotated.post->arena, members, count, trigger->entity);
    for (struct adr_str argument; adr_str_cut(&line.arguments, ' ', &argument);) {
        const struct target *target = target_of(reader, argument);

        if (target)
            add_members(reader, target, &members, &count);
        else if (memmem(argument.data, argument.size, ":T", 2) ||
                 memmem(argument.data, argument.size, ":E", 2))
            return "no such annotation";
        if (count > MAX_MEMBERS)
            return "a relation or event that joins more than 1,000 annotations";
    }
    if (!adr_map_get(&reader->denied, adr_hash(line.name)) &&
        !adr_is_listed(reader->config, "adrconv.ignore", line.type))
        adr_annotated_relate(&reader->annotated, members, count);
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
                  {"RE", read_relation}};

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
                             struct adr_str text, struct adr_str lines,
                             struct adr_annotated *annotated, size_t *number)
{
    struct adr_arena *arena = &conversion->scratch;
    struct reader reader = {conversion->config, .by_name = {.arena = arena},
                            .denied = {.arena = arena}};
    const char *fault;

    text.size -= text.size && text.data[text.size - 1] == '\n';
    if ((fault = adr_annotated_begin(&reader.annotated, id, text, arena)) ||
        (fault = read_annotations(&reader, lines, number)))
        return fault;
    adr_annotated_end(&reader.annotated);
    *annotated = reader.annotated;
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

static int read_file(struct adr_conversion *conversion, const char *path, struct adr_error *err)
{
    struct adr_arena *arena = &conversion->scratch;
    const char *dot = strrchr(path, '.');
    struct adr_str stem = {path, dot ? (size_t)(dot - path) : strlen(path)}, text, lines,
                   id = id_of(stem, arena);
    const char *annotations = adr_arena_printf(arena, "%.*s.ann", ADR_STR_ARG(stem));
    struct adr_annotated annotated;
    size_t number = 1;

    if (adr_conversion_slurp(conversion, annotations, arena, &lines, err) < 0 ||
        adr_conversion_slurp(conversion, adr_arena_printf(arena, "%.*s.txt", ADR_STR_ARG(stem)),
                             arena, &text, err) < 0)
        return -1;
    /* The text's line ends may have become CRLF before it was annotated, or after. */
    const char *fault =
        read_post(conversion, id, without_returns(text, arena), lines, &annotated, &number);

    if (!fault || (memchr(text.data, '\r', text.size) &&
                   !read_post(conversion, id, text, lines, &annotated, &(size_t){0})))
        return adr_conversion_keep(conversion, &annotated, err);
    adr_conversion_refuse(conversion, annotations, number, fault);
    return 0;
}

static bool is_folder(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool adr_is_brat(const char *path)
{
    return is_folder(path) || adr_has_extension(path, "ann");
}

/* brat makes an empty .ann file for a post with nothing in it, so this one was never annotated. */
static bool lacks_annotations(const char *path, struct adr_arena *arena)
{
    if (!adr_has_extension(path, "txt") ||
        adr_str_among(adr_str_of(strrchr(path, '/') + 1), "readme.txt license.txt licence.txt"))
        return false;
    return !adr_file_exists(adr_arena_printf(arena, "%.*sann", (int)(strlen(path) - 3), path));
}

static int read_folder(struct adr_conversion *conversion, const char *path, struct adr_error *err)
{
    struct adr_list files = {0};
    int rc = adr_list_files(path, &files, conversion->cli->arena, err);

    for (size_t i = 0; rc == 0 && i < files.count; i++)
        if (adr_has_extension(files.items[i], "ann"))
            rc = read_file(conversion, files.items[i], err);
        else if (lacks_annotations(files.items[i], &conversion->scratch))
            adr_conversion_refuse(conversion, files.items[i], 1,
                                  "no .ann file beside this text; an empty one means no reaction");
    return rc;
}

int adr_brat_read(struct adr_conversion *conversion, struct adr_error *err)
{
    for (size_t i = 0; i < conversion->cli->operand_count; i++) {
        const char *path = conversion->cli->operands[i];

        if ((is_folder(path) ? read_folder : read_file)(conversion, path, err) < 0)
            return -1;
    }
    return 0;
}
