/* formats.h - how the items of a document are to be read. */
#ifndef ADR_TWTOK_FORMATS_H
#define ADR_TWTOK_FORMATS_H
#include "base/buffer.h"

struct adr_format {
    enum { ADR_PLAIN_TEXT, ADR_JSON, ADR_TABLE } kind;
    const struct adr_header *header; /* Of a table. */
    const struct adr_groups *groups; /* Of JSON. */

    /* For the pieces of a JSON value that is too large to hold: what makes each a value. */
    struct adr_str before, after;
    struct adr_buffer
        *context;    /* The members that deeper posts inherit. Only the framer uses it. */
    bool is_in_list; /* The items are those of a list, and may be strings. */
};

#endif
