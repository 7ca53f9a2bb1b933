#include "twtok/explain.h"

static const char *const USES[ADR_USE_COUNT] = {
    [ADR_USE_TITLE] = "title",
    [ADR_USE_TEXT] = "text",
    [ADR_USE_SPARE_TEXT] = "text, if that is empty",
    [ADR_USE_ID] = "id",
    [ADR_USE_TIME] = "created_at",
    [ADR_USE_CLOCK] = "time of day",
    [ADR_USE_THREAD_TITLE] = "thread's title",
    [ADR_USE_THREAD_TEXT] = "thread's text",
    [ADR_USE_THREAD_ID] = "thread's id",
    [ADR_USE_THREAD_TIME] = "thread's time",
    [ADR_USE_EDITED_AT] = "edited_at",
    [ADR_USE_LANG] = "lang",
    [ADR_USE_DRUG] = "drug",
    [ADR_USE_FORUM] = "forum",
    [ADR_USE_REPOST] = "repost",
    [ADR_USE_REPOST_OF] = "repost_of",
    [ADR_USE_EDIT_OF] = "edit_of",
    [ADR_USE_DELETED] = "deleted",
    [ADR_USE_PRIVATE] = "private",
    [ADR_USE_REPLY] = "a reply in each",
    [ADR_USE_NESTED] = "searched for posts",
    [ADR_USE_UNREAD] = "prose, not read",
};

static void put_item(struct adr_buffer *out, const char *label, size_t place, struct adr_str name)
{
    if (place)
        adr_buffer_add(out, ADR_STR(", "));
    else
        adr_buffer_printf(out, "\n    %-23s ", label);
    adr_put_name(out, name);
}

static void put_shape(struct adr_buffer *out, const struct adr_shape *shape)
{
    for (enum adr_part part = ADR_PART_CONTAINS; part < ADR_PART_COUNT; part++)
        for (size_t i = 0; i < shape->parts[part].count; i++)
            put_item(out, adr_part_names[part], i, adr_choice_source(shape->parts[part], i));
}

static void put_layout(struct adr_buffer *out, const struct adr_layout *layout)
{
    bool *is_used = ADR_NEW(out->arena, bool, layout->count);
    size_t shared = 0, left = 0;

    for (enum adr_use use = 0; use < ADR_USE_COUNT; use++) {
        for (size_t i = 0, shown = 0; i < layout->picks[use].count; i++) {
            size_t column = layout->picks[use].items[i];

            if (layout->columns[column].name.role == ADR_ROLE_QUOTED)
                continue;
            put_item(out, USES[use], shown++, layout->columns[column].name.text);
            is_used[column] = true;
        }
        if (use == ADR_USE_TEXT && layout->text == ADR_TEXT_BY_VALUES)
            adr_buffer_add(out, ADR_STR(" (judged by its values)"));
    }
    for (size_t i = 0; i < layout->count; i++)
        if (!is_used[i] && layout->columns[i].is_shared)
            put_item(out, "shared, and so no id", shared++, layout->columns[i].name.text);
    for (size_t i = 0; i < layout->count; i++)
        if (!is_used[i] && !layout->columns[i].is_shared)
            put_item(out, "left", left++, layout->columns[i].name.text);
}

static void put_table(struct adr_buffer *out, const struct adr_header *header)
{
    char delimiter = header->dialect.delimiter;

    adr_buffer_printf(out, "a table of %zu column%s", header->dialect.columns,
                      delimiter ? "s" : "");
    if (delimiter)
        adr_buffer_printf(out, " parted by %s",
                          delimiter == '\t' ? "tabs" : (char[]){'"', delimiter, '"', 0});
    if (header->line)
        adr_buffer_printf(out, ", with its header on line %zu", header->line);
    else
        adr_buffer_printf(out, ", with no header");
    if (adr_shape_is_open(header->shape))
        put_layout(out, header->layout);
    else
        put_shape(out, header->shape);
}

static struct adr_str text_name(const struct adr_group *group)
{
    return group->layout && adr_layout_has(group->layout, ADR_USE_TEXT)
               ? group->layout->columns[group->layout->picks[ADR_USE_TEXT].items[0]].name.text
               : ADR_STR("");
}

/* Objects in one place often differ in a key or two. */
static bool is_like_earlier(const struct adr_groups *groups, const struct adr_group *group)
{
    for (const struct adr_group *other = groups->items; other < group; other++)
        if (other->shape == group->shape && !strcmp(other->path, group->path) &&
            adr_str_equal(text_name(other), text_name(group)))
            return true;
    return false;
}

static void put_json(struct adr_buffer *out, const struct adr_groups *groups)
{
    adr_buffer_add(out, ADR_STR("JSON"));
    for (const struct adr_group *group = groups->items; group < groups->items + groups->count;
         group++) {
        const struct adr_layout *layout = group->layout;

        if (is_like_earlier(groups, group) ||
            (layout && !layout->text && !adr_layout_has(layout, ADR_USE_UNREAD) && *group->path))
            continue;
        adr_buffer_printf(out, "\n  objects at %s", *group->path ? group->path : "the top");
        if (!layout)
            adr_buffer_printf(out, ", of the shape \"%s\"",
                              group->shape->name ? group->shape->name : "");
        if (!group->is_in_the_open)
            adr_buffer_printf(out, ", where posts are not expected");
        if (layout)
            put_layout(out, layout);
        else
            put_shape(out, group->shape);
    }
}

static void put_document(struct adr_buffer *out, const struct adr_document *document)
{
    const struct adr_format *format = document->format;

    if (document->input)
        adr_buffer_printf(out, "%s: ", document->input->name);
    else
        adr_buffer_printf(out, "%s%s", document->fault.message,
                          format && format->header ? "\n  " : "");
    if (format && format->header)
        put_table(out, format->header);
    else if (document->input && format && format->kind == ADR_JSON)
        put_json(out, format->groups);
    else if (document->input)
        adr_buffer_printf(out, "plain text, one post a line");
    adr_buffer_byte(out, '\n');
}

int adr_explain(struct adr_cli *cli, struct adr_dumps *dumps, struct adr_error *err)
{
    struct adr_buffer out = {.arena = cli->arena};
    struct adr_source *source = &dumps->source;

    for (size_t i = 0; i < ADR_MAX(cli->operand_count, 1); i++) {
        struct adr_document document = {0};

        source->open(source, cli->operand_count ? cli->operands[i] : "-", &document);
        do {
            if (document.input || document.fault.status)
                put_document(&out, &document);
            if (document.fault.status)
                cli->stream.status = document.fault.status;
            adr_input_close(document.input);
            document = (struct adr_document){0};
        } while (source->next(source, &document));
    }
    if (adr_config_list(&cli->config, "twtok.fields").count) {
        adr_buffer_add(&out, ADR_STR("\nWherever they fit, these come first, from --field:"));
        put_shape(&out, dumps->drafting->shapes->fields);
        adr_buffer_byte(&out, '\n');
    }
    adr_buffer_add(
        &out, ADR_STR("\n--field text=NAME takes another field for the text; so with title, id, "
                      "created_at, lang,\ndrug and forum. --field drug= takes none. --keep NAME "
                      "copies a field that is left.\n"));
    return adr_cli_print(adr_buffer_str(&out), err);
}
