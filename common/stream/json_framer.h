/* json_framer.h - cutting JSON that is not one value to a line: pretty-printed, or one vast value.
 */
#ifndef ADR_STREAM_JSON_FRAMER_H
#define ADR_STREAM_JSON_FRAMER_H
#include "stream/document.h"

enum { ADR_MAX_OPEN_VALUES = 12 };

/* Gives the pieces within a value their format. */
struct adr_json_opener {
    /* START runs from the value's key, if it has one, to its bracket. It is absent for an array at
     * the top. OUTER is the format around the value. */
    const void *(*open)(struct adr_json_opener *opener, const void *outer, struct adr_str start);
    /* Shows it a piece that is a run of an open object's members. */
    void (*see_members)(struct adr_json_opener *opener, const void *format, struct adr_str members);
    const void *format; /* The document's. */
};

/* The items of a top-level array count as values, so memory does not grow with it. With an opener,
 * so do the items and members of any value that is longer than ADR_MAX_LINE. */
struct adr_json_framer {
    struct adr_framer framer;
    struct adr_json_opener *opener; /* Optional. */

    struct adr_open_value {
        const void *format; /* Of its pieces. */
        char closer;
    } open[ADR_MAX_OPEN_VALUES + 1]; /* The first stands for the document. */
    size_t open_count;

    enum { ADR_BETWEEN, ADR_IN_VALUE, ADR_IN_OTHER_TEXT, ADR_IN_MEMBERS } place;
    bool is_refused; /* The piece has lost its start. */
    size_t depth;
    bool in_string, escaped;
    char last;                      /* The last byte that was not blank. */
    size_t column;                  /* Blanks since the line began; SIZE_MAX after anything else. */
    size_t indent;                  /* The column at which this value began. */
    size_t last_comma, value_start; /* In a piece of members. */
};

struct adr_json_framer adr_json_framer_new(void);

#endif
