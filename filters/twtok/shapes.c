#include "twtok/shapes.h"

#include "base/files.h"
#include "config/yaml.h"

const char *const adr_part_names[ADR_PART_COUNT] = {
    "when", "skip",    "private",   "repost",     "truncated", "notice",   "contains",  "context",
    "id",   "title",   "text",      "created_at", "lang",      "original", "repost_of", "edit_of",
    "drug", "deletes", "edited_at", "forum",      "replies",   "author",   "authors"};

static const char *compile(struct adr_shape *shape, struct adr_str key, const char *source,
                           struct adr_keys *keys, struct adr_arena *arena)
{
    for (enum adr_part part = 0; part < ADR_PART_COUNT; part++)
        if (adr_str_is(key, adr_part_names[part]))
            return (part < ADR_PART_CONTAINS ? adr_compile_condition : adr_compile_template)(
                &shape->parts[part], adr_str_of(source), keys, arena);
    if (adr_str_is(key, "escapes")) {
        struct adr_str names = ADR_STR(ADR_ESCAPE_NAMES), name;

        for (unsigned bit = 1; adr_str_cut(&names, ' ', &name); bit <<= 1) {
            if (adr_str_is(name, source)) {
                shape->escapes |= bit;
                return NULL;
            }
        }
        return "escapes are among: " ADR_ESCAPE_NAMES;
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

        for (enum adr_part part = ADR_PART_ID; !*path && part < ADR_PART_COUNT; part++) {
            if (adr_str_is(name, adr_part_names[part])) {
                shapes->unwanted |= 1U << part;
                return 0;
            }
        }
        if (adr_str_is(name, "text") && !shapes->given_text) {
            shapes->given_text = adr_name_hash(adr_str_of(path));
            adr_ranked_names_add(&shapes->names, ADR_ROLE_TEXT, adr_str_of(path));
        }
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
    static const char *const OWN_KEYS[] = {"tokens", "gold",     "drugs",   "events",
                                           "_table", "_columns", "_within", "_found_id"};
    struct adr_list files = adr_config_list(config, "twtok.shapes"),
                    fields = adr_config_list(config, "twtok.fields");
    struct adr_shapes *shapes = ADR_NEW(arena, struct adr_shapes, 1);

    shapes->names.ranks.arena = arena;
    int rc = adr_roles_load(&shapes->names, err);

    for (size_t i = 0; i < ADR_COUNT(OWN_KEYS); i++)
        adr_keys_add(&shapes->keys, adr_str_of(OWN_KEYS[i]));
    for (size_t i = 0; rc == 0 && i < files.count; i++)
        rc = read_file(shapes, files.items[i], arena, err);
    size_t own_count = shapes->count;

    if (rc == 0)
        rc = read_file(shapes, adr_data_path(arena, "shapes.yaml"), arena, err);
    for (size_t i = own_count; i < shapes->count; i++)
        shapes->items[i].is_shipped = true;
    for (size_t i = 0; rc == 0 && i < fields.count; i++)
        rc = read_field(shapes, fields.items[i], arena, err);
    if (rc == 0 && !shapes->count)
        rc = ADR_MISUSE(err, "shapes.yaml has no shape");
    if (rc < 0)
        return NULL;
    shapes->general = &shapes->items[shapes->count - 1];
    for (const struct adr_shape *shape = shapes->items; shape < shapes->general; shape++) {
        for (size_t i = 0; i < shape->parts[ADR_PART_WHEN].count; i++) {
            struct adr_choices condition = adr_choice_at(shape->parts[ADR_PART_WHEN], i);

            ADR_APPEND(arena, shapes->clues, shapes->clue_count,
                       (struct adr_shape_clue){adr_needed_key(condition), condition, shape});
        }
    }
    return shapes;
}

const struct adr_shape *adr_shape_of(const struct adr_shapes *shapes,
                                     const struct adr_object *object)
{
    for (const struct adr_shape_clue *clue = shapes->clues;
         clue < shapes->clues + shapes->clue_count; clue++)
        if ((clue->key == SIZE_MAX || object->values[clue->key].data) &&
            adr_choices_hold(clue->condition, object))
            return clue->shape;
    return shapes->general;
}
