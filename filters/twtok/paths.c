#include "twtok/paths.h"

#include "text/scan.h"
#include "twtok/markers.h"

#include "json/reader.h"
#include "json/writer.h"

#include <stdlib.h>

enum filter { AS_IT_IS, LAST, SNOWFLAKE };

struct path {
    size_t key;
    struct adr_str rest; /* Steps, each starting with '.' or '['. */
};

struct test {
    struct path path;
    struct adr_str pattern; /* Absent to test for truth. */
    bool negated, wants_yes;
};

struct part {
    struct adr_str before;
    struct path path;
    enum filter filter;
};

struct adr_expression {
    struct adr_str source;
    struct test *tests; /* All must hold. */
    struct part *parts;
    size_t test_count, part_count;
    struct adr_str after;
};

/* Most of a dump's keys are not wanted, so the hash reads little of each. */
static inline uint8_t *slot_of(const struct adr_keys *keys, struct adr_str name)
{
    size_t at = name.size ? name.size * 97 + (size_t)(name.data[0] & 31) * 31 +
                                (size_t)(name.data[name.size - 1] & 31) * 7
                          : 0;

    for (;; at++) {
        const uint8_t *slot = &keys->slots[at % sizeof keys->slots];

        if (!*slot || adr_str_equal(keys->names[*slot - 1], name) ||
            adr_str_same(keys->names[*slot - 1], name))
            return (uint8_t *)slot;
    }
}

size_t adr_keys_add(struct adr_keys *keys, struct adr_str name)
{
    uint8_t *slot = slot_of(keys, name);

    if (!*slot && keys->count < ADR_MAX_KEYS) {
        keys->names[keys->count++] = name;
        *slot = (uint8_t)keys->count;
    }
    return (size_t)*slot - 1;
}

size_t adr_keys_find(const struct adr_keys *keys, struct adr_str name)
{
    return (size_t)*slot_of(keys, name) - 1;
}

static const char *take_members(struct adr_object *object, const struct adr_keys *keys,
                                struct adr_json_walk member)
{
    memset(object->values, 0, keys->count * sizeof *object->values);
    if (member.closer != '}')
        return "not a JSON object";
    while (adr_json_next(&member)) {
        if (member.value.data[0] == 'n')
            continue;
        uint8_t slot = *slot_of(keys, adr_json_key(&member, object->arena));

        if (slot)
            object->values[slot - 1] = member.value;
    }
    return member.fault;
}

const char *adr_object_open(struct adr_object *object, const struct adr_keys *keys,
                            struct adr_str json)
{
    return take_members(object, keys, adr_json_walk(object->json = json));
}

bool adr_object_open_inner(struct adr_object *object, const struct adr_keys *keys,
                           struct adr_str value)
{
    return !take_members(object, keys, adr_json_walk_again(object->json = value));
}

static const char *compile_path(struct path *path, struct adr_str source, struct adr_keys *keys)
{
    source = adr_str_trim(source);
    size_t size = adr_span_without(source, ".[");

    if (!size)
        return "a path is empty";
    *path = (struct path){adr_keys_add(keys, adr_str_slice(source, 0, size)),
                          adr_str_from(source, size)};
    return path->key == SIZE_MAX ? "the shapes have too many different keys" : NULL;
}

static const char *compile_tests(struct adr_expression *expression, struct adr_str source,
                                 struct adr_keys *keys, struct adr_arena *arena)
{
    for (struct adr_str text; adr_str_cut(&source, '&', &text);) {
        text = adr_str_trim(text);
        struct test test = {.negated = adr_str_starts(text, ADR_STR("!"))};
        size_t equals = adr_span_without(text, "=");

        test.wants_yes = equals == text.size && equals && text.data[equals - 1] == '?';
        const char *fault = compile_path(
            &test.path, adr_str_slice(text, test.negated, equals - test.wants_yes), keys);

        if (fault)
            return fault;
        if (equals < text.size)
            test.pattern = adr_str_from(text, equals + 1);
        ADR_APPEND(arena, expression->tests, expression->test_count, test);
    }
    return expression->test_count ? NULL : "a condition is empty";
}

const char *adr_compile_condition(struct adr_choices *choices, struct adr_str source,
                                  struct adr_keys *keys, struct adr_arena *arena)
{
    ADR_APPEND(arena, choices->items, choices->count, (struct adr_expression){0});
    return compile_tests(&choices->items[choices->count - 1], source, keys, arena);
}

static const char *compile_part(struct adr_expression *expression, struct adr_str before,
                                struct adr_str source, struct adr_keys *keys,
                                struct adr_arena *arena)
{
    struct adr_str path = {0};
    struct part part = {.before = before};

    adr_str_cut(&source, '|', &path);
    part.filter = adr_str_is(source, "last")        ? LAST
                  : adr_str_is(source, "snowflake") ? SNOWFLAKE
                                                    : AS_IT_IS;
    const char *fault = source.size && !part.filter ? "a filter is not last or snowflake"
                                                    : compile_path(&part.path, path, keys);
    ADR_APPEND(arena, expression->parts, expression->part_count, part);
    return fault;
}

const char *adr_compile_template(struct adr_choices *choices, struct adr_str source,
                                 struct adr_keys *keys, struct adr_arena *arena)
{
    struct adr_expression expression = {.source = source};
    const char *guard = memmem(source.data, source.size, " if ", 4), *fault = NULL;

    if (guard) {
        fault = compile_tests(&expression, adr_str_from(source, (size_t)(guard - source.data) + 4),
                              keys, arena);
        source.size = (size_t)(guard - source.data);
    }
    if (!fault && !memchr(source.data, '{', source.size)) {
        fault = compile_part(&expression, ADR_STR(""), source, keys, arena);
        source.size = 0;
    }
    for (size_t open; !fault && (open = adr_span_without(source, "{")) < source.size;) {
        size_t close = open + adr_span_without(adr_str_from(source, open), "}");

        if (close == source.size)
            return "a brace is not closed";
        fault = compile_part(&expression, adr_str_slice(source, 0, open),
                             adr_str_slice(source, open + 1, close), keys, arena);
        source = adr_str_from(source, close + 1);
    }
    expression.after = source;
    ADR_APPEND(arena, choices->items, choices->count, expression);
    return fault;
}

struct adr_str adr_scalar_text(struct adr_str json, struct adr_arena *arena)
{
    /* MongoDB writes {"$oid": "..."} and {"$date": {"$numberLong": "..."}}. */
    while (adr_json_is_object(json)) {
        struct adr_json_walk member = adr_json_walk_again(json);
        bool is_typed = adr_str_starts(adr_str_trim(adr_str_from(json, 1)), ADR_STR("\"$")) &&
                        adr_json_next(&member);

        json = is_typed ? member.value : (struct adr_str){0};
        json = is_typed && adr_json_next(&member) ? (struct adr_str){0} : json;
    }
    if (adr_json_is_array(json))
        return (struct adr_str){0};
    return adr_json_is_string(json) ? adr_json_string(json, arena) : json;
}

/* The member of this NAME, or the item with this number. */
static struct adr_str child_of(struct adr_str value, struct adr_str name, struct adr_arena *arena)
{
    size_t index =
        name.size && adr_is_digit(name.data[0]) ? strtoul(name.data, NULL, 10) : SIZE_MAX;

    for (struct adr_json_walk item = adr_json_walk_again(value); adr_json_next(&item);)
        if (item.key.data ? adr_str_same(adr_json_key(&item, arena), name) : index-- == 0)
            return item.value.data[0] == 'n' ? (struct adr_str){0} : item.value;
    return (struct adr_str){0};
}

/* The first item of a list that fits "key=value". */
static struct adr_str select_item(struct adr_str list, struct adr_str wanted,
                                  struct adr_arena *arena)
{
    struct adr_str key = {0};

    adr_str_cut(&wanted, '=', &key);
    for (struct adr_json_walk item = adr_json_walk_again(list); adr_json_next(&item);)
        if (adr_str_equal(adr_scalar_text(child_of(item.value, key, arena), arena), wanted))
            return item.value;
    return (struct adr_str){0};
}

static inline struct adr_str follow(struct path path, const struct adr_object *object)
{
    struct adr_str value = object->values[path.key], rest = path.rest;

    if (object->is_row && rest.size)
        return (struct adr_str){0};
    while (value.data && rest.size) {
        bool selects = rest.data[0] == '[';
        struct adr_str step = adr_str_from(rest, 1);

        step.size = adr_span_without(step, selects ? "]" : ".[");
        value = (selects ? select_item : child_of)(value, step, object->arena);
        rest = adr_str_from(rest, ADR_MIN(rest.size, 1 + step.size + selects));
    }
    return value;
}

/* A star may stand at either end of the pattern. */
static bool fits(struct adr_str text, struct adr_str pattern)
{
    bool any_start = adr_str_starts(pattern, ADR_STR("*"));
    bool any_end = pattern.size > 1 && pattern.data[pattern.size - 1] == '*';

    pattern = adr_str_slice(pattern, any_start, pattern.size - any_end);
    if (!text.data || text.size < pattern.size)
        return false;
    if (any_start && any_end)
        return memmem(text.data, text.size, pattern.data, pattern.size);
    return adr_str_equal(any_start ? adr_str_from(text, text.size - pattern.size)
                         : any_end ? adr_str_slice(text, 0, pattern.size)
                                   : text,
                         pattern);
}

/* Whether the last key of PATH stands in its object only with false. Each tweet's author is asked
 * whether they are protected, and this is far quicker than walking their profile. */
static bool is_plainly_false(struct path path, const struct adr_object *object)
{
    struct adr_str json = object->values[path.key];
    const char *dot =
        path.rest.size && json.data ? memrchr(path.rest.data, '.', path.rest.size) : NULL;
    struct adr_str key =
        adr_str_from(path.rest, dot ? (size_t)(dot + 1 - path.rest.data) : path.rest.size);
    bool is_found = false;

    for (const char *at; key.size && (at = adr_find_text(json, key)); is_found = true) {
        json = adr_str_from(json, (size_t)(at - json.data) + key.size);
        if (!adr_str_starts(json, ADR_STR("\":false")) &&
            !adr_str_starts(json, ADR_STR("\": false")))
            return false;
    }
    return is_found;
}

static bool passes(const struct test *test, const struct adr_object *object)
{
    if (test->wants_yes && is_plainly_false(test->path, object))
        return false;
    struct adr_str value = follow(test->path, object);

    if (!value.data || adr_str_is(test->pattern, "*"))
        return value.data;
    struct adr_str text = adr_object_text(object, value);
    if (test->pattern.data)
        return fits(text, test->pattern);
    if (test->wants_yes)
        return adr_is_yes(text);
    return !text.data || !(adr_is_no(text) || adr_is_missing(text));
}

static bool holds(const struct adr_expression *expression, const struct adr_object *object)
{
    for (const struct test *test = expression->tests;
         test < expression->tests + expression->test_count; test++)
        if (passes(test, object) == test->negated)
            return false;
    return true;
}

bool adr_choices_hold(struct adr_choices conditions, const struct adr_object *object)
{
    for (size_t i = 0; i < conditions.count; i++) {
        const struct test *first = conditions.items[i].tests; /* Most conditions end with it. */

        if ((object->values[first->path.key].data || first->negated) &&
            holds(&conditions.items[i], object))
            return true;
    }
    return false;
}

static struct adr_str filtered(struct adr_str text, enum filter filter, struct adr_arena *arena)
{
    static const unsigned long long TWITTER_EPOCH_MS = 1288834974657;
    const char *colon = filter == LAST ? memrchr(text.data, ':', text.size) : NULL;

    if (filter != SNOWFLAKE)
        return colon ? adr_str_from(text, (size_t)(colon + 1 - text.data)) : text;
    unsigned long long id = strtoull(adr_arena_copy(arena, text).data, NULL, 10);
    /* Ids from before November 2010 are small, and hold no time. */
    return id >> 40 ? adr_str_of(adr_arena_printf(arena, "%llu", (id >> 22) + TWITTER_EPOCH_MS))
                    : (struct adr_str){0};
}

static struct adr_str evaluate(const struct adr_expression *expression,
                               const struct adr_object *object)
{
    const struct part *parts = expression->parts;
    struct adr_buffer joined = {.arena = object->arena}, json = joined;

    if (expression->test_count && !holds(expression, object))
        return (struct adr_str){0};
    if (expression->part_count == 1 && !parts->before.size && !parts->filter &&
        !expression->after.size)
        return follow(parts->path, object);
    for (size_t i = 0; i < expression->part_count; i++) {
        struct adr_str text = adr_object_text(object, follow(parts[i].path, object));

        if (!text.data || !(text = filtered(text, parts[i].filter, object->arena)).data)
            return text;
        adr_buffer_add(&joined, parts[i].before);
        adr_buffer_add(&joined, text);
    }
    adr_buffer_add(&joined, expression->after);
    if (object->is_row)
        return adr_buffer_str(&joined);
    adr_json_put_string(&json, adr_buffer_str(&joined));
    return adr_buffer_str(&json);
}

struct adr_str adr_choices_next(struct adr_choices templates, size_t *next,
                                const struct adr_object *object)
{
    struct adr_str value = {0};

    while (!value.data && *next < templates.count) {
        const struct adr_expression *choice = &templates.items[(*next)++];

        if (object->values[choice->parts->path.key].data) /* Most choices end here. */
            value = evaluate(choice, object);
    }
    return value;
}

struct adr_str adr_choice_source(struct adr_choices templates, size_t place)
{
    return templates.items[place].source;
}

struct adr_choices adr_choice_at(struct adr_choices choices, size_t place)
{
    return (struct adr_choices){choices.items + place, 1};
}

size_t adr_needed_key(struct adr_choices condition)
{
    const struct test *first = condition.items->tests;

    return first->negated ? SIZE_MAX : first->path.key;
}

bool adr_may_hold(struct adr_choices condition, const struct adr_object *object)
{
    for (size_t i = 0; i < condition.items->test_count; i++)
        if (!condition.items->tests[i].negated &&
            !object->values[condition.items->tests[i].path.key].data)
            return false;
    return true;
}
