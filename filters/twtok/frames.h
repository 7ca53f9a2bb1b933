/* frames.h - tables that pandas and R write as JSON, column by column. */
#ifndef ADR_TWTOK_FRAMES_H
#define ADR_TWTOK_FRAMES_H
#include "twtok/members.h"

/* A JSON list with an object for each row; absent if OBJECT, which has these MEMBERS, is no data
 * frame. */
struct adr_str adr_frame_rows(struct adr_str object, const struct adr_members *members,
                              struct adr_arena *arena);

#endif
