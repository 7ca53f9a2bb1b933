/* objects.h - the posts in a JSON value, by whichever shape fits it. */
#ifndef ADR_TWTOK_OBJECTS_H
#define ADR_TWTOK_OBJECTS_H
#include "twtok/draft.h"

/* Writes every post that VALUE holds. Returns what is wrong with it, or NULL. */
const char *adr_read_json(const struct adr_drafting *drafting, struct adr_str value);

/* The same for an object that is open already. */
const char *adr_read_object(const struct adr_drafting *drafting, const struct adr_object *object);

#endif
