/* header_search.h - finding a table's header and its delimiter, below any titles and notes. */
#ifndef ADR_TEXT_HEADER_SEARCH_H
#define ADR_TEXT_HEADER_SEARCH_H
#include "text/ranked_names.h"

struct adr_header_search { /* Set the first three, and leave the rest zero. */
    const struct adr_ranked_names *names;
    struct adr_str text;
    struct adr_arena *arena;

    /* The latest find. */
    struct adr_row row;
    char delimiter; /* NUL if the line has none. */
    size_t number;  /* Of its line, from 1. */
    struct adr_str above, line, below;

    size_t next_delimiter;
};

/* Moves to the next way to read one of the first 50 lines as a row that has a known name.
 * Comments, which start with "# ", are passed over. False at the end. */
bool adr_header_search_next(struct adr_header_search *search);

/* Moves to the first such row that has a name for ROLE. */
bool adr_header_search_role(struct adr_header_search *search, size_t role);

/* Whether CELL ends in a colon, as in a title such as "Source:". */
bool adr_is_caption(struct adr_str cell);

#endif
