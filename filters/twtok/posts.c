#include "twtok/posts.h"

#include "twtok/markers.h"

#include "json/reader.h"

bool adr_fields_are_private(const struct adr_fields *fields)
{
    struct adr_picks flags = adr_fields_picks(fields, ADR_USE_PRIVATE);
    const struct adr_page *page = fields->around->page;

    for (size_t i = 0; i < flags.count; i++) {
        struct adr_str value = adr_fields_at(fields, flags.items[i]);

        /* Sites number their levels of visibility as they please. */
        if (adr_str_among(value, "private direct protected") ||
            (adr_is_yes(value) && !adr_str_among(fields->layout->columns[flags.items[i]].name.text,
                                                 "visibility privacy")))
            return true;
    }
    return fields->around->is_private || adr_fields_hold(fields, ADR_PART_PRIVATE) ||
           (page && page->private_authors.count &&
            adr_string_map_get(&page->private_authors,
                               adr_fields_text(fields, ADR_PART_AUTHOR, ADR_USE_COUNT)));
}

/* An open shape leaves these to the general one. */
static struct adr_str own_words(const struct adr_fields *fields, struct adr_str text, bool is_title)
{
    const struct adr_shape *given = adr_given_shape(fields), *shape = fields->shape,
                           *general = fields->layout ? fields->drafting->shapes->general : shape;
    struct adr_list placeholders = given->placeholders.count   ? given->placeholders
                                   : shape->placeholders.count ? shape->placeholders
                                                               : general->placeholders;
    unsigned escapes = given->escapes   ? given->escapes
                       : shape->escapes ? shape->escapes
                                        : general->escapes;

    for (size_t i = 0; text.size && i < placeholders.count; i++)
        if (text.data[0] == placeholders.items[i][0] && adr_str_is(text, placeholders.items[i]))
            text.size = 0;
    if (fields->object->values[ADR_KEY_GOLD].data && !fields->object->is_row)
        return text;
    /* A title is never HTML or Markdown, though it may have stray markup. */
    if (is_title && escapes & (ADR_HTML | ADR_MARKDOWN))
        escapes = escapes & ADR_HTML ? 0 : ADR_ANY_MARKUP;
    return adr_undo_escapes(text, escapes, fields->object->arena);
}

static struct adr_str joined(struct adr_str first, struct adr_str second, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    if (!first.size || !second.size)
        return first.size ? first : second;
    adr_buffer_room(&out, first.size + 2 + second.size);
    adr_buffer_add(&out, first);
    adr_buffer_add(&out, ADR_STR("\n\n"));
    adr_buffer_add(&out, second);
    return adr_buffer_str(&out);
}

static bool contains(struct adr_str text, struct adr_str part)
{
    return text.size && memmem(text.data, text.size, part.data, part.size);
}

/* "NA" may be a whole post, but it is no part of one. A part may repeat another. */
static struct adr_str text_by_layout(const struct adr_fields *fields)
{
    struct adr_picks parts = adr_fields_picks(fields, ADR_USE_TEXT);
    struct adr_str text = {0};

    for (size_t i = 0; i < parts.count; i++) {
        struct adr_str part = adr_fields_at(fields, parts.items[i]);

        if (adr_is_missing(part) && (parts.count > 1 || !adr_str_trim(part).size ||
                                     adr_layout_has(fields->layout, ADR_USE_TITLE) ||
                                     adr_layout_has(fields->layout, ADR_USE_THREAD_TITLE)))
            continue;
        part = own_words(fields, part, false);
        if (!text.size || contains(part, text))
            text = part;
        else if (!contains(text, part))
            text = joined(text, part, fields->object->arena);
    }
    return text.data ? text : own_words(fields, adr_fields_cell(fields, ADR_USE_SPARE_TEXT), false);
}

/* Takes the fullest text, if there is any. */
static void take_text(struct adr_draft *draft, const struct adr_fields *fields)
{
    struct adr_str title = adr_fields_text(fields, ADR_PART_TITLE, ADR_USE_TITLE),
                   text = adr_shape_text(fields->has_given_text ? adr_given_shape(fields)
                                                                : fields->shape,
                                         ADR_PART_TEXT, fields->object);

    text = fields->layout && !fields->has_given_text ? text_by_layout(fields)
                                                     : own_words(fields, text, false);
    if (fields->object->is_row && adr_is_missing(title))
        title.size = 0;
    title = own_words(fields, title, true);
    /* Scrapers often put the title in the text too. */
    if (title.size && (fields->has_given_text || (fields->layout && adr_is_sentence(title))) &&
        adr_str_starts(text, title))
        title.size = 0;
    text = joined(title, text, fields->object->arena);
    if (!text.data)
        return;
    draft->text = text;
    draft->truncated = adr_fields_hold(fields, ADR_PART_TRUNCATED);
}

/* Keeps the first time that can be read, or else a day, or the reason why the first cannot.
 * Returns whether the search is over. */
static bool try_time(struct adr_draft *draft, struct adr_str time,
                     const struct adr_calendar *calendar, struct adr_arena *arena)
{
    if (!(time = adr_unless_missing(time)).size)
        return false;
    enum adr_dating dating = adr_read_time(time, calendar, &time, arena);

    if (dating == ADR_DATED || !draft->created_at.data ||
        (dating != ADR_NOT_A_DATE && draft->dating == ADR_NOT_A_DATE)) {
        draft->created_at = time;
        draft->dating = dating;
    }
    return dating == ADR_DATED;
}

static bool try_choices(struct adr_draft *draft, const struct adr_fields *fields,
                        struct adr_choices choices)
{
    for (size_t next = 0; next < choices.count;)
        if (try_time(
                draft,
                adr_object_text(fields->object, adr_choices_next(choices, &next, fields->object)),
                &fields->drafting->calendar, fields->object->arena))
            return true;
    return draft->created_at.data;
}

static bool try_columns(struct adr_draft *draft, const struct adr_fields *fields, enum adr_use use)
{
    struct adr_picks picks = adr_fields_picks(fields, use);
    struct adr_arena *arena = fields->object->arena;
    struct adr_str clock = adr_fields_cell(fields, ADR_USE_CLOCK);

    for (size_t i = 0; i < picks.count; i++) {
        struct adr_str time = adr_fields_at(fields, picks.items[i]);
        struct adr_calendar calendar = fields->drafting->calendar;

        if (fields->layout->columns[picks.items[i]].is_utc)
            calendar = (struct adr_calendar){calendar.order, ADR_ZONE_FIXED, 0};
        if (clock.size && time.size && !memchr(time.data, ':', time.size) &&
            try_time(draft,
                     adr_str_of(adr_arena_printf(arena, "%.*s %.*s", ADR_STR_ARG(time),
                                                 ADR_STR_ARG(clock))),
                     &calendar, arena))
            return true;
        if (try_time(draft, time, &calendar, arena))
            return true;
    }
    return draft->created_at.data;
}

static void take_time(struct adr_draft *draft, const struct adr_fields *fields)
{
    if (!try_choices(draft, fields, adr_given_shape(fields)->parts[ADR_PART_CREATED_AT]) &&
        adr_fields_want(fields, ADR_PART_CREATED_AT) &&
        !try_choices(draft, fields, fields->shape->parts[ADR_PART_CREATED_AT]) &&
        !try_columns(draft, fields, ADR_USE_TIME))
        try_time(draft, fields->around->created_at, &fields->drafting->calendar,
                 fields->object->arena);
    struct adr_str edited = adr_fields_text(fields, ADR_PART_EDITED_AT, ADR_USE_EDITED_AT);

    if (edited.size && adr_read_time(edited, &fields->drafting->calendar, &edited,
                                     fields->object->arena) == ADR_DATED)
        draft->edited_at = edited;
}

/* Of a list, the tag that lets the post pass: an English one, or else one that says nothing. */
static struct adr_str language_among(struct adr_str list, struct adr_arena *arena)
{
    struct adr_str first = {0};
    bool has_unknown = false;

    for (struct adr_json_walk item = adr_json_walk_again(list); adr_json_next(&item);) {
        struct adr_str tag = adr_language_tag(adr_scalar_text(item.value, arena), true);

        if (adr_str_is(tag, "en") || adr_str_starts(tag, ADR_STR("en-")))
            return tag;
        has_unknown |= !tag.data || (first.data && adr_str_among(tag, "und zxx"));
        first = first.data ? first : tag;
    }
    return has_unknown ? (struct adr_str){0} : first;
}

static struct adr_str language_of(const struct adr_fields *fields)
{
    const struct adr_object *object = fields->object;
    struct adr_picks picks = adr_fields_picks(fields, ADR_USE_LANG);
    struct adr_str name = adr_fields_text(fields, ADR_PART_LANG, ADR_USE_LANG);

    if (name.data || object->is_row || !adr_fields_want(fields, ADR_PART_LANG))
        return adr_language_tag(name, !object->is_row);
    return language_among(picks.count ? fields->cells[picks.items[0]]
                                      : adr_shape_value(fields->shape, ADR_PART_LANG, object),
                          object->arena);
}

static struct adr_str drug_around(const struct adr_drafting *drafting,
                                  const struct adr_surroundings *around, struct adr_str forum)
{
    if (drafting->shapes->unwanted >> ADR_PART_DRUG & 1)
        return (struct adr_str){0};
    return around->drug.size ? around->drug
                             : adr_forum_drug(drafting->forums, forum.size ? forum : around->forum);
}

static struct adr_str drug_of(const struct adr_fields *fields)
{
    struct adr_str drug = adr_unless_missing(adr_fields_text(fields, ADR_PART_DRUG, ADR_USE_DRUG));

    if (!drug.size && adr_given_shape(fields)->parts[ADR_PART_DRUG].count)
        adr_reasons_add(&fields->drafting->batch->tally.noted, "no_drug", 1);
    return drug.size ? adr_str_trim(adr_undo_escapes(drug, ADR_ANY_MARKUP, fields->object->arena))
                     : drug_around(fields->drafting, fields->around,
                                   adr_fields_text(fields, ADR_PART_FORUM, ADR_USE_FORUM));
}

/* The object that a repost names may hold no more than an id. */
static void take_original(struct adr_draft *draft, const struct adr_fields *repost)
{
    const struct adr_keys *keys = &repost->drafting->shapes->keys;
    const struct adr_page *page = repost->around->page;
    struct adr_str json =
                       adr_shape_value(adr_given_shape(repost), ADR_PART_ORIGINAL, repost->object),
                   values[ADR_MAX_KEYS];
    struct adr_object object = {.values = values, .arena = repost->object->arena};
    struct adr_fields original = *repost;

    json = json.data ? json : adr_shape_value(repost->shape, ADR_PART_ORIGINAL, repost->object);
    if (!json.data || repost->object->is_row || !adr_object_open_inner(&object, keys, json))
        return;
    original.object = &object;
    original.layout = NULL;
    draft->repost = true;
    draft->repost_of = adr_fields_text(&original, ADR_PART_ID, ADR_USE_ID);
    uint32_t place = page ? adr_string_map_get(&page->originals, draft->repost_of) : 0;

    if (place)
        adr_object_open_inner(&object, keys, page->items[place - 1]);
    if (!repost->object->values[ADR_KEY_GOLD].data) /* Its offsets count into the text. */
        take_text(draft, &original);
    if (!draft->drug.size)
        draft->drug = drug_of(&original);
}

/* Absent if it says that there is none. Rows may count from 0, but 0 names no other post. */
static struct adr_str unless_none(struct adr_str id, bool is_own)
{
    if (!id.size || (id.size > 2 && adr_is_digit(id.data[0]) && id.data[0] != '0'))
        return id;
    id = adr_unless_missing(id);
    bool is_none = is_own ? id.size > 3 && !adr_is_digit(id.data[0]) && adr_is_no(id)
                          : adr_is_no(id) || adr_str_among(id, "-1 -1.0");

    return is_none ? (struct adr_str){0} : id;
}

/* A column of originals may hold a mere flag, which names none. */
static struct adr_str unless_flag(struct adr_str id)
{
    return id.size && !adr_is_digit(id.data[0]) && adr_is_yes(id) ? (struct adr_str){0} : id;
}

/* A shape may rewrite the id that the layout finds. */
static struct adr_str id_of(const struct adr_fields *fields)
{
    struct adr_picks picks = adr_fields_picks(fields, ADR_USE_ID);
    const struct adr_surroundings *around = fields->around;
    bool is_threads = picks.count && (around->is_reply || around->id.data) &&
                      fields->layout->columns[picks.items[0]].name.role >= ADR_ROLE_POST_ID;

    if (picks.count && !is_threads)
        fields->object->values[ADR_KEY_ID] = adr_is_missing(adr_fields_at(fields, picks.items[0]))
                                                 ? (struct adr_str){0}
                                                 : fields->cells[picks.items[0]];
    struct adr_str id =
        adr_fields_text(fields, ADR_PART_ID, is_threads ? ADR_USE_COUNT : ADR_USE_ID);

    return unless_none(id.data ? id : around->id, true);
}

/* In a row without a comment, the id and the time are the thread's. */
static const char *write_thread(const struct adr_fields *fields, const struct adr_draft *own,
                                bool *is_written)
{
    struct adr_str title = own_words(fields, adr_fields_cell(fields, ADR_USE_THREAD_TITLE), true),
                   text = own_words(fields, adr_fields_cell(fields, ADR_USE_THREAD_TEXT), false);
    struct adr_draft thread = {
        .id = adr_fields_cell(fields, ADR_USE_THREAD_ID),
        .text = title.size && adr_str_starts(text, title)
                    ? text
                    : joined(title, text, fields->object->arena),
        .drug = own->drug,
        .id_source = own->id_source,
    };

    if (!(*is_written = thread.text.size))
        return NULL;
    if (!try_columns(&thread, fields, ADR_USE_THREAD_TIME) && !own->text.size) {
        thread.created_at = own->created_at;
        thread.dating = own->dating;
    }
    if (!own->text.size) {
        thread.id = thread.id.data ? thread.id : own->id;
        thread.lang = own->lang;
        thread.object = own->object;
    }
    return adr_draft_write_shared(fields->drafting, &thread);
}

static void note_found_parts(const struct adr_fields *fields)
{
    atomic_uint *parts_found = fields->drafting->parts_found;
    unsigned known = *parts_found, found = known | 1U << ADR_PART_WHEN;

    for (enum adr_part part = ADR_PART_ID; part < ADR_PART_COUNT; part++)
        if (!(known >> part & 1) &&
            adr_shape_value(adr_given_shape(fields), part, fields->object).data)
            found |= 1U << part;
    if (found != known)
        *parts_found |= found;
}

const char *adr_write_posts(const struct adr_fields *fields)
{
    const struct adr_drafting *drafting = fields->drafting;
    const struct adr_layout *layout = fields->layout;
    bool is_row = fields->object->is_row, has_thread = false;
    struct adr_str repost_of =
        unless_none(adr_fields_text(fields, ADR_PART_REPOST_OF, ADR_USE_REPOST_OF), false);
    struct adr_draft draft = {
        .id = id_of(fields),
        .lang = language_of(fields),
        .repost_of = unless_flag(repost_of),
        .edit_of = unless_flag(
            unless_none(adr_fields_text(fields, ADR_PART_EDIT_OF, ADR_USE_EDIT_OF), false)),
        .drug = drug_of(fields),
        .repost = repost_of.size || adr_fields_hold(fields, ADR_PART_REPOST) ||
                  adr_is_yes(adr_fields_cell(fields, ADR_USE_REPOST)),
        .id_source = !is_row                   ? ADR_ID_FROM_JSON
                     : drafting->has_exact_ids ? ADR_ID_FROM_EXACT_TABLE
                                               : ADR_ID_FROM_TABLE,
        .object = fields->object->json,
    };

    if (drafting->parts_found)
        note_found_parts(fields);
    if (adr_is_yes(adr_fields_cell(fields, ADR_USE_DELETED)))
        return draft.id.size ? adr_draft_delete(drafting, draft.id)
                             : adr_draft_drop(drafting, "no_text");
    if (adr_str_equal(draft.edit_of, draft.id))
        draft.edit_of = (struct adr_str){0};
    take_time(&draft, fields);
    take_text(&draft, fields);
    take_original(&draft, fields);
    const char *fault = layout && adr_layout_has_thread(layout) &&
                                !adr_given_shape(fields)->parts[ADR_PART_TITLE].count
                            ? write_thread(fields, &draft, &has_thread)
                            : NULL;

    if (!draft.text.size && has_thread)
        return fault;
    if (!draft.text.size &&
        (is_row || layout || (draft.text.data && fields->shape->placeholders.count)))
        return adr_draft_drop(drafting, "no_text");
    if (!draft.text.data)
        return "no post here: its text is missing; --field text=PATH says where it is";
    if (is_row && draft.text.data[0] == '#' &&
        adr_str_among(draft.text, "#NAME? #VALUE! #REF! #ERROR!"))
        return "a spreadsheet took this text for a formula, and lost it; import the column as text";
    const char *own_fault = adr_draft_write(drafting, &draft);

    return own_fault ? own_fault : fault;
}

const char *adr_write_bare_text(const struct adr_drafting *drafting,
                                const struct adr_surroundings *around, struct adr_str text)
{
    const struct adr_shape *general = drafting->shapes->general;

    if (around->is_private)
        return adr_draft_drop(drafting, "private");
    for (size_t i = 0; i < general->placeholders.count; i++)
        text.size *= !adr_str_is(text, general->placeholders.items[i]);
    if (!adr_str_trim(text).size)
        return adr_draft_drop(drafting, "no_text");
    return adr_draft_write(
        drafting, &(struct adr_draft){
                      .text = adr_undo_escapes(text, general->escapes, &drafting->batch->arena),
                      .drug = drug_around(drafting, around, (struct adr_str){0})});
}
