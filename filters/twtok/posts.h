/* posts.h - the post that the fields of one object or row make. */
#ifndef ADR_TWTOK_POSTS_H
#define ADR_TWTOK_POSTS_H
#include "twtok/fields.h"

bool adr_fields_are_private(const struct adr_fields *fields);

/* Writes the post, and the first post of its thread if a row holds that too; or counts why there is
 * none. Returns what is wrong, or NULL. */
const char *adr_write_posts(const struct adr_fields *fields);

/* The same for a string that stands alone. */
const char *adr_write_bare_text(const struct adr_drafting *drafting,
                                const struct adr_surroundings *around, struct adr_str text);

#endif
