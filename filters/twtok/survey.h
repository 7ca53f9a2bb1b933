/* survey.h - telling from the start of a file whether it is a table, and which row is its header.
 */
#ifndef ADR_TWTOK_SURVEY_H
#define ADR_TWTOK_SURVEY_H
#include "twtok/headers.h"

/* The settled header; NULL if START is no table. Where a title, data or prose could be that row, or
 * no column holds the text, the result has a fault. IS_TABLE says that the file is one for sure. */
const struct adr_header *adr_header_find(struct adr_str start, bool is_table,
                                         const struct adr_shapes *shapes, struct adr_arena *arena);

/* The dialect in which START looks like rows of cells, and not like prose; else one of no columns.
 */
struct adr_dialect adr_guess_dialect(struct adr_str start);

#endif
