/* markers.h - how spreadsheets, databases and people write nothing, no, yes and English. */
#ifndef ADR_TWTOK_MARKERS_H
#define ADR_TWTOK_MARKERS_H
#include "base/str.h"

/* Each ignores case and surrounding blanks. */
bool adr_is_missing(struct adr_str value); /* Empty, NA, NULL and the like. */
bool adr_is_no(struct adr_str value);
bool adr_is_yes(struct adr_str value); /* 1 is; a greater count is not. */

/* Four words or more, which few names and queries have. */
bool adr_is_sentence(struct adr_str value);

/* A sentence that is no name, date or list, in any script. */
bool adr_is_prose(struct adr_str value);

bool adr_is_figure(struct adr_str cell); /* A number, date or time. */
bool adr_is_link(struct adr_str value);

/* Moves the next run of letters out of REST. Empty if there is none. */
struct adr_str adr_take_letters(struct adr_str *rest);

/* VALUE without its blanks; absent if it is missing. */
struct adr_str adr_unless_missing(struct adr_str value);

/* "en" if NAME has any name of English, absent if it has an unknown language, and otherwise NAME.
 * A tag such as en-US stays whole if it KEEPS_REGION. */
struct adr_str adr_language_tag(struct adr_str name, bool keeps_region);

#endif
