/* profile.c - reading a YAML profile and those that it extends. config.h declares this. */
#include "base/files.h"
#include "config/config.h"
#include "config/settings.h"
#include "stream/input.h"

#include <libgen.h>
#include <unistd.h>
#include <yaml.h>

enum { MAX_CHAIN = 16 };

struct profile {
    struct adr_config *config;
    const char *path, *folder;
    yaml_document_t document;
    bool *seen; /* By setting. */
};

static int load_profile(struct adr_config *config, const char *name, const char *folder, int depth,
                        struct adr_error *err);

static yaml_node_t *node_at(struct profile *profile, int index)
{
    return yaml_document_get_node(&profile->document, index);
}

static const char *place_of(const struct profile *profile, const yaml_node_t *node)
{
    return adr_arena_printf(profile->config->arena, "%s:%zu", profile->path,
                            node->start_mark.line + 1);
}

/* NULL unless NODE is a scalar. */
static const char *scalar_of(const struct profile *profile, const yaml_node_t *node)
{
    if (node->type != YAML_SCALAR_NODE)
        return NULL;
    return adr_arena_printf(profile->config->arena, "%s", (const char *)node->data.scalar.value);
}

static bool is_null(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           (!node->data.scalar.length ||
            adr_str_among(adr_str_of((const char *)node->data.scalar.value), "~ null"));
}

static int apply_value(struct profile *profile, const char *key, const char *place,
                       const yaml_node_t *node, struct adr_error *err)
{
    struct adr_arena *arena = profile->config->arena;
    const struct adr_setting *setting = adr_setting_find(key);
    struct adr_list values = {0};
    bool fits = node->type != YAML_MAPPING_NODE;

    if (node->type == YAML_SCALAR_NODE && !is_null(node))
        ADR_APPEND(arena, values.items, values.count, scalar_of(profile, node));
    if (node->type == YAML_SEQUENCE_NODE) {
        for (int *item = node->data.sequence.items.start; item < node->data.sequence.items.top;
             item++) {
            ADR_APPEND(arena, values.items, values.count,
                       scalar_of(profile, node_at(profile, *item)));
            fits = fits && values.items[values.count - 1];
        }
        fits = fits && setting && adr_setting_is_list(setting);
    }
    if (setting && !fits)
        return ADR_MISUSE(err, "%s: %s takes %s", place, key, adr_setting_expects(setting, arena));
    if (setting && profile->seen[setting - adr_settings])
        return ADR_MISUSE(err, "%s: %s is set twice", place, key);
    if (setting)
        profile->seen[setting - adr_settings] = true;
    return adr_config_assign(profile->config, key, values, false,
                             (struct adr_origin){place, profile->folder}, err);
}

static int apply_section(struct profile *profile, const char *prefix, const yaml_node_t *section,
                         struct adr_error *err)
{
    for (yaml_node_pair_t *pair = section->data.mapping.pairs.start;
         pair < section->data.mapping.pairs.top; pair++) {
        const yaml_node_t *name = node_at(profile, pair->key),
                          *value = node_at(profile, pair->value);
        const char *place = place_of(profile, name), *key = scalar_of(profile, name);

        if (!key)
            return ADR_MISUSE(err, "%s: a key must be a plain name", place);
        key = adr_arena_printf(profile->config->arena, "%s%s%s", prefix, *prefix ? "." : "", key);
        bool is_section = adr_setting_is_section(key);
        if (!strcmp(key, "extends") || (is_section && is_null(value)))
            continue;
        if ((is_section && value->type == YAML_MAPPING_NODE
                 ? apply_section(profile, key, value, err)
                 : apply_value(profile, key, place, value, err)) < 0)
            return -1;
    }
    return 0;
}

static int apply_profile(struct profile *profile, int depth, struct adr_error *err)
{
    const yaml_node_t *root = yaml_document_get_root_node(&profile->document);

    if (!root || is_null(root))
        return 0;
    if (root->type != YAML_MAPPING_NODE)
        return ADR_MISUSE(err, "%s: expected lines of 'key: value'", place_of(profile, root));
    for (yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++) {
        const yaml_node_t *value = node_at(profile, pair->value);
        const char *key = scalar_of(profile, node_at(profile, pair->key));
        const char *parent = scalar_of(profile, value);

        if (!key || strcmp(key, "extends") != 0)
            continue;
        if (!parent || is_null(value))
            return ADR_MISUSE(err, "%s: extends takes a profile's name or a file",
                              place_of(profile, value));
        if (depth == MAX_CHAIN)
            return ADR_MISUSE(err, "%s: profiles extend each other in a circle",
                              place_of(profile, value));
        if (load_profile(profile->config, parent, profile->folder, depth + 1, err) < 0)
            return -1;
    }
    return apply_section(profile, "", root, err);
}

static int parse_yaml(struct profile *profile, struct adr_str text, struct adr_error *err)
{
    yaml_parser_t parser;
    yaml_document_t second;
    int rc = 0;

    if (!yaml_parser_initialize(&parser))
        return ADR_FAIL(err, "%s: libyaml cannot start", profile->path);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.data, text.size);
    if (!yaml_parser_load(&parser, &profile->document) || !yaml_parser_load(&parser, &second)) {
        rc = ADR_MISUSE(err, "%s:%zu: not valid YAML: %s", profile->path,
                        parser.problem_mark.line + 1, parser.problem);
    } else {
        const yaml_node_t *extra = yaml_document_get_root_node(&second);

        if (extra && !is_null(extra))
            rc = ADR_MISUSE(err, "%s: a profile is one YAML document", place_of(profile, extra));
        yaml_document_delete(&second);
    }
    yaml_parser_delete(&parser);
    return rc;
}

static const char *find_profile(const char *name, const char *folder, struct adr_arena *arena)
{
    const char *shipped = adr_data_path(arena, adr_arena_printf(arena, "%s.yaml", name));

    if (!strchr(name, '/') && (access(shipped, F_OK) == 0 || !strcmp(name, "default")))
        return shipped;
    return folder && name[0] != '/' ? adr_arena_printf(arena, "%s/%s", folder, name) : name;
}

static int load_profile(struct adr_config *config, const char *name, const char *folder, int depth,
                        struct adr_error *err)
{
    struct adr_arena *arena = config->arena;
    struct profile profile = {.config = config,
                              .path = find_profile(name, folder, arena),
                              .seen = ADR_NEW(arena, bool, adr_setting_count)};
    struct adr_str text;

    if (access(profile.path, F_OK) < 0)
        return ADR_MISUSE(err, "%s is neither a file nor a profile in %s", profile.path,
                          adr_data_path(arena, ""));
    profile.folder = dirname(adr_arena_printf(arena, "%s", profile.path));
    int rc = adr_input_slurp(profile.path, arena, &text, err);
    if (rc == 0)
        rc = parse_yaml(&profile, text, err);
    if (rc == 0)
        rc = apply_profile(&profile, depth, err);
    yaml_document_delete(&profile.document);
    return rc;
}

int adr_config_load(struct adr_config *config, const char *profile, struct adr_arena *arena,
                    struct adr_error *err)
{
    *config = (struct adr_config){arena, ADR_NEW(arena, struct adr_list, adr_setting_count)};
    if (load_profile(config, "default", NULL, 0, err) < 0)
        return -1;
    for (size_t i = 0; i < adr_setting_count; i++)
        if (!config->values[i].count && !adr_setting_is_list(&adr_settings[i]))
            return ADR_FAIL(err, "%s lacks %s; it belongs to another version",
                            adr_data_path(arena, "default.yaml"), adr_settings[i].key);
    return strcmp(profile, "default") ? load_profile(config, profile, NULL, 0, err) : 0;
}
