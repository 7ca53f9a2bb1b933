/* dates.h - the times that dumps give, in the one form that records have. */
#ifndef ADR_TWTOK_DATES_H
#define ADR_TWTOK_DATES_H
#include "base/arena.h"

/* Reads "Thu Mar 04 09:15:00 +0000 2021" or ISO 8601 with a zone, and gives
 * "2021-03-04T09:15:00Z". Absent for anything else: a time without a zone is unknown. */
struct adr_str adr_utc_time(struct adr_str text, struct adr_arena *arena);

#endif
