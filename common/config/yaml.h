/* yaml.h - a file of YAML as a tree, with places for messages. */
#ifndef ADR_CONFIG_YAML_H
#define ADR_CONFIG_YAML_H
#include "base/arena.h"
#include "base/error.h"

#include <yaml.h>

struct adr_yaml {
    const char *path;
    struct adr_arena *arena;
    yaml_document_t document;
};

/* Sets `document`, which the caller deletes even after a failure. */
int adr_yaml_read(struct adr_yaml *yaml, struct adr_error *err);

yaml_node_t *adr_yaml_node(struct adr_yaml *yaml, int index);

/* "file:line". */
const char *adr_yaml_place(const struct adr_yaml *yaml, const yaml_node_t *node);

/* NULL unless NODE is a scalar. */
const char *adr_yaml_scalar(const struct adr_yaml *yaml, const yaml_node_t *node);

bool adr_yaml_is_null(const yaml_node_t *node);

/* Appends a scalar, or each of a sequence's. False for anything else. */
bool adr_yaml_scalars(struct adr_yaml *yaml, const yaml_node_t *node, const char ***items,
                      size_t *count);

#endif
