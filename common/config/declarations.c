/* declarations.c - reading conf/settings.yaml. settings.h declares this. */
#include "base/files.h"
#include "config/settings.h"
#include "config/yaml.h"

#include <stdlib.h>

static const char *const TYPES[] = {[ADR_FLAG] = "flag",   [ADR_INTEGER] = "integer",
                                    [ADR_REAL] = "number", [ADR_REAL_OR_AUTO] = "number or auto",
                                    [ADR_WORD] = "word",   [ADR_ENCODING] = "encoding",
                                    [ADR_WORDS] = "words", [ADR_PATHS] = "paths"};

/* The values under NAME in a declaration; none if it is absent. */
static struct adr_list values_of(struct adr_yaml *yaml, const yaml_node_t *declaration,
                                 const char *name)
{
    struct adr_list values = {0};

    for (yaml_node_pair_t *pair = declaration->data.mapping.pairs.start;
         pair < declaration->data.mapping.pairs.top; pair++) {
        const char *key = adr_yaml_scalar(yaml, adr_yaml_node(yaml, pair->key));

        if (key && !strcmp(key, name))
            adr_yaml_scalars(yaml, adr_yaml_node(yaml, pair->value), &values.items, &values.count);
    }
    return values;
}

static bool read_declaration(struct adr_yaml *yaml, const yaml_node_t *node,
                             struct adr_setting *setting)
{
    if (node->type != YAML_MAPPING_NODE)
        return false;
    struct adr_list type = values_of(yaml, node, "type"), range = values_of(yaml, node, "range"),
                    choices = values_of(yaml, node, "choices");

    if (!type.count || !values_of(yaml, node, "help").count)
        return false;
    while (setting->type < ADR_COUNT(TYPES) && strcmp(type.items[0], TYPES[setting->type]) != 0)
        setting->type++;
    if (range.count == 2) {
        setting->min = strtod(range.items[0], NULL);
        setting->max = strtod(range.items[1], NULL);
    }
    for (size_t i = 0; i < choices.count; i++)
        setting->choices =
            i ? adr_arena_printf(yaml->arena, "%s %s", setting->choices, choices.items[i])
              : choices.items[i];
    setting->values = values_of(yaml, node, "default");
    return setting->type < ADR_COUNT(TYPES);
}

static int read_declarations(struct adr_yaml *yaml, struct adr_settings *settings,
                             struct adr_error *err)
{
    const yaml_node_t *root = yaml_document_get_root_node(&yaml->document);

    if (!root || root->type != YAML_MAPPING_NODE)
        return ADR_FAIL(err, "%s declares no settings", yaml->path);
    for (yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++) {
        const yaml_node_t *name = adr_yaml_node(yaml, pair->key);
        struct adr_setting setting = {.key = adr_yaml_scalar(yaml, name)};

        if (!setting.key || !read_declaration(yaml, adr_yaml_node(yaml, pair->value), &setting))
            return ADR_FAIL(err, "%s: a setting needs a known type, a default and help",
                            adr_yaml_place(yaml, name));
        ADR_APPEND(yaml->arena, settings->items, settings->count, setting);
    }
    return 0;
}

int adr_settings_read(struct adr_settings *settings, struct adr_arena *arena, struct adr_error *err)
{
    struct adr_yaml yaml = {adr_data_path(arena, "settings.yaml"), .arena = arena};
    int rc = adr_yaml_read(&yaml, err);

    *settings = (struct adr_settings){0};
    if (rc == 0)
        rc = read_declarations(&yaml, settings, err);
    yaml_document_delete(&yaml.document);
    return rc;
}
