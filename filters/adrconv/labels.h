/* labels.h - what an annotation tool's export says of one post, and the gold that it comes to. */
#ifndef ADR_ADRCONV_LABELS_H
#define ADR_ADRCONV_LABELS_H
#include "adrconv/annotated.h"

struct adr_labels {
    struct adr_str id, text; /* The id may be absent. */
    struct adr_marked_span {
        struct adr_str id; /* By which links name it. */
        size_t start, end; /* In code points or in UTF-16 units: the tools do not say which. */
        struct adr_str type;
        struct adr_str quote; /* Its text, if the export has it. */
    } * spans;
    struct adr_link {
        struct adr_str from, to;
    } * links;
    struct adr_str *negated; /* The ids of spans. */
    struct adr_class {
        struct adr_str name;
        bool is_rejected; /* The annotator said that the post is not of this class. */
    } * classes;
    size_t span_count, link_count, negated_count, class_count;
    bool chose_no_class; /* The annotator was offered classes, and took none. */
    bool marks_spans;    /* So a post without any has no reaction. */
};

/* Returns what is wrong, or NULL. The gold is never empty. */
const char *adr_labels_to_gold(const struct adr_labels *labels, const struct adr_config *config,
                               struct adr_annotated *annotated, struct adr_arena *arena);

#endif
