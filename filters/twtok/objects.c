#include "twtok/objects.h"

#include "base/hash.h"
#include "base/string_map.h"
#include "twtok/escapes.h"
#include "twtok/markers.h"

#include "json/reader.h"

enum { MAX_WRAPPERS = 8 };

/* What surrounds a post. */
struct page {
    const struct adr_drafting *drafting;
    struct adr_arena *arena;
    size_t depth;
    struct adr_str *context; /* The originals that reposts refer to. */
    size_t context_count;
    struct adr_string_map by_id;
};

static struct adr_str piece_of_text(const struct adr_shape *shape, enum adr_part part,
                                    const struct adr_object *object, unsigned escapes)
{
    struct adr_str text = adr_shape_text(shape, part, object);

    for (size_t i = 0; text.size && i < shape->placeholders.count; i++)
        if (adr_str_is(text, shape->placeholders.items[i]))
            text.size = 0;
    if (escapes & ADR_BACKSLASHES)
        text = adr_decode_backslashes(text, object->arena);
    if (text.size && escapes & ADR_HTML && part == ADR_PART_TEXT)
        return adr_decode_html(text, object->arena);
    return escapes & ADR_ENTITIES ? adr_decode_entities(text, object->arena) : text;
}

/* Takes the fullest text of OBJECT, if it has any. */
static void take_text(struct adr_draft *draft, const struct adr_shape *shape,
                      const struct adr_object *object)
{
    const struct adr_str *values = object->values;
    bool has_offsets =
        !draft->from_table &&
        (values[ADR_KEY_GOLD].data || values[ADR_KEY_DRUGS].data || values[ADR_KEY_EVENTS].data);
    struct adr_str title =
        piece_of_text(shape, ADR_PART_TITLE, object, has_offsets ? 0 : shape->escapes);
    struct adr_str text =
        piece_of_text(shape, ADR_PART_TEXT, object, has_offsets ? 0 : shape->escapes);
    struct adr_buffer joined = {.arena = object->arena};

    if (title.size && !(draft->from_table && adr_is_missing(title))) {
        adr_buffer_add(&joined, title);
        adr_buffer_add(&joined, text.size ? ADR_STR("\n\n") : text);
        adr_buffer_add(&joined, text);
        text = adr_buffer_str(&joined);
    }
    if (!text.data)
        return;
    draft->text = text;
    draft->truncated = adr_choices_hold(shape->parts[ADR_PART_TRUNCATED], object);
}

/* The first time that can be read, or else a day, or the reason why the first cannot. */
static void take_time(struct adr_draft *draft, const struct adr_shape *shape,
                      const struct adr_object *object, const struct adr_calendar *calendar)
{
    struct adr_choices choices = shape->parts[ADR_PART_CREATED_AT];

    for (size_t next = 0; next < choices.count;) {
        struct adr_str time = adr_unless_missing(
            adr_scalar_text(adr_choices_next(choices, &next, object), object->arena));
        enum adr_dating dating =
            time.size ? adr_read_time(time, calendar, &time, object->arena) : ADR_NOT_A_DATE;

        if (time.size && (dating == ADR_DATED || !draft->created_at.data ||
                          (dating == ADR_DAY_ONLY && draft->dating == ADR_NOT_A_DATE))) {
            draft->created_at = time;
            draft->dating = dating;
        }
        if (dating == ADR_DATED)
            return;
    }
}

/* The object that a repost names may hold no more than an id. */
static void take_original(struct adr_draft *draft, const struct page *page,
                          const struct adr_shape *shape, const struct adr_object *repost)
{
    const struct adr_keys *keys = &page->drafting->shapes->keys;
    struct adr_str json = adr_shape_value(shape, ADR_PART_ORIGINAL, repost), values[ADR_MAX_KEYS];
    struct adr_object original = {.values = values, .arena = page->arena};

    if (!json.data || !adr_object_open_inner(&original, keys, json))
        return;
    draft->repost = true;
    draft->repost_of = adr_shape_text(shape, ADR_PART_ID, &original);
    uint32_t place = adr_string_map_get(&page->by_id, draft->repost_of);
    if (place && page->context)
        adr_object_open_inner(&original, keys, page->context[place - 1]);
    if (!repost->values[ADR_KEY_GOLD].data) /* Its offsets count into the text as it stands. */
        take_text(draft, shape, &original);
}

/* Absent if it says that there is none. Rows may count from 0, but 0 names no other post. */
static struct adr_str id_in(const struct adr_shape *shape, enum adr_part part,
                            const struct adr_object *object)
{
    struct adr_str id = adr_shape_text(shape, part, object);

    if (!id.size || (id.size > 2 && adr_is_digit(id.data[0]) && id.data[0] != '0'))
        return id;
    id = adr_unless_missing(id);
    bool is_none = part == ADR_PART_ID ? id.size > 3 && !adr_is_digit(id.data[0]) && adr_is_no(id)
                                       : adr_is_no(id) || adr_str_among(id, "-1 -1.0");

    return is_none ? (struct adr_str){0} : id;
}

/* A column of originals may hold a mere flag, which names none. */
static struct adr_str unless_flag(struct adr_str id)
{
    return id.size && !adr_is_digit(id.data[0]) && adr_is_yes(id) ? (struct adr_str){0} : id;
}

static void note_found_parts(const struct adr_drafting *drafting, const struct adr_object *object)
{
    unsigned known = *drafting->parts_found, found = known | 1U << ADR_PART_WHEN;

    for (enum adr_part part = ADR_PART_ID; part < ADR_PART_COUNT; part++)
        if (!(known >> part & 1) && adr_shape_value(drafting->shapes->fields, part, object).data)
            found |= 1U << part;
    if (found != known)
        *drafting->parts_found |= found;
}

static const char *read_post(const struct page *page, const struct adr_shape *shape,
                             const struct adr_object *object)
{
    const struct adr_drafting *drafting = page->drafting;
    bool from_table = object->values[ADR_KEY_TABLE].data;
    struct adr_str repost_of = id_in(shape, ADR_PART_REPOST_OF, object);
    struct adr_draft draft = {
        .id = id_in(shape, ADR_PART_ID, object),
        .lang = adr_language_tag(adr_shape_text(shape, ADR_PART_LANG, object), !from_table),
        .repost_of = unless_flag(repost_of),
        .edit_of = unless_flag(id_in(shape, ADR_PART_EDIT_OF, object)),
        .drug = adr_unless_missing(adr_shape_text(shape, ADR_PART_DRUG, object)),
        .from_table = from_table,
        .object = object->json,
    };

    if (drafting->parts_found && !from_table)
        note_found_parts(drafting, object);
    draft.repost = repost_of.size || adr_choices_hold(shape->parts[ADR_PART_REPOST], object);
    if (adr_str_equal(draft.edit_of, draft.id))
        draft.edit_of = (struct adr_str){0};
    take_time(&draft, shape, object, &drafting->calendar);
    struct adr_str edited = adr_shape_text(shape, ADR_PART_EDITED_AT, object);

    if (edited.size &&
        adr_read_time(edited, &drafting->calendar, &edited, page->arena) == ADR_DATED)
        draft.edited_at = edited;
    take_text(&draft, shape, object);
    take_original(&draft, page, shape, object);
    if (!draft.text.size && (draft.from_table || (draft.text.data && shape->placeholders.count)))
        return adr_draft_drop(drafting, "no_text");
    if (!draft.text.data)
        return "no post here: its text is missing; --field text=PATH says where it is";
    if (draft.from_table && adr_str_among(draft.text, "#NAME? #VALUE! #REF! #ERROR!"))
        return "a spreadsheet took this text for a formula, and lost it; import the column as text";
    if (shape->parts[ADR_PART_DRUG].count && !draft.drug.size)
        adr_draft_remark(drafting, "no_drug",
                         "some posts have nothing at the path of --field drug");
    return adr_draft_write(drafting, &draft);
}

static void index_context(struct page *page, struct adr_str list)
{
    for (struct adr_json_walk item = adr_json_walk(list); adr_json_next(&item);) {
        struct adr_str id = adr_scalar_text(adr_json_get(item.value, "id"), page->arena);

        ADR_APPEND(page->arena, page->context, page->context_count, item.value);
        if (id.data)
            *adr_string_map_at(&page->by_id, id) = (uint32_t)page->context_count;
    }
}

static const char *read_value(const struct page *page, struct adr_str value);

/* The stream counts the list as one item read, and as one unreadable if any item is. */
static const char *read_list(const struct page *page, struct adr_str list)
{
    struct adr_json_walk item = adr_json_walk(list);
    const char *first_fault = NULL;
    size_t count = 0;

    for (; adr_json_next(&item); count++) {
        const char *fault = read_value(page, item.value);

        if (fault && first_fault)
            adr_draft_drop(page->drafting, "unreadable");
        first_fault = first_fault ? first_fault : fault;
    }
    if (item.fault && !first_fault) {
        first_fault = item.fault;
        count++;
    }
    if (!count)
        return adr_draft_drop(page->drafting, "not_a_post");
    page->drafting->batch->tally.read += count - 1;
    return first_fault;
}

/* The list of further posts in an object that has a text itself; absent if there is none. Sets
 * *HAS_IDS if they have ids. */
static struct adr_str posts_within(const struct page *page, const struct adr_shape *shape,
                                   const struct adr_object *object, bool *has_ids)
{
    const struct adr_shapes *shapes = page->drafting->shapes;
    struct adr_choices lists = shape->parts[ADR_PART_CONTAINS];

    for (size_t next = 0; next < lists.count && !object->values[ADR_KEY_GOLD].data;) {
        struct adr_str list = adr_choices_next(lists, &next, object), values[ADR_MAX_KEYS];
        struct adr_object first = {.values = values, .arena = page->arena};
        struct adr_shape inner;

        if (!adr_json_is_array(list))
            continue;
        struct adr_json_walk item = adr_json_walk(list);

        if (adr_json_next(&item) && adr_object_open_inner(&first, &shapes->keys, item.value) &&
            adr_shape_find(shapes, &first, &inner) &&
            adr_shape_text(&inner, ADR_PART_TEXT, &first).data) {
            *has_ids = id_in(&inner, ADR_PART_ID, &first).data;
            return list;
        }
    }
    return (struct adr_str){0};
}

static const char *read_contents(const struct page *page, const struct adr_shape *shape,
                                 const struct adr_object *object, struct adr_str contents)
{
    struct page inner = {page->drafting, page->arena, page->depth + 1,
                         .by_id = {.arena = page->arena}};

    index_context(&inner, adr_shape_value(shape, ADR_PART_CONTEXT, object));
    return adr_json_is_string(contents) ? "not a JSON object" : read_value(&inner, contents);
}

/* A few words with no id, above posts that have one, are a search's query. Else it is a thread. */
static const char *read_text_and_contents(const struct page *page, const struct adr_shape *shape,
                                          const struct adr_object *object)
{
    bool has_ids = false;
    struct adr_str posts = posts_within(page, shape, object, &has_ids);

    if (!posts.data)
        return read_post(page, shape, object);
    if (has_ids && !id_in(shape, ADR_PART_ID, object).data &&
        !adr_is_sentence(adr_shape_text(shape, ADR_PART_TEXT, object)))
        return read_contents(page, shape, object, posts);
    const char *fault = read_post(page, shape, object),
               *inner_fault = read_contents(page, shape, object, posts);

    page->drafting->batch->tally.read++;
    if (fault && inner_fault)
        adr_draft_drop(page->drafting, "unreadable");
    return fault ? fault : inner_fault;
}

static const char *read_object(const struct page *page, const struct adr_object *object)
{
    const struct adr_drafting *drafting = page->drafting;
    struct adr_shape shape;

    if (adr_json_is_array(object->values[ADR_KEY_TOKENS]))
        return adr_draft_pass_record(drafting, object->json);
    if (!adr_shape_find(drafting->shapes, object, &shape))
        return "no post here: the JSON has no known shape; --field text=PATH says where the text "
               "is";
    struct adr_str deleted = adr_shape_text(&shape, ADR_PART_DELETES, object);

    if (deleted.size)
        return adr_draft_delete(drafting, deleted);
    if (adr_choices_hold(shape.parts[ADR_PART_SKIP], object))
        return adr_draft_drop(drafting, "not_a_post");
    if (adr_choices_hold(shape.parts[ADR_PART_PRIVATE], object))
        return adr_draft_drop(drafting, "private");
    struct adr_str contents = adr_shape_value(&shape, ADR_PART_CONTAINS, object);

    if (!contents.data)
        return read_post(page, &shape, object);
    return adr_shape_text(&shape, ADR_PART_TEXT, object).data
               ? read_text_and_contents(page, &shape, object)
               : read_contents(page, &shape, object, contents);
}

static const char *read_value(const struct page *page, struct adr_str value)
{
    struct adr_str values[ADR_MAX_KEYS];
    struct adr_object object = {.values = values, .arena = page->arena};

    if (page->depth > MAX_WRAPPERS)
        return "posts wrapped more than 8 deep";
    if (adr_json_is_array(value)) {
        struct page inner = *page;

        inner.depth++;
        return read_list(&inner, value);
    }
    const char *fault = adr_object_open(&object, &page->drafting->shapes->keys, value);
    values[ADR_KEY_TABLE] = (struct adr_str){0};
    values[ADR_KEY_WITHIN] = page->depth ? ADR_STR("true") : (struct adr_str){0};
    return fault ? fault : read_object(page, &object);
}

const char *adr_read_json(const struct adr_drafting *drafting, struct adr_str value)
{
    return read_value(&(struct page){drafting, .arena = &drafting->batch->arena},
                      adr_str_trim(value));
}

const char *adr_read_object(const struct adr_drafting *drafting, const struct adr_object *object)
{
    return read_object(&(struct page){drafting, .arena = object->arena}, object);
}
