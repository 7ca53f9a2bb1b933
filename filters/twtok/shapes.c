#include "twtok/shapes.h"

#include "base/files.h"
#include "config/yaml.h"

const char *const adr_part_names[ADR_PART_COUNT] = {
    "when",     "skip",      "private", "repost", "truncated",  "contains",
    "context",  "id",        "title",   "text",   "created_at", "lang",
    "original", "repost_of", "edit_of", "drug",   "deletes",    "edited_at"};

static const char *compile(struct adr_shape *shape, struct adr_str key, const char *source,
                           struct adr_keys *keys, struct adr_arena *arena)
{
    static const char *const ESCAPES[] = {"entities", "html", "backslashes"};

    for (enum adr_part part = 0; part < ADR_PART_COUNT; part++)
        if (adr_str_is(key, adr_part_names[part]))
            return (part < ADR_PART_CONTAINS ? adr_compile_condition : adr_compile_template)(
                &shape->parts[part], adr_str_of(source), keys, arena);
    if (adr_str_is(key, "escapes")) {
        for (size_t i = 0; i < ADR_COUNT(ESCAPES); i++) {
            if (!strcmp(source, ESCAPES[i])) {
                shape->escapes |= 1U << i;
                return NULL;
            }
        }
        return "escapes are entities, html or backslashes";
    }
    if (adr_str_is(key, "placeholders"))
        ADR_APPEND(arena, shape->placeholders.items, shape->placeholders.count, source);
    if (adr_str_is(key, "name"))
        shape->name = source;
    return adr_str_among(key, "placeholders name") ? NULL : "no such field; twtok(1) lists them";
}

static int read_shape(struct adr_shapes *shapes, struct adr_yaml *yaml, const yaml_node_t *node,
                      struct adr_error *err)
{
    struct adr_shape shape = {0};

    if (node->type != YAML_MAPPING_NODE)
        return ADR_MISUSE(err, "%s: a shape is lines of 'key: value'", adr_yaml_place(yaml, node));
    for (yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        const yaml_node_t *name = adr_yaml_node(yaml, pair->key);
        const char *key = adr_yaml_scalar(yaml, name), *fault = NULL;
        struct adr_list sources = {0};

        if (!key || !adr_yaml_scalars(yaml, adr_yaml_node(yaml, pair->value), &sources.items,
                                      &sources.count))
            fault = "a field takes a path or a list of them";
        for (size_t i = 0; !fault && i < sources.count; i++)
            fault = compile(&shape, adr_str_of(key), sources.items[i], &shapes->keys, yaml->arena);
        if (fault)
            return ADR_MISUSE(err, "%s: %s", adr_yaml_place(yaml, name), fault);
    }
    if (!shape.parts[ADR_PART_WHEN].count)
        return ADR_MISUSE(err, "%s: a shape needs a 'when'", adr_yaml_place(yaml, node));
    ADR_APPEND(yaml->arena, shapes->items, shapes->count, shape);
    return 0;
}

static int read_file(struct adr_shapes *shapes, const char *path, struct adr_arena *arena,
                     struct adr_error *err)
{
    struct adr_yaml yaml = {path, .arena = arena};
    int rc = adr_yaml_read(&yaml, err);
    const yaml_node_t *root = rc == 0 ? yaml_document_get_root_node(&yaml.document) : NULL;

    if (root && root->type == YAML_SEQUENCE_NODE) {
        for (int *item = root->data.sequence.items.start;
             rc == 0 && item < root->data.sequence.items.top; item++)
            rc = read_shape(shapes, &yaml, adr_yaml_node(&yaml, *item), err);
    } else if (rc == 0) {
        rc = ADR_MISUSE(err, "%s: expected a list of shapes", path);
    }
    yaml_document_delete(&yaml.document);
    return rc;
}

static int read_field(struct adr_shapes *shapes, const char *field, struct adr_arena *arena,
                      struct adr_error *err)
{
    const char *path = strchr(field, '='), *fault = "it takes NAME=PATH";

    if (path) {
        struct adr_str name = adr_str_trim((struct adr_str){field, (size_t)(path++ - field)});
        bool is_column = !strchr(path, '{') && !adr_str_among(name, "escapes placeholders");

        fault = compile(&shapes->fields[0], name, path, &shapes->keys, arena);
        if (!fault)
            fault = compile(&shapes->fields[1], name,
                            is_column ? adr_column_key(adr_str_of(path), arena).data : path,
                            &shapes->keys, arena);
    }
    return fault ? ADR_MISUSE(err, "--field %s: %s", field, fault) : 0;
}

const struct adr_shapes *adr_shapes_load(const struct adr_config *config, struct adr_arena *arena,
                                         struct adr_error *err)
{
    static const char *const OWN_KEYS[] = {"tokens", "gold",     "drugs",  "events",
                                           "_table", "_columns", "_within"};
    static const char *const USUAL[][2] = {
        {"id", "id"},
        {"created_at", "created_at"},
        {"lang", "lang"},
        {"title", "title if !gold & !drugs.0.end & !events.0.end"}};
    struct adr_list files = adr_config_list(config, "twtok.shapes"),
                    fields = adr_config_list(config, "twtok.fields");
    struct adr_shapes *shapes = ADR_NEW(arena, struct adr_shapes, 1);
    int rc = 0;

    for (size_t i = 0; i < ADR_COUNT(OWN_KEYS); i++)
        adr_keys_add(&shapes->keys, adr_str_of(OWN_KEYS[i]));
    for (size_t i = 0; i < ADR_COUNT(USUAL); i++)
        compile(&shapes->general, adr_str_of(USUAL[i][0]), USUAL[i][1], &shapes->keys, arena);
    for (size_t i = 0; rc == 0 && i <= files.count; i++)
        rc = read_file(shapes,
                       i < files.count ? files.items[i] : adr_data_path(arena, "shapes.yaml"),
                       arena, err);
    for (size_t i = 0; rc == 0 && i < fields.count; i++)
        rc = read_field(shapes, fields.items[i], arena, err);
    return rc < 0 ? NULL : shapes;
}

struct adr_str adr_shape_value(const struct adr_shape *shape, enum adr_part part,
                               const struct adr_object *object)
{
    return shape->parts[part].count ? adr_choices_next(shape->parts[part], &(size_t){0}, object)
                                    : (struct adr_str){0};
}

struct adr_str adr_shape_text(const struct adr_shape *shape, enum adr_part part,
                              const struct adr_object *object)
{
    struct adr_str text = {0};

    for (size_t next = 0; !text.data && next < shape->parts[part].count;)
        text = adr_scalar_text(adr_choices_next(shape->parts[part], &next, object), object->arena);
    return text;
}

/* As with --field text=title, which must not give it twice. */
static bool holds_title(struct adr_str text, const struct adr_shape *shape,
                        const struct adr_object *object)
{
    struct adr_str title = adr_shape_text(shape, ADR_PART_TITLE, object);

    return title.size && adr_str_starts(text, title);
}

bool adr_shape_find(const struct adr_shapes *shapes, const struct adr_object *object,
                    struct adr_shape *shape)
{
    const struct adr_shape *fields = &shapes->fields[object->values[ADR_KEY_TABLE].data != NULL];
    struct adr_str text = adr_shape_text(fields, ADR_PART_TEXT, object);
    bool is_post = text.data;
    bool is_wrapper = !is_post && adr_shape_value(fields, ADR_PART_CONTAINS, object).data;
    size_t i = 0;

    while (i < shapes->count && !adr_choices_hold(shapes->items[i].parts[ADR_PART_WHEN], object))
        i++;
    if (i == shapes->count && !is_post && !is_wrapper)
        return false;
    /* An object that the user's text fits is a post, whatever wrapper or notice it looks like. */
    bool is_known = i < shapes->count && !is_wrapper &&
                    (!is_post || shapes->items[i].parts[ADR_PART_TEXT].count);

    *shape = is_known ? shapes->items[i] : is_post ? shapes->general : (struct adr_shape){0};
    if (is_post && holds_title(text, shape, object))
        shape->parts[ADR_PART_TITLE].count = 0;
    if (!is_known && i < shapes->count) /* It may hold further posts all the same. */
        shape->parts[ADR_PART_CONTAINS] = shapes->items[i].parts[ADR_PART_CONTAINS];
    for (enum adr_part part = 0; part < ADR_PART_COUNT; part++)
        if (fields->parts[part].count && (part != ADR_PART_CONTAINS || is_wrapper || is_post))
            shape->parts[part] = fields->parts[part];
    shape->escapes = fields->escapes ? fields->escapes : shape->escapes;
    shape->placeholders = fields->placeholders.count ? fields->placeholders : shape->placeholders;
    return true;
}
