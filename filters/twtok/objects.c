#include "twtok/objects.h"

#include "twtok/frames.h"
#include "twtok/markers.h"
#include "twtok/python.h"

#include "json/reader.h"

static const char NO_POST[] =
    "no post here: the JSON has no known shape; --field text=PATH says where the text is";

static const char UNREAD_PROSE[] = "prose was not read at ";

enum { MOST_NAMED = 8 }; /* Columns, in a message. */

struct adr_level {
    struct adr_str values[ADR_MAX_KEYS];
    struct adr_members members;
    struct adr_arena *scratch; /* For one object's layout. */
    struct adr_level *deeper;
};

/* How much it takes for an object to count as a post. */
enum expectation {
    OPEN,     /* Posts belong here. */
    CAUTIOUS, /* Under an unknown key of a post. */
    ASIDE,    /* In a profile, an attachment or the like. */
};

struct place {
    const struct place *outer;
    struct adr_str name; /* Of its key; absent in a list. */
    struct adr_level **level;
    size_t depth;
    enum expectation expectation;
    bool is_in_post;
    bool is_list;     /* Its name is a wrapper's. */
    bool lists_texts; /* Any string here is a post. */
    struct adr_surroundings around;
};

static void read_value(struct adr_search *search, const struct place *place, struct adr_str value);

static struct adr_arena *arena_of(const struct adr_search *search)
{
    return &search->drafting.batch->arena;
}

/* The stream counts the item's first fault. */
static void settle(struct adr_search *search, const char *fault)
{
    search->found++;
    if (fault && search->fault)
        adr_draft_drop(&search->drafting, "unreadable");
    search->fault = search->fault ? search->fault : fault;
}

static void drop(struct adr_search *search, const char *reason)
{
    settle(search, adr_draft_drop(&search->drafting, reason));
}

static void put_path(struct adr_buffer *out, const struct place *place)
{
    if (place->outer)
        put_path(out, place->outer);
    if (place->name.data) {
        adr_buffer_add(out, (struct adr_str){".", out->size > 0});
        adr_put_name(out, place->name);
    } else if (place->outer && out->size && out->data[out->size - 1] != ']') {
        adr_buffer_add(out, ADR_STR("[]"));
    }
}

static void report_unread(struct adr_search *search, const struct place *place,
                          const struct adr_fields *fields, struct adr_picks columns)
{
    struct adr_buffer where = {.arena = arena_of(search)};

    if (place->expectation == ASIDE || (fields && fields->has_given_text))
        return;
    search->has_unread_prose = true;
    if (adr_draft_has_remark(&search->drafting, UNREAD_PROSE))
        return;
    put_path(&where, place);
    for (size_t i = 0; i < ADR_MIN(columns.count, MOST_NAMED); i++) {
        adr_buffer_add(&where, i ? ADR_STR(" and ") : (struct adr_str){".", where.size > 0});
        adr_put_name(&where, fields->layout->columns[columns.items[i]].name.text);
    }
    adr_buffer_printf(&where, "; twtok --explain shows what was read, and --field changes it");
    adr_remarks_add(&search->drafting.batch->remarks,
                    (struct adr_remark){UNREAD_PROSE, search->drafting.line, where.data});
}

/* A spare text is read in rows that have no other. */
static void check_unread(struct adr_search *search, const struct place *place,
                         const struct adr_fields *fields, enum adr_use use)
{
    struct adr_picks picks = fields->layout->picks[use];

    for (size_t i = 0; i < picks.count; i++) {
        struct adr_str text = adr_object_text(fields->object, fields->cells[picks.items[i]]);

        if (adr_is_prose(text) &&
            (use != ADR_USE_UNREAD || adr_fields_cell(fields, ADR_USE_TEXT).data ||
             !adr_str_equal(adr_str_trim(text), adr_fields_cell(fields, ADR_USE_SPARE_TEXT)))) {
            report_unread(search, place, fields, picks);
            return;
        }
    }
}

static struct place place_within(const struct place *place, struct adr_str name)
{
    struct place inner = *place;

    inner.outer = place;
    inner.name = name;
    inner.depth++;
    inner.lists_texts &= !name.data;
    return inner;
}

static bool has_prose(struct adr_str list, struct adr_arena *arena)
{
    for (struct adr_json_walk item = adr_json_walk_again(list); adr_json_next(&item);)
        if (adr_is_prose(adr_json_string(item.value, arena)))
            return true;
    return false;
}

/* A list within a list may be a row, in which only prose is a post. */
static void read_list(struct adr_search *search, const struct place *place, struct adr_str list)
{
    struct place inner = place_within(place, (struct adr_str){0});
    struct adr_json_walk item = adr_json_walk(list);
    bool is_row = place->outer && !place->name.data, reads_strings = place->lists_texts;
    bool is_decided = reads_strings;

    inner.around.id = inner.around.created_at = (struct adr_str){0};
    while (adr_json_next(&item)) {
        struct adr_str text = adr_json_string(item.value, arena_of(search));

        if (text.data && !is_decided && has_prose(list, arena_of(search))) {
            reads_strings = place->expectation == OPEN && !search->groups->has_named_text;
            if (!reads_strings)
                report_unread(search, place, NULL, (struct adr_picks){0});
        }
        is_decided |= text.data != NULL;
        if (!text.data)
            read_value(search, &inner, item.value);
        else if (reads_strings && !adr_is_figure(text) && (!is_row || adr_is_prose(text)))
            settle(search, search->survey
                               ? NULL
                               : adr_write_bare_text(&search->drafting, &inner.around, text));
    }
    search->has_empty_list |=
        !item.started && (!place->depth || place->lists_texts || place->is_list);
    if (item.fault)
        settle(search, item.fault);
}

/* HOLDER is the place of an object, with what that object adds to the surroundings. */
static void read_member(struct adr_search *search, const struct place *holder, bool is_post,
                        struct adr_nested_member member)
{
    struct place inner = place_within(holder, member.name.text);
    enum adr_field_role role = member.name.role;

    inner.is_in_post |= is_post;
    inner.is_list = role == ADR_ROLE_LIST;
    inner.lists_texts = role <= ADR_ROLE_OPENING_TEXT && member.name.is_exact &&
                        (role == ADR_ROLE_COMMENT || holder->expectation == OPEN ||
                         (!inner.is_in_post && adr_json_is_array(member.json)));
    inner.around.is_reply |= role == ADR_ROLE_COMMENT;
    if (role == ADR_ROLE_QUOTED)
        return;
    if (inner.lists_texts || (role == ADR_ROLE_LIST && holder->expectation == OPEN))
        inner.expectation = OPEN;
    else if (role > ADR_ROLE_THREAD_TITLE && role < ADR_ROLE_LIST)
        inner.expectation = ASIDE;
    else if (is_post && holder->expectation == OPEN)
        inner.expectation = CAUTIOUS;
    if (role == ADR_ROLE_COMMENT)
        inner.around.id = inner.around.created_at = (struct adr_str){0};
    /* {"Zoloft": [...], "Prozac": [...]} */
    if (!inner.around.forum.size && adr_forum_drug(search->drafting.forums, member.name.text).size)
        inner.around.forum = member.name.text;
    read_value(search, &inner, member.json);
}

/* The place of FIELDS as its members see it. An envelope lends them its id and its time. */
static struct place holder_of(const struct place *place, const struct adr_fields *fields,
                              bool is_post)
{
    struct place holder = *place;
    struct adr_surroundings *around = &holder.around;
    struct adr_str drug = adr_unless_missing(adr_fields_text(fields, ADR_PART_DRUG, ADR_USE_DRUG)),
                   forum = adr_fields_text(fields, ADR_PART_FORUM, ADR_USE_FORUM),
                   id = adr_fields_cell(fields, ADR_USE_ID),
                   time = adr_fields_cell(fields, ADR_USE_TIME);

    around->drug = drug.size ? drug : around->drug;
    around->forum = forum.size ? forum : around->forum;
    around->is_private = fields->around->is_private;
    around->id = is_post ? (struct adr_str){0} : id.data ? id : around->id;
    around->created_at = is_post ? (struct adr_str){0} : time.data ? time : around->created_at;
    return holder;
}

static void index_page(struct adr_page *page, const struct adr_fields *fields)
{
    struct adr_arena *arena = fields->object->arena;

    page->originals.arena = page->private_authors.arena = arena;
    for (enum adr_part part = ADR_PART_CONTEXT;; part = ADR_PART_AUTHORS) {
        struct adr_str list = adr_shape_value(adr_given_shape(fields), part, fields->object);

        list = list.data ? list : adr_shape_value(fields->shape, part, fields->object);
        for (struct adr_json_walk item = adr_json_walk_again(list); adr_json_next(&item);) {
            struct adr_str id = adr_scalar_text(adr_json_get(item.value, "id"), arena);

            if (id.data && part == ADR_PART_CONTEXT) {
                ADR_APPEND(arena, page->items, page->count, item.value);
                *adr_string_map_at(&page->originals, id) = (uint32_t)page->count;
            } else if (id.data && adr_profile_is_private(item.value,
                                                         &fields->drafting->shapes->names, arena)) {
                *adr_string_map_at(&page->private_authors, id) = 1;
            }
        }
        if (part == ADR_PART_AUTHORS)
            return;
    }
}

/* Reads the lists and objects that the shape names as PART: the first, or all replies. */
static void read_part(struct adr_search *search, const struct place *place,
                      const struct adr_fields *fields, const struct adr_shape *shape,
                      enum adr_part part)
{
    struct adr_choices choices = shape->parts[part];

    for (size_t next = 0; next < choices.count;) {
        struct adr_str json = adr_choices_next(choices, &next, fields->object);
        struct adr_page page = {0};

        if (!adr_json_is_object(json) && !adr_json_is_array(json))
            continue;
        struct place holder = holder_of(place, fields, part == ADR_PART_REPLIES),
                     inner = place_within(&holder, adr_choice_source(choices, next - 1));

        index_page(&page, fields);
        inner.around.page = page.count || page.private_authors.count ? &page : inner.around.page;
        inner.around.is_reply |= part == ADR_PART_REPLIES;
        inner.expectation = OPEN;
        inner.lists_texts = true;
        read_value(search, &inner, json);
        if (part == ADR_PART_CONTAINS)
            return;
    }
}

static void write_posts(struct adr_search *search, const struct adr_fields *fields)
{
    if (adr_fields_are_private(fields))
        drop(search, "private");
    else
        settle(search, search->survey ? NULL : adr_write_posts(fields));
}

static void write_numbered_replies(struct adr_search *search, const struct place *place,
                                   const struct adr_fields *fields)
{
    struct adr_picks picks = fields->layout->picks[ADR_USE_REPLY];

    for (size_t i = 0; i < picks.count && !search->survey; i++) {
        struct adr_str text = adr_unless_missing(adr_fields_at(fields, picks.items[i]));
        struct place holder = holder_of(place, fields, true);

        if (text.size)
            settle(search, adr_write_bare_text(&search->drafting, &holder.around, text));
    }
}

static void add_to_survey(struct adr_search *search, const struct place *place,
                          const struct adr_fields *fields, const struct adr_members *members)
{
    struct adr_arena *arena = arena_of(search);
    struct adr_group *group = adr_groups_at(
        search->survey,
        members ? members->signature : (uint64_t)(fields->shape - search->drafting.shapes->items));
    struct adr_sample *sample = &group->sample;

    if (!group->path) {
        struct adr_buffer path = {.arena = arena};

        put_path(&path, place);
        group->path = adr_arena_copy(search->survey->arena, adr_buffer_str(&path)).data;
        group->shape = fields->shape;
        sample->is_json = true;
        for (size_t i = 0; members && i < members->count; i++)
            ADR_APPEND(arena, sample->names.cells, sample->names.count, members->names[i]);
    }
    group->is_in_the_open |= place->expectation == OPEN;
    if (members && sample->count < ADR_SAMPLE_ROWS && members->count == sample->names.count)
        ADR_APPEND(arena, sample->rows, sample->count, adr_members_row(members, arena));
}

static const struct adr_layout *layout_of(const struct adr_search *search, struct adr_level *level)
{
    const struct adr_shapes *shapes = search->drafting.shapes;
    const struct adr_members *members = &level->members;
    const struct adr_layout *layout =
        adr_groups_layout(search->groups, members->signature, members->count);

    if (layout)
        return layout;
    if (!level->scratch)
        level->scratch = adr_arena_child(arena_of(search));
    adr_arena_reset(level->scratch);
    struct adr_row row = adr_members_row(members, level->scratch);

    return adr_layout_find(
        &(struct adr_finder){&shapes->names, &search->groups->hints,
                             .given_text = shapes->given_text},
        &(struct adr_sample){{members->names, .count = members->count}, &row, 1, true},
        level->scratch, level->scratch);
}

static bool has_replies(const struct adr_members *members)
{
    for (size_t i = 0; i < members->nested_count; i++)
        if (members->nested[i].name.role == ADR_ROLE_COMMENT)
            return true;
    return false;
}

/* A profile, a product and a data set have titles and descriptions too. */
static bool is_post(const struct adr_search *search, const struct place *place,
                    const struct adr_fields *fields, const struct adr_members *members)
{
    const struct adr_layout *layout = fields->layout;
    bool has_id = adr_layout_has(layout, ADR_USE_ID),
         has_time = adr_layout_has(layout, ADR_USE_TIME),
         is_expected = place->around.is_reply || !search->groups->has_named_text;

    if (fields->has_given_text)
        return place->expectation != ASIDE;
    if (place->expectation != OPEN)
        return layout->text == ADR_TEXT_BY_NAME &&
               (place->expectation == ASIDE ? has_id && has_time && !place->is_in_post
                                            : has_id || has_time || layout->has_author);
    if (layout->text == ADR_TEXT_BY_WEAK_NAME && adr_layout_has(layout, ADR_USE_DRUG))
        return has_time || layout->has_author;
    if (layout->text == ADR_TEXT_BY_WEAK_NAME)
        return has_time || is_expected || adr_layout_has(layout, ADR_USE_FORUM) ||
               (adr_layout_has(layout, ADR_USE_TITLE) && has_replies(members));
    return layout->text == ADR_TEXT_BY_NAME || (layout->text && is_expected);
}

/* A few words with no id or time, above other posts, are a search's query or a server's status. */
static bool may_be_heading(const struct adr_fields *fields)
{
    struct adr_str text = fields->has_given_text ? adr_shape_text(adr_given_shape(fields),
                                                                  ADR_PART_TEXT, fields->object)
                                                 : adr_fields_cell(fields, ADR_USE_TEXT);

    return !fields->layout->has_author && !adr_layout_has(fields->layout, ADR_USE_ID) &&
           !adr_layout_has(fields->layout, ADR_USE_TIME) && !adr_is_sentence(text) &&
           !adr_layout_has(fields->layout, ADR_USE_TITLE);
}

static void read_frame(struct adr_search *search, const struct place *place, struct adr_str rows)
{
    const struct adr_groups *groups = search->groups;
    struct adr_search survey = {search->drafting, .survey = adr_groups_new(arena_of(search))};

    if (!search->survey && !search->is_in_frame) {
        struct adr_batch scratch = {0};

        survey.drafting.batch = &scratch;
        adr_search_json(&survey, survey.survey, rows, true);
        adr_groups_settle(survey.survey, search->drafting.shapes, &scratch.arena);
        adr_batch_release(&scratch);
        search->groups = survey.survey;
        search->is_in_frame = true;
    }
    read_list(search, place, rows);
    search->is_in_frame &= search->groups == groups;
    search->groups = groups;
}

static void read_by_names(struct adr_search *search, const struct place *place,
                          struct adr_fields fields, struct adr_level *level)
{
    const struct adr_ranked_names *names = &search->drafting.shapes->names;
    struct adr_members *members = &level->members;
    struct adr_surroundings around = place->around;

    adr_members_list(members, fields.object->json, names, arena_of(search));
    struct adr_str rows = adr_frame_rows(fields.object->json, members, arena_of(search));

    if (rows.data) {
        struct place inner = place_within(place, (struct adr_str){0});

        read_frame(search, &inner, rows);
        return;
    }
    if (search->survey)
        add_to_survey(search, place, &fields, members);
    fields.layout = layout_of(search, level);
    fields.cells = members->values;
    fields.around = &around;
    for (size_t i = 0; i < members->nested_count; i++)
        around.is_private |=
            members->nested[i].name.role == ADR_ROLE_AUTHOR &&
            adr_profile_is_private(members->nested[i].json, names, arena_of(search));
    around.is_private = adr_fields_are_private(&fields);
    bool has_post = is_post(search, place, &fields, members),
         is_deferred =
             has_post && members->nested_count && !has_replies(members) && may_be_heading(&fields);
    size_t found = search->found;

    if (has_post && !is_deferred)
        write_posts(search, &fields);
    if (place->expectation == OPEN)
        write_numbered_replies(search, place, &fields);
    if (!has_post && fields.layout->text != ADR_TEXT_BY_WEAK_NAME)
        check_unread(search, place, &fields, ADR_USE_TEXT);
    check_unread(search, place, &fields, ADR_USE_UNREAD);
    struct place holder = members->nested_count ? holder_of(place, &fields, has_post) : *place;

    for (size_t i = 0; i < members->nested_count; i++) {
        read_member(search, &holder, has_post && !is_deferred, members->nested[i]);
        if (search->found > found)
            holder.around.id = (struct adr_str){0};
    }
    if (search->found > found)
        return;
    if (is_deferred)
        write_posts(search, &fields);
    else if (place->expectation == OPEN &&
             adr_choices_hold(search->drafting.shapes->general->parts[ADR_PART_NOTICE],
                              fields.object))
        drop(search, "not_a_post");
    else if (around.is_private && place->expectation == OPEN && !place->around.is_private)
        drop(search, "private");
    else if (place->expectation == OPEN && !place->name.data && search->groups->has_posts &&
             adr_layout_has(fields.layout, ADR_USE_TIME))
        drop(search, "no_text"); /* A picture among posts. */
}

/* Returns whether the shape alone settles what the object is. */
static bool read_notice(struct adr_search *search, const struct adr_fields *fields)
{
    struct adr_str deleted = adr_fields_text(fields, ADR_PART_DELETES, ADR_USE_COUNT);

    if (deleted.size)
        settle(search, adr_draft_delete(&search->drafting, deleted));
    else if (adr_fields_hold(fields, ADR_PART_SKIP) &&
             (!fields->has_given_text || !adr_shape_is_open(fields->shape) ||
              adr_given_shape(fields)->parts[ADR_PART_SKIP].count))
        drop(search, "not_a_post");
    else
        return false;
    return true;
}

static bool is_record(const struct adr_object *object)
{
    struct adr_str tokens = object->values[ADR_KEY_TOKENS];

    /* Other tools list a text's words under that name. */
    return adr_json_is_array(tokens) && !adr_json_is_string(adr_str_trim(adr_str_from(tokens, 1)));
}

static void read_object(struct adr_search *search, const struct place *outer, struct adr_str json)
{
    const struct adr_shapes *shapes = search->drafting.shapes;
    struct adr_level *level = *outer->level;
    struct place place = *outer;

    if (!level)
        level = *outer->level = ADR_NEW(arena_of(search), struct adr_level, 1);
    place.level = &level->deeper;
    struct adr_object object = {.values = level->values, .arena = arena_of(search)};
    const char *fault = place.depth ? NULL : adr_object_open(&object, &shapes->keys, json);

    if (place.depth)
        adr_object_open_inner(&object, &shapes->keys, json);
    object.values[ADR_KEY_TABLE] = object.values[ADR_KEY_ID] = (struct adr_str){0};
    object.values[ADR_KEY_WITHIN] = place.depth ? ADR_STR("true") : (struct adr_str){0};
    if (fault || (is_record(&object) && place.expectation == OPEN)) {
        settle(search,
               fault || search->survey ? fault : adr_draft_pass_record(&search->drafting, json));
        return;
    }
    struct adr_fields fields = {&search->drafting, &place.around, &object,
                                .shape = adr_shape_of(shapes, &object)};
    const struct adr_shape *given = adr_given_shape(&fields);

    fields.has_given_text = adr_shape_text(given, ADR_PART_TEXT, &object).data;
    if (place.expectation == ASIDE && (place.is_in_post || adr_shape_is_open(fields.shape)))
        fields.shape = shapes->general;
    if (read_notice(search, &fields))
        return;
    if (!fields.has_given_text && adr_shape_value(given, ADR_PART_CONTAINS, &object).data) {
        read_part(search, &place, &fields, given, ADR_PART_CONTAINS);
    } else if (adr_shape_is_open(fields.shape) ||
               (fields.has_given_text && !fields.shape->parts[ADR_PART_TEXT].count)) {
        read_by_names(search, &place, fields, level);
    } else {
        if (search->survey && fields.shape->parts[ADR_PART_TEXT].count)
            add_to_survey(search, &place, &fields, NULL);
        if (fields.shape->parts[ADR_PART_TEXT].count &&
            (adr_fields_text(&fields, ADR_PART_TEXT, ADR_USE_COUNT).data ||
             !adr_shape_value(fields.shape, ADR_PART_CONTAINS, &object).data))
            write_posts(search, &fields);
        read_part(search, &place, &fields, fields.shape, ADR_PART_CONTAINS);
        read_part(search, &place, &fields, fields.shape, ADR_PART_REPLIES);
    }
}

/* {"0": "a post", "1": "another"} */
static bool is_numbered_list(struct adr_str object)
{
    struct adr_str start = adr_str_trim(adr_str_from(object, 1));
    struct adr_json_walk member = adr_json_walk(object);

    return start.size > 1 && adr_is_digit(start.data[1]) && adr_json_next(&member) &&
           adr_is_figure(adr_str_slice(member.key, 1, member.key.size - 1));
}

static void read_value(struct adr_search *search, const struct place *place, struct adr_str value)
{
    if (place->depth > ADR_JSON_MAX_DEPTH) /* Only JSON within strings gets this deep. */
        settle(search, "JSON nested more than 256 deep");
    else if (adr_json_is_array(value) || (adr_json_is_object(value) && is_numbered_list(value)))
        read_list(search, place, value);
    else if (adr_json_is_object(value))
        read_object(search, place, value);
}

static uint64_t count_outcomes(const struct adr_tally *tally)
{
    uint64_t count = tally->written;

    for (size_t i = 0; i < tally->dropped.count; i++)
        count += tally->dropped.items[i].count;
    return count;
}

static uint64_t begin_item(struct adr_search *search, const struct adr_groups *groups)
{
    search->groups = groups;
    search->found = 0;
    search->fault = NULL;
    search->has_empty_list = search->has_unread_prose = false;
    return count_outcomes(&search->drafting.batch->tally);
}

/* The stream has counted the item as one post that was read. */
static const char *end_item(struct adr_search *search, uint64_t before)
{
    struct adr_tally *tally = &search->drafting.batch->tally;

    tally->read += count_outcomes(tally) - before + (search->fault != NULL) - 1;
    return search->fault;
}

const char *adr_search_json(struct adr_search *search, const struct adr_groups *groups,
                            struct adr_str value, bool is_part)
{
    uint64_t before = begin_item(search, groups);
    size_t remarks = search->drafting.batch->remarks.count;

    value = adr_str_trim(value);
    if (adr_json_is_object(value) || adr_json_is_array(value))
        read_value(
            search,
            &(struct place){.level = &search->levels, .lists_texts = adr_json_is_array(value)},
            value);
    else
        settle(search, "not a JSON object");
    if (!search->found && !search->has_unread_prose && search->has_empty_list) {
        drop(search, "not_a_post");
    } else if (!search->found && !is_part) {
        search->drafting.batch->remarks.count = remarks;
        settle(search, NO_POST);
    }
    return end_item(search, before);
}

/* A cell may hold a row's comments, as JSON or as a list that Python printed. */
static void read_nested_cells(struct adr_search *search, const struct place *place,
                              const struct adr_fields *fields)
{
    struct adr_picks picks = fields->layout->picks[ADR_USE_NESTED];
    struct place holder = holder_of(place, fields, fields->layout->text);

    for (size_t i = 0; i < picks.count; i++) {
        struct adr_str cell = fields->cells[picks.items[i]],
                       json = adr_json_in_text(cell, arena_of(search));
        struct adr_name name = fields->layout->columns[picks.items[i]].name;

        if (json.data)
            read_member(search, &holder, fields->layout->text,
                        (struct adr_nested_member){name, json});
        else if (name.role == ADR_ROLE_COMMENT && !adr_is_missing(cell))
            report_unread(search, place, fields, (struct adr_picks){&picks.items[i], 1});
    }
}

const char *adr_search_row(struct adr_search *search, struct adr_fields fields)
{
    static const struct adr_groups NO_GROUPS = {.has_named_text = true};
    uint64_t before = begin_item(search, &NO_GROUPS);
    struct place place = {.level = &search->levels};

    fields.drafting = &search->drafting;
    fields.around = &place.around;
    fields.shape =
        fields.shape ? fields.shape : adr_shape_of(search->drafting.shapes, fields.object);
    struct adr_fields by_names = fields;

    fields.layout = adr_shape_is_open(fields.shape) ? fields.layout : NULL;
    search->drafting.has_exact_ids = by_names.layout->has_exact_ids;
    if (read_notice(search, &fields))
        return end_item(search, before);
    place.around.is_private = adr_fields_are_private(&by_names);
    settle(search, place.around.is_private ? adr_draft_drop(&search->drafting, "private")
                                           : adr_write_posts(&fields));
    if (!fields.layout)
        return end_item(search, before);
    write_numbered_replies(search, &place, &fields);
    check_unread(search, &place, &fields, ADR_USE_UNREAD);
    if (adr_layout_has(fields.layout, ADR_USE_NESTED))
        read_nested_cells(search, &place, &fields);
    return end_item(search, before);
}
