/* profile.c - reading a YAML profile and those that it extends. config.h declares this. */
#include "base/files.h"
#include "config/config.h"
#include "config/yaml.h"

#include <libgen.h>
#include <unistd.h>

enum { MAX_CHAIN = 16 };

struct profile {
    struct adr_config *config;
    struct adr_yaml yaml;
    const char *folder;
    bool *seen; /* By setting. */
};

static int load_profile(struct adr_config *config, const char *name, const char *folder, int depth,
                        struct adr_error *err);

static int apply_value(struct profile *profile, const char *key, const char *place,
                       const yaml_node_t *node, struct adr_error *err)
{
    struct adr_arena *arena = profile->config->arena;
    const struct adr_setting *setting = adr_setting_find(profile->config->settings, key);
    struct adr_list values = {0};
    bool fits = adr_yaml_scalars(&profile->yaml, node, &values.items, &values.count) &&
                (node->type == YAML_SCALAR_NODE || (setting && adr_setting_is_list(setting)));
    if (setting && !fits)
        return ADR_MISUSE(err, "%s: %s takes %s", place, key, adr_setting_expects(setting, arena));
    if (setting && profile->seen[setting - profile->config->settings.items])
        return ADR_MISUSE(err, "%s: %s is set twice", place, key);
    if (setting)
        profile->seen[setting - profile->config->settings.items] = true;
    return adr_config_assign(profile->config, key, values, false,
                             (struct adr_origin){place, profile->folder}, err);
}

static int apply_section(struct profile *profile, const char *prefix, const yaml_node_t *section,
                         struct adr_error *err)
{
    for (yaml_node_pair_t *pair = section->data.mapping.pairs.start;
         pair < section->data.mapping.pairs.top; pair++) {
        const yaml_node_t *name = adr_yaml_node(&profile->yaml, pair->key),
                          *value = adr_yaml_node(&profile->yaml, pair->value);
        const char *place = adr_yaml_place(&profile->yaml, name),
                   *key = adr_yaml_scalar(&profile->yaml, name);

        if (!key)
            return ADR_MISUSE(err, "%s: a key must be a plain name", place);
        key = adr_arena_printf(profile->config->arena, "%s%s%s", prefix, *prefix ? "." : "", key);
        bool is_section = adr_setting_is_section(profile->config->settings, key);
        if (!strcmp(key, "extends") || (is_section && adr_yaml_is_null(value)))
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
    const yaml_node_t *root = yaml_document_get_root_node(&profile->yaml.document);

    if (!root || adr_yaml_is_null(root))
        return 0;
    if (root->type != YAML_MAPPING_NODE)
        return ADR_MISUSE(err, "%s: expected lines of 'key: value'",
                          adr_yaml_place(&profile->yaml, root));
    for (yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++) {
        const yaml_node_t *value = adr_yaml_node(&profile->yaml, pair->value);
        const char *key = adr_yaml_scalar(&profile->yaml, adr_yaml_node(&profile->yaml, pair->key));
        const char *parent = adr_yaml_scalar(&profile->yaml, value);

        if (!key || strcmp(key, "extends") != 0)
            continue;
        if (!parent || adr_yaml_is_null(value))
            return ADR_MISUSE(err, "%s: extends takes a profile's name or a file",
                              adr_yaml_place(&profile->yaml, value));
        if (depth == MAX_CHAIN)
            return ADR_MISUSE(err, "%s: profiles extend each other in a circle",
                              adr_yaml_place(&profile->yaml, value));
        if (load_profile(profile->config, parent, profile->folder, depth + 1, err) < 0)
            return -1;
    }
    return apply_section(profile, "", root, err);
}

static const char *find_profile(const char *name, const char *folder, struct adr_arena *arena)
{
    const char *shipped = adr_data_path(arena, adr_arena_printf(arena, "%s.yaml", name));

    if (!strchr(name, '/') && access(shipped, F_OK) == 0)
        return shipped;
    return folder && name[0] != '/' ? adr_arena_printf(arena, "%s/%s", folder, name) : name;
}

static int load_profile(struct adr_config *config, const char *name, const char *folder, int depth,
                        struct adr_error *err)
{
    struct adr_arena *arena = config->arena;
    struct profile profile = {.config = config,
                              .yaml = {find_profile(name, folder, arena), .arena = arena},
                              .seen = ADR_NEW(arena, bool, config->settings.count)};
    if (access(profile.yaml.path, F_OK) < 0)
        return ADR_MISUSE(err, "%s is neither a file nor a profile in %s", profile.yaml.path,
                          adr_data_path(arena, ""));
    profile.folder = dirname(adr_arena_printf(arena, "%s", profile.yaml.path));
    int rc = adr_yaml_read(&profile.yaml, err);
    if (rc == 0)
        rc = apply_profile(&profile, depth, err);
    yaml_document_delete(&profile.yaml.document);
    return rc;
}

int adr_config_load(struct adr_config *config, const char *profile, struct adr_arena *arena,
                    struct adr_error *err)
{
    struct adr_origin origin = {adr_data_path(arena, "settings.yaml"), adr_data_path(arena, "")};

    *config = (struct adr_config){.arena = arena};
    if (adr_settings_read(&config->settings, arena, err) < 0)
        return -1;
    /* A default is checked, and its paths are resolved, like any other value. */
    for (size_t i = 0; i < config->settings.count; i++) {
        const struct adr_setting *setting = &config->settings.items[i];

        if (adr_config_assign(config, setting->key, setting->values, false, origin, err) < 0)
            return -1;
    }
    return load_profile(config, profile, NULL, 0, err);
}
