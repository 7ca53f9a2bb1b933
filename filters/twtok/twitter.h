/* twitter.h - the posts in one line of JSON: Twitter API v1.1 and v2, and our own records. */
#ifndef ADR_TWTOK_TWITTER_H
#define ADR_TWTOK_TWITTER_H
#include "twtok/draft.h"

/* Writes every post that the line holds. Returns what is wrong with it, or NULL. */
const char *adr_twitter_read(const struct adr_drafting *drafting, struct adr_str line);

#endif
