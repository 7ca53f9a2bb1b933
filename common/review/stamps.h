/* stamps.h - times, and telling whether someone has changed a file or is about to. */
#ifndef ADR_REVIEW_STAMPS_H
#define ADR_REVIEW_STAMPS_H
#include "base/arena.h"

#include <time.h>

/* As records have it. $SOURCE_DATE_EPOCH takes the place of any time, so that a run can be
 * repeated. */
struct adr_str adr_time_text(time_t time, struct adr_arena *arena);

/* The file's size and time, as text. Empty if there is no such file. */
struct adr_str adr_stamp_of(const char *path, struct adr_arena *arena);

/* Whether a file's NAME says that it is still being fetched, or is a spreadsheet's lock. */
bool adr_is_unfinished(const char *name);

/* By any process that we are allowed to see. */
bool adr_is_open_for_writing(const char *path);

#endif
