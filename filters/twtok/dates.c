#include "twtok/dates.h"

#include <time.h>

struct moment {
    int year, month, day, hour, minute, second;
    int offset; /* Minutes east of UTC. */
};

/* Each take_ function moves TEXT past what it reads, and is false if that is not there. */

static bool take_byte(struct adr_str *text, const char *choices)
{
    if (!text->size || !adr_is_one_of(text->data[0], choices))
        return false;
    *text = adr_str_from(*text, 1);
    return true;
}

static bool take_digits(struct adr_str *text, size_t count, int *number)
{
    for (*number = 0; count; count--, *text = adr_str_from(*text, 1)) {
        if (!text->size || !adr_is_digit(text->data[0]))
            return false;
        *number = *number * 10 + text->data[0] - '0';
    }
    return true;
}

static bool take_clock(struct adr_str *text, struct moment *moment)
{
    if (!take_digits(text, 2, &moment->hour) || !take_byte(text, ":") ||
        !take_digits(text, 2, &moment->minute))
        return false;
    if (take_byte(text, ":") && !take_digits(text, 2, &moment->second))
        return false;
    if (take_byte(text, ".,"))
        while (take_byte(text, "0123456789"))
            continue;
    return true;
}

static bool take_zone(struct adr_str *text, struct moment *moment)
{
    int hours, minutes = 0;

    take_byte(text, " ");
    if (adr_str_among(*text, "z utc gmt")) {
        text->size = 0;
        return true;
    }
    int sign = take_byte(text, "-") ? -1 : take_byte(text, "+");
    if (!sign || !take_digits(text, 2, &hours))
        return false;
    take_byte(text, ":");
    if (text->size && !take_digits(text, 2, &minutes))
        return false;
    moment->offset = sign * (hours * 60 + minutes);
    return hours < 24 && minutes < 60;
}

static bool take_iso(struct adr_str *text, struct moment *moment)
{
    return take_digits(text, 4, &moment->year) && take_byte(text, "-") &&
           take_digits(text, 2, &moment->month) && take_byte(text, "-") &&
           take_digits(text, 2, &moment->day) && take_byte(text, "Tt ") &&
           take_clock(text, moment) && take_zone(text, moment);
}

static bool take_twitter(struct adr_str *text, struct moment *moment)
{
    static const char MONTHS[] = "JanFebMarAprMayJunJulAugSepOctNovDec";
    enum { MONTH_AT = 4, DAY_AT = 8 };

    if (text->size < DAY_AT)
        return false;
    for (size_t month = 0; month < 12; month++)
        if (!memcmp(text->data + MONTH_AT, MONTHS + 3 * month, 3))
            moment->month = (int)month + 1;
    *text = adr_str_from(*text, DAY_AT);
    return take_digits(text, 2, &moment->day) && take_byte(text, " ") && take_clock(text, moment) &&
           take_zone(text, moment) && take_byte(text, " ") && take_digits(text, 4, &moment->year);
}

static bool exists(const struct moment *moment)
{
    static const int DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool leap = moment->year % 4 == 0 && (moment->year % 100 || moment->year % 400 == 0);

    return moment->year > 1000 && moment->year < 9999 && moment->month >= 1 &&
           moment->month <= 12 && moment->day >= 1 &&
           moment->day <= DAYS[moment->month - 1] + (leap && moment->month == 2) &&
           moment->hour < 24 && moment->minute < 60 && moment->second <= 60;
}

static char *put_digits(char *at, int number, int count, char after)
{
    for (int i = count; i-- > 0; number /= 10)
        at[i] = (char)('0' + number % 10);
    at[count] = after;
    return at + count + 1;
}

struct adr_str adr_utc_time(struct adr_str text, struct adr_arena *arena)
{
    enum { SIZE = sizeof "2021-03-04T09:15:00Z" - 1 };
    struct moment moment = {0};

    text = adr_str_trim(text);
    if (!text.size || !(adr_is_digit(text.data[0]) ? take_iso : take_twitter)(&text, &moment) ||
        text.size || !exists(&moment))
        return (struct adr_str){0};

    struct tm utc = {.tm_year = moment.year - 1900,
                     .tm_mon = moment.month - 1,
                     .tm_mday = moment.day,
                     .tm_hour = moment.hour,
                     .tm_min = moment.minute - moment.offset,
                     .tm_sec = moment.second};
    if (moment.offset) /* timegm takes a lock, and nearly every time is in UTC already. */
        timegm(&utc);
    char *time = adr_arena_alloc(arena, SIZE, 1), *at = time;
    at = put_digits(at, utc.tm_year + 1900, 4, '-');
    at = put_digits(at, utc.tm_mon + 1, 2, '-');
    at = put_digits(at, utc.tm_mday, 2, 'T');
    at = put_digits(at, utc.tm_hour, 2, ':');
    at = put_digits(at, utc.tm_min, 2, ':');
    put_digits(at, utc.tm_sec, 2, 'Z');
    return (struct adr_str){time, SIZE};
}
