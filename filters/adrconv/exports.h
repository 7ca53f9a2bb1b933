/* exports.h - one post of the JSON that Doccano, Prodigy or Label Studio exports. */
#ifndef ADR_ADRCONV_EXPORTS_H
#define ADR_ADRCONV_EXPORTS_H
#include "adrconv/labels.h"

struct adr_export {
    struct adr_labels labels;
    bool is_recognised; /* It has some tool's keys. */
    bool is_skipped;    /* The annotator passed over the post, or rejected its spans. */
    bool has_rivals;    /* Other annotations of the post were left out. */
    const char *fault;
};

/* OBJECT is valid JSON. FILE_HAS_SPANS tells a post in which no span was marked from one in a
 * project that marks none. */
struct adr_export adr_export_parse(struct adr_str object, bool file_has_spans,
                                   const struct adr_config *config, struct adr_arena *arena);

/* Whether TEXT, the start of a file, has a key that only an export with spans has. */
bool adr_export_mentions_spans(struct adr_str text);

#endif
