#include "twtok/items.h"

#include "text/log_lines.h"
#include "twtok/fragments.h"
#include "twtok/python.h"
#include "twtok/tables.h"

#include "json/reader.h"

bool adr_starts_as_json(struct adr_str text)
{
    bool is_list = false;

    for (text = adr_str_trim(text); adr_str_starts(text, ADR_STR("[")); is_list = true)
        text = adr_str_trim(adr_str_from(text, 1));
    if (!adr_str_starts(text, ADR_STR("{")))
        return is_list && (!text.size || adr_is_one_of(text.data[0], "]\""));
    text = adr_str_trim(adr_str_from(text, 1));
    return !text.size || adr_is_one_of(text.data[0], "\"}'");
}

struct adr_str adr_json_within(struct adr_str line)
{
    const char *brace = memchr(line.data, '{', line.size);
    struct adr_str rest =
        brace ? adr_str_from(line, (size_t)(brace - line.data)) : (struct adr_str){0};

    if (adr_starts_as_json(line))
        return line;
    return brace && adr_starts_as_json(rest) &&
                   (memmem(rest.data, rest.size, "\":", 2) || memmem(rest.data, rest.size, "':", 2))
               ? rest
               : (struct adr_str){0};
}

/* Comments, the lengths that some streams put before posts, and server-sent events' other lines. */
static bool is_framing(struct adr_str line)
{
    size_t digits = 0;

    line = adr_str_trim(line);
    if (adr_str_starts(line, ADR_STR("data: ")))
        line = adr_str_from(line, ADR_STR("data: ").size);
    while (digits < line.size && adr_is_digit(line.data[digits]))
        digits++;
    return digits == line.size || adr_str_starts(line, ADR_STR("event: ")) ||
           adr_str_starts(line, ADR_STR("# ")) || adr_str_starts(line, ADR_STR("//")) ||
           adr_str_starts(line, ADR_STR("```")) || adr_str_among(line, ":thump :)");
}

static const char *read_json(struct adr_search *search, const struct adr_format *format,
                             struct adr_str text)
{
    enum { SHORTEST_STATUS_ID = 15 };
    struct adr_arena *arena = &search->drafting.batch->arena;
    struct adr_str json = adr_str_trim(text), data = ADR_STR("data: ");

    if (format->before.size || (format->is_in_list && json.data[0] == '"')) {
        struct adr_buffer whole = {.arena = arena};

        adr_buffer_add(&whole, format->before.size ? format->before : ADR_STR("["));
        adr_buffer_add(&whole, json);
        adr_buffer_add(&whole, format->before.size ? format->after : ADR_STR("]"));
        return adr_search_json(search, format->groups, adr_buffer_str(&whole), true);
    }
    if (format->is_in_list && json.data[0] == '[') /* It may be a row. */
        json = adr_str_of(adr_arena_printf(arena, "[%.*s]", ADR_STR_ARG(json)));
    if ((json = adr_json_within(json)).data || !is_framing(text))
        return adr_search_json(search, format->groups, json.data ? json : text, false);
    /* Mastodon's stream gives a deleted status by its id alone. */
    text = adr_str_trim(text);
    if (adr_str_starts(text, data) && text.size >= data.size + SHORTEST_STATUS_ID &&
        adr_is_digit(text.data[data.size]))
        return adr_draft_delete(&search->drafting, adr_str_from(text, data.size));
    return adr_draft_drop(&search->drafting, "not_a_post");
}

/* A script that encodes its output twice leaves one JSON string. Absent if LINE is no such thing.
 */
static struct adr_str json_in_string(struct adr_str line, struct adr_arena *arena)
{
    if (!adr_str_starts(line, ADR_STR("\"[")) && !adr_str_starts(line, ADR_STR("\"{")))
        return (struct adr_str){0};
    struct adr_json_walk list =
        adr_json_walk(adr_str_of(adr_arena_printf(arena, "[%.*s]", ADR_STR_ARG(line))));

    if (!adr_json_next(&list) || list.value.size < adr_str_trim(line).size)
        return (struct adr_str){0};
    return adr_json_in_text(adr_json_string(list.value, arena), arena);
}

/* The sender's name is left out. */
static const char *read_line(const struct adr_drafting *drafting, struct adr_str text)
{
    struct adr_log_line line = adr_log_line_of(text);
    struct adr_draft draft = {.id = line.id, .text = line.message};

    if (!line.sender.data)
        return adr_draft_write(drafting, &(struct adr_draft){.text = text});
    draft.created_at = line.time;
    draft.dating =
        adr_read_time(line.time, &drafting->calendar, &draft.created_at, &drafting->batch->arena);
    return adr_draft_write(drafting, &draft);
}

const char *adr_read_item(struct adr_search *search, const struct adr_format *format,
                          struct adr_str text, bool is_auto)
{
    static const struct adr_groups NO_GROUPS = {0};

    if (format->kind == ADR_TABLE)
        return adr_read_row(search, format->header, text);
    if (format->kind == ADR_JSON)
        return read_json(search, format, text);
    /* A dump may stand among lines of chatter. Taken as text, it would leak its authors. */
    struct adr_str json =
        is_auto ? json_in_string(text, &search->drafting.batch->arena) : (struct adr_str){0};

    if (is_auto && !json.data)
        json = adr_json_within(text);
    if (json.data)
        return adr_search_json(search, &NO_GROUPS, json, false);
    if (memchr(text.data, '\0', text.size))
        return "not text: it holds a NUL byte";
    if (is_auto && memmem(text.data, text.size, "\":\"", 3) &&
        memmem(text.data, text.size, "\",\"", 3))
        return "a piece of JSON; --format text reads it as a post";
    return is_auto ? read_line(&search->drafting, text)
                   : adr_draft_write(&search->drafting, &(struct adr_draft){.text = text});
}

void adr_survey_json(struct adr_groups *groups, const struct adr_drafting *drafting,
                     const struct adr_document *document, struct adr_str start)
{
    struct adr_batch batch = {0};
    struct adr_search search = {*drafting, .survey = groups};
    const struct adr_format *format = document->format;

    search.drafting.batch = &batch;
    while (start.size) {
        struct adr_piece piece = document->framer->cut(document->framer, start, 0, true);
        struct adr_str text = adr_str_slice(start, 0, piece.size);

        start = adr_str_from(start, piece.size);
        format = piece.format ? piece.format : format;
        if (!piece.is_gap && !start.size)
            text = adr_json_close(text, &batch.arena);
        if (!piece.is_gap && adr_str_trim(text).size)
            read_json(&search, format, text);
    }
    adr_groups_settle(groups, drafting->shapes, &batch.arena);
    adr_batch_release(&batch);
}
