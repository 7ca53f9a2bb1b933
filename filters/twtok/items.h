/* items.h - reading one line, row or JSON value in its document's format. */
#ifndef ADR_TWTOK_ITEMS_H
#define ADR_TWTOK_ITEMS_H
#include "twtok/formats.h"
#include "twtok/objects.h"

/* Returns what is wrong with it, or NULL. If the format IS_AUTO, a line of plain text may still be
 * JSON, or a line of a log. */
const char *adr_read_item(struct adr_search *search, const struct adr_format *format,
                          struct adr_str text, bool is_auto);

/* Fills and settles GROUPS from the START of DOCUMENT, using up its framer. */
void adr_survey_json(struct adr_groups *groups, const struct adr_drafting *drafting,
                     const struct adr_document *document, struct adr_str start);

/* Whether TEXT starts as a JSON object does, or a list. "{sigh}" and "[1] " do not. */
bool adr_starts_as_json(struct adr_str text);

/* Where a line's JSON starts, after any prefix such as "data: ". Absent if it has none. */
struct adr_str adr_json_within(struct adr_str line);

#endif
