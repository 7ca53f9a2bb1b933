/* periods.h - the day, week or month of a record's time. */
#ifndef ADR_SIGNAL_PERIODS_H
#define ADR_SIGNAL_PERIODS_H
#include "record/post.h"

enum adr_period { ADR_OVERALL, ADR_DAY, ADR_WEEK, ADR_MONTH };

/* NAME is one of the choices of adrsignal.by. */
enum adr_period adr_period_named(const char *name);

/* "2021-03-04", ISO's "2021-W09" or "2021-03", which sort in order of time. Absent for
 * ADR_OVERALL, and for a post without a time. */
struct adr_str adr_period_of(const struct adr_post *post, enum adr_period period);

/* The same for a time or a day as text. */
struct adr_str adr_period_at(struct adr_str time, enum adr_period period, struct adr_arena *arena);

#endif
