/* forums.h - the drug that a subreddit or a forum is about. */
#ifndef ADR_TWTOK_FORUMS_H
#define ADR_TWTOK_FORUMS_H
#include "config/config.h"

struct adr_forums; /* Read-only once loaded. */

/* The starter table, and those of twtok.forums. NULL on failure. */
const struct adr_forums *adr_forums_load(const struct adr_config *config, struct adr_arena *arena,
                                         struct adr_error *err);

/* FORUM is "Ozempic", "r/ozempic" or a link to it. Absent if no table gives it a drug. */
struct adr_str adr_forum_drug(const struct adr_forums *forums, struct adr_str forum);

#endif
