#include "config/yaml.h"

#include "stream/text_file.h"
#include "text/utf8.h"

/* libyaml takes quadratic time over deep nesting. */
static bool is_too_deep(struct adr_str text)
{
    enum { MAX_DEPTH = 256 };
    size_t depth = 0;

    for (size_t i = 0; i < text.size && depth <= MAX_DEPTH; i++)
        depth = depth + adr_is_one_of(text.data[i], "[{") -
                (depth && adr_is_one_of(text.data[i], "]}"));
    return depth > MAX_DEPTH;
}

int adr_yaml_read(struct adr_yaml *yaml, struct adr_error *err)
{
    yaml_parser_t parser;
    yaml_document_t second;
    struct adr_str text;
    int rc = 0;

    if (adr_input_slurp(yaml->path, NULL, yaml->arena, &text, err) < 0)
        return -1;
    if (!adr_utf8_valid(text) || memchr(text.data, '\0', text.size))
        return ADR_MISUSE(err, "%s: not UTF-8; save it as UTF-8", yaml->path);
    if (is_too_deep(text))
        return ADR_MISUSE(err, "%s: nested more than 256 deep", yaml->path);
    if (!yaml_parser_initialize(&parser))
        return ADR_FAIL(err, "%s: libyaml cannot start", yaml->path);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.data, text.size);
    if (!yaml_parser_load(&parser, &yaml->document) || !yaml_parser_load(&parser, &second)) {
        rc = ADR_MISUSE(err, "%s:%zu: not valid YAML: %s%s", yaml->path,
                        parser.problem_mark.line + 1, parser.problem,
                        strstr(text.data, "\n\t") ? "; indent with spaces, not tabs" : "");
    } else {
        const yaml_node_t *extra = yaml_document_get_root_node(&second);

        if (extra && !adr_yaml_is_null(extra))
            rc = ADR_MISUSE(err, "%s: the file must be one YAML document",
                            adr_yaml_place(yaml, extra));
        yaml_document_delete(&second);
    }
    yaml_parser_delete(&parser);
    return rc;
}

yaml_node_t *adr_yaml_node(struct adr_yaml *yaml, int index)
{
    return yaml_document_get_node(&yaml->document, index);
}

const char *adr_yaml_place(const struct adr_yaml *yaml, const yaml_node_t *node)
{
    return adr_arena_printf(yaml->arena, "%s:%zu", yaml->path, node->start_mark.line + 1);
}

const char *adr_yaml_scalar(const struct adr_yaml *yaml, const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE
               ? adr_arena_copy(yaml->arena, adr_str_of((const char *)node->data.scalar.value)).data
               : NULL;
}

bool adr_yaml_is_null(const yaml_node_t *node)
{
    return node->type == YAML_SCALAR_NODE && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
           (!node->data.scalar.length ||
            adr_str_among(adr_str_of((const char *)node->data.scalar.value), "~ null"));
}

bool adr_yaml_scalars(struct adr_yaml *yaml, const yaml_node_t *node, const char ***items,
                      size_t *count)
{
    if (node->type == YAML_SCALAR_NODE && !adr_yaml_is_null(node))
        ADR_APPEND(yaml->arena, *items, *count, adr_yaml_scalar(yaml, node));
    if (node->type != YAML_SEQUENCE_NODE)
        return node->type == YAML_SCALAR_NODE;
    for (int *item = node->data.sequence.items.start; item < node->data.sequence.items.top;
         item++) {
        const char *scalar = adr_yaml_scalar(yaml, adr_yaml_node(yaml, *item));

        if (!scalar)
            return false;
        ADR_APPEND(yaml->arena, *items, *count, scalar);
    }
    return true;
}
