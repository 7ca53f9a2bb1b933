#include "twtok/members.h"

#include "base/hash.h"
#include "twtok/paths.h"
#include "twtok/python.h"

#include "json/reader.h"
#include "json/writer.h"

/* The string under one of KEYS. Unless it is known to BE_A_FIELD, an object that has more of a
 * post's fields is a post, and gives none. */
static struct adr_str string_within(struct adr_str object, const char *keys, bool is_a_field,
                                    const struct adr_ranked_names *names, struct adr_arena *arena)
{
    struct adr_str found = {0};

    for (struct adr_json_walk member = adr_json_walk_again(object); adr_json_next(&member);) {
        struct adr_str key = adr_json_key(&member, arena);

        if (adr_json_is_string(member.value) && adr_str_among(key, keys)) {
            found = found.data ? found : member.value;
        } else if (!is_a_field) {
            struct adr_name name = adr_name_of(names, key);

            if (name.is_exact && (name.role <= ADR_ROLE_THREAD_TIME || name.role == ADR_ROLE_LIST))
                return (struct adr_str){0};
        }
    }
    return found;
}

/* Absent if ITEM is neither a string nor such as {"type": "bold", "text": "..."}. */
static struct adr_str stretch_of_text(struct adr_str item, struct adr_arena *arena)
{
    enum { MOST_MEMBERS = 3 };
    struct adr_str text = ADR_STR("");
    size_t count = 0;
    bool has_type = false;

    if (adr_json_is_string(item))
        return adr_json_string(item, arena);
    for (struct adr_json_walk member = adr_json_walk_again(item); adr_json_next(&member); count++) {
        has_type |= adr_str_is(member.key, "\"type\"");
        if (adr_str_among(member.key, "\"text\" \"content\""))
            text = adr_json_string(member.value, arena);
    }
    return has_type && count <= MOST_MEMBERS ? text : (struct adr_str){0};
}

/* Scrapy lists a text's paragraphs, and Telegram its stretches of one style. */
static struct adr_str joined_items(struct adr_str list, struct adr_arena *arena)
{
    struct adr_buffer text = {.arena = arena}, json = text;
    char previous = 0;

    for (struct adr_json_walk item = adr_json_walk_again(list); adr_json_next(&item);) {
        struct adr_str stretch = stretch_of_text(item.value, arena);

        if (!stretch.data)
            return stretch;
        if (item.value.data[0] == previous)
            adr_buffer_byte(&text, '\n');
        adr_buffer_add(&text, stretch);
        previous = item.value.data[0];
    }
    if (!previous)
        return (struct adr_str){0};
    adr_json_put_string(&json, adr_buffer_str(&text));
    return adr_buffer_str(&json);
}

/* Absent if the member is no mere wrapping of one text. */
static struct adr_str unwrapped_text(struct adr_nested_member member, bool is_alone,
                                     const struct adr_ranked_names *names, struct adr_arena *arena)
{
    struct adr_str name = member.name.text;

    if (!member.name.is_exact || member.name.role == ADR_ROLE_COMMENT ||
        member.name.role > ADR_ROLE_THREAD_TITLE || adr_lower(name.data[name.size - 1]) == 's')
        return (struct adr_str){0};
    if (adr_json_is_array(member.json))
        return is_alone ? (struct adr_str){0} : joined_items(member.json, arena);
    return string_within(member.json, "text rendered raw value label",
                         adr_str_among(name, "caption"), names, arena);
}

/* Absent if VALUE is no list or object, even within a string. */
static struct adr_str nested_in(struct adr_str value, struct adr_arena *arena)
{
    if (!adr_json_is_string(value))
        return adr_is_one_of(value.data[0], "{[") && !adr_scalar_text(value, arena).data
                   ? value
                   : (struct adr_str){0};
    if (!adr_str_starts(value, ADR_STR("\"{\\\"")) && !adr_str_starts(value, ADR_STR("\"[{\\\"")))
        return (struct adr_str){0};
    return adr_json_in_text(adr_json_string(value, arena), arena);
}

static void make_room(struct adr_members *members, struct adr_arena *arena)
{
    struct adr_members old = *members;

    members->room = 2 * old.room + 64;
    members->names = adr_arena_alloc(arena, members->room, sizeof *old.names);
    members->values = adr_arena_alloc(arena, members->room, sizeof *old.values);
    members->nested = adr_arena_alloc(arena, members->room, sizeof *old.nested);
    if (!old.room)
        return;
    memcpy(members->names, old.names, old.count * sizeof *old.names);
    memcpy(members->values, old.values, old.count * sizeof *old.values);
    memcpy(members->nested, old.nested, old.nested_count * sizeof *old.nested);
}

void adr_members_list(struct adr_members *members, struct adr_str object,
                      const struct adr_ranked_names *names, struct adr_arena *arena)
{
    members->count = members->nested_count = members->container_count = 0;
    members->signature = ADR_HASH_START;
    for (struct adr_json_walk member = adr_json_walk_again(object); adr_json_next(&member);) {
        struct adr_str name = adr_json_key(&member, arena), json = nested_in(member.value, arena),
                       value = member.value.data[0] == 'n' ? (struct adr_str){0} : member.value;

        if (members->count == members->room)
            make_room(members, arena);
        if (json.data) {
            struct adr_nested_member nested = {adr_name_of(names, name), json};
            bool is_alone =
                !members->count &&
                adr_str_trim(adr_str_from(object, (size_t)(member.at - object.data))).size == 1;

            members->container_count++;
            value = unwrapped_text(nested, is_alone, names, arena);
            if (!value.data)
                members->nested[members->nested_count++] = nested;
            if (nested.name.role == ADR_ROLE_DRUG || nested.name.role == ADR_ROLE_FORUM)
                value = string_within(json, "name display_name title", true, names, arena);
            value = value.data ? value : json;
        }
        members->signature = adr_hash_pair(members->signature, adr_hash(name));
        members->names[members->count] = name;
        members->values[members->count++] = value;
    }
}

struct adr_row adr_members_row(const struct adr_members *members, struct adr_arena *arena)
{
    struct adr_row row = {adr_arena_alloc(arena, members->count, sizeof *row.cells),
                          .count = members->count};

    for (size_t i = 0; i < row.count; i++) {
        row.cells[i] = adr_scalar_text(members->values[i], arena);
        if (members->values[i].data && !row.cells[i].data)
            row.cells[i] = ADR_NESTED;
    }
    return row;
}

bool adr_profile_is_private(struct adr_str profile, const struct adr_ranked_names *names,
                            struct adr_arena *arena)
{
    for (struct adr_json_walk member = adr_json_walk_again(profile); adr_json_next(&member);)
        if (member.key.data && adr_str_is(member.value, "true") &&
            adr_name_of(names, adr_json_key(&member, arena)).role == ADR_ROLE_PRIVATE)
            return true;
    return false;
}
