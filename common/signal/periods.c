#include "signal/periods.h"

#include "json/reader.h"

#include <time.h>

enum adr_period adr_period_named(const char *name)
{
    return !strcmp(name, "day")     ? ADR_DAY
           : !strcmp(name, "week")  ? ADR_WEEK
           : !strcmp(name, "month") ? ADR_MONTH
                                    : ADR_OVERALL;
}

struct adr_str adr_period_of(const struct adr_post *post, enum adr_period period)
{
    return adr_period_at(adr_json_string(post->fields[ADR_CREATED_AT], post->arena), period,
                         post->arena);
}

struct adr_str adr_period_at(struct adr_str time, enum adr_period period, struct adr_arena *arena)
{
    struct tm date = {0};
    char name[32];

    if (period == ADR_OVERALL || !time.data ||
        !strptime(adr_arena_copy(arena, time).data, "%Y-%m-%d", &date))
        return (struct adr_str){0};
    size_t size = period == ADR_DAY    ? strftime(name, sizeof name, "%Y-%m-%d", &date)
                  : period == ADR_WEEK ? strftime(name, sizeof name, "%G-W%V", &date)
                                       : strftime(name, sizeof name, "%Y-%m", &date);
    return adr_arena_copy(arena, (struct adr_str){name, size});
}
