/* json_framer.h - cutting JSON that is not one value to a line: pretty-printed, or one array. */
#ifndef ADR_STREAM_JSON_FRAMER_H
#define ADR_STREAM_JSON_FRAMER_H
#include "stream/document.h"

/* The items of a top-level array count as values, so memory does not grow with it. */
struct adr_json_framer {
    struct adr_framer framer;
    enum { ADR_BETWEEN, ADR_IN_VALUE, ADR_IN_OTHER_TEXT } place;
    size_t depth;
    bool in_string, escaped;
    char last;     /* The last byte that was not blank. */
    size_t column; /* Blanks since the line began; SIZE_MAX after anything else. */
    size_t indent; /* The column at which this value began. */
};

struct adr_json_framer adr_json_framer_new(void);

#endif
