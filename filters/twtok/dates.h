/* dates.h - the times that dumps give, in the one form that records have. */
#ifndef ADR_TWTOK_DATES_H
#define ADR_TWTOK_DATES_H
#include "base/arena.h"

/* What the user has said of times that do not say it themselves. */
struct adr_calendar {
    enum { ADR_ORDER_UNKNOWN, ADR_DAY_FIRST, ADR_MONTH_FIRST } order;
    enum { ADR_ZONE_UNKNOWN, ADR_ZONE_FIXED, ADR_ZONE_NAMED } zone; /* A named one is in TZ. */
    int offset;                                                     /* Minutes east of UTC. */
};

enum adr_dating { ADR_DATED, ADR_DAY_ONLY, ADR_NO_ZONE, ADR_AMBIGUOUS_DATE, ADR_NOT_A_DATE };

/* ZONE is empty, "UTC", "+01:00" or a name such as "Europe/Berlin". False if it is none of them. */
bool adr_calendar_set_zone(struct adr_calendar *calendar, const char *zone);

/* Sets *TIME to the form "2021-03-04T09:15:00Z"; for ADR_DAY_ONLY and ADR_NO_ZONE, as if it were in
 * UTC. */
enum adr_dating adr_read_time(struct adr_str text, const struct adr_calendar *calendar,
                              struct adr_str *time, struct adr_arena *arena);

#endif
