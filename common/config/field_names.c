#include "config/field_names.h"

#include "base/files.h"
#include "config/yaml.h"

static int read_lists(struct adr_ranked_names *names, struct adr_yaml *yaml,
                      const char *const *headings, size_t count, struct adr_error *err)
{
    const yaml_node_t *root = yaml_document_get_root_node(&yaml->document);

    if (!root || root->type != YAML_MAPPING_NODE)
        return ADR_MISUSE(err, "%s: expected lines of 'role: [name, name]'", yaml->path);
    for (yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++) {
        const yaml_node_t *key = adr_yaml_node(yaml, pair->key);
        const char *heading = adr_yaml_scalar(yaml, key);
        struct adr_list list = {0};

        if (!heading ||
            !adr_yaml_scalars(yaml, adr_yaml_node(yaml, pair->value), &list.items, &list.count))
            return ADR_MISUSE(err, "%s: a role takes a list of names", adr_yaml_place(yaml, key));
        for (size_t role = 0; role < count; role++)
            for (size_t i = 0; i < list.count && !strcmp(heading, headings[role]); i++)
                adr_ranked_names_add(names, role, adr_str_of(list.items[i]));
    }
    return 0;
}

int adr_field_names_read(struct adr_ranked_names *names, const char *path,
                         const char *const *headings, size_t count, struct adr_error *err)
{
    struct adr_arena *arena = names->ranks.arena;
    struct adr_yaml yaml = {path ? path : adr_data_path(arena, "fields.yaml"), .arena = arena};
    int rc = adr_yaml_read(&yaml, err);

    if (rc == 0)
        rc = read_lists(names, &yaml, headings, count, err);
    yaml_document_delete(&yaml.document);
    return rc;
}
