#include "twtok/dates.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { DAY = 24 * 60 * 60, LONGEST = 80 };

static const char *const MONTHS[] = {"january",   "february", "march",    "april",
                                     "may",       "june",     "july",     "august",
                                     "september", "october",  "november", "december"};

struct number {
    int64_t value;
    size_t digits;
};

/* The pieces of a time, which may come in any order. */
struct pieces {
    struct number numbers[3]; /* Of the date. */
    size_t count;
    int month; /* If it is named. */
    bool has_clock, has_zone;
    int hour, minute, second, offset;
};

/* Each take_ function moves TEXT past what it reads, and is false if that is not there. */

static bool take_byte(struct adr_str *text, const char *choices)
{
    if (!text->size || !adr_is_one_of(text->data[0], choices))
        return false;
    *text = adr_str_from(*text, 1);
    return true;
}

static struct number take_number(struct adr_str *text, size_t most)
{
    struct number number = {0};

    for (; number.digits < most && text->size && adr_is_digit(text->data[0]);
         number.digits++, *text = adr_str_from(*text, 1))
        number.value = number.value * 10 + text->data[0] - '0';
    return number;
}

static bool take_two_digits(struct adr_str *text, int *value)
{
    struct number number = take_number(text, 2);

    *value = (int)number.value;
    return number.digits == 2;
}

static bool take_offset(struct adr_str *text, struct pieces *pieces)
{
    int sign = take_byte(text, "-") ? -1 : take_byte(text, "+"), minutes = 0;
    struct number hours = take_number(text, 2);

    if ((take_byte(text, ":") || (text->size && adr_is_digit(text->data[0]))) &&
        !take_two_digits(text, &minutes))
        return false;
    pieces->offset = sign * ((int)hours.value * 60 + minutes);
    pieces->has_zone = true;
    return sign && hours.digits && hours.value < 24 && minutes < 60;
}

/* After its HOUR, and any colon. */
static bool take_clock(struct adr_str *text, int64_t hour, struct pieces *pieces)
{
    if (pieces->has_clock || hour > 23 || !take_two_digits(text, &pieces->minute))
        return false;
    pieces->has_clock = true;
    pieces->hour = (int)hour;
    if (!take_byte(text, ":") && !(text->size && adr_is_digit(text->data[0])))
        return true;
    if (!take_two_digits(text, &pieces->second))
        return false;
    if (take_byte(text, ".,"))
        while (take_byte(text, "0123456789"))
            continue;
    return true;
}

static bool take_numbers(struct adr_str *text, struct pieces *pieces)
{
    bool has_date = pieces->count + (pieces->month > 0) == 3;
    struct number number = take_number(text, has_date ? 2 : 8);

    if (take_byte(text, ":") || has_date)
        return take_clock(text, number.value, pieces);
    if (number.digits == 8 && !pieces->count) { /* 20210304 */
        pieces->numbers[pieces->count++] = (struct number){number.value / 10000, 4};
        pieces->numbers[pieces->count++] = (struct number){number.value / 100 % 100, 2};
        number = (struct number){number.value % 100, 2};
    }
    if (pieces->count == ADR_COUNT(pieces->numbers) || number.digits > 4)
        return false;
    pieces->numbers[pieces->count++] = number;
    return true;
}

/* The place from 1 of the name that WORD abbreviates, or 0. */
static int place_among(struct adr_str word, const char *const *names, int count)
{
    for (int i = 0; word.size >= 3 && i < count; i++)
        if (adr_lower(word.data[0]) == names[i][0] && word.size <= strlen(names[i]) &&
            adr_str_same(word, (struct adr_str){names[i], word.size}))
            return i + 1;
    return 0;
}

static bool take_word(struct adr_str *text, struct pieces *pieces)
{
    static const char *const DAYS[] = {"monday", "tuesday",  "wednesday", "thursday",
                                       "friday", "saturday", "sunday"};
    /* By hours from -8. CST, IST and BST each name several zones. */
    static const char *const ZONES[] = {
        "pst",          "pdt mst", "mdt",      "est cdt",  "edt",  "",    "", "",
        "z utc gmt ut", "cet",     "cest eet", "eest msk", "",     "",    "", "",
        "hkt sgt",      "jst kst", "aest",     "aedt",     "nzst", "nzdt"};
    struct adr_str word = {text->data, 0};

    while (word.size < text->size && adr_is_letter(word.data[word.size]))
        word.size++;
    *text = adr_str_from(*text, word.size);
    if (!pieces->month && (pieces->month = place_among(word, MONTHS, 12)))
        return true;
    if (place_among(word, DAYS, 7) || adr_str_among(word, "t at st nd rd th of"))
        return true;
    if (pieces->has_clock && pieces->hour <= 12 && adr_str_among(word, "am pm")) {
        pieces->hour = pieces->hour % 12 + (adr_lower(word.data[0]) == 'p' ? 12 : 0);
        return true;
    }
    for (int i = 0; i < (int)ADR_COUNT(ZONES); i++) {
        int zone = (i + 8) % (int)ADR_COUNT(ZONES); /* UTC first. */

        if (adr_str_among(word, ZONES[zone])) {
            pieces->offset = (zone - 8) * 60;
            return pieces->has_zone = true;
        }
    }
    return pieces->has_clock && adr_str_among(word, "cst ist bst");
}

static bool take_pieces(struct adr_str text, struct pieces *pieces)
{
    bool sound = true;

    while (sound && text.size && (text.data[0] != '(' || !pieces->has_zone)) {
        char c = text.data[0];
        bool follows_clock = pieces->has_clock && text.size > 1 && adr_is_digit(text.data[1]);

        if (adr_is_digit(c))
            sound = take_numbers(&text, pieces);
        else if (adr_is_letter(c))
            sound = take_word(&text, pieces);
        else if (c == '+' || (c == '-' && follows_clock &&
                              (pieces->count + (pieces->month > 0) == 3 || text.data[-1] == ' ')))
            sound = take_offset(&text, pieces);
        else /* The last bytes are those of no-break spaces and the middle dot. */
            sound = take_byte(&text, " \t,./-\xc2\xa0\xb7\xe2\x80\xaf");
    }
    return sound && pieces->count + (pieces->month > 0) == 3;
}

static enum adr_dating settle_date(const struct pieces *pieces, const struct adr_calendar *calendar,
                                   struct tm *date)
{
    static const int DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const struct number *numbers = pieces->numbers;
    bool year_first = numbers[0].digits == 4;
    struct number year = numbers[year_first ? 0 : pieces->count - 1];
    int64_t month = pieces->month, day = numbers[year_first].value;

    if (!pieces->month) {
        int64_t first = numbers[year_first].value, second = numbers[year_first + 1].value;
        bool day_first =
            !year_first && (calendar->order ? calendar->order == ADR_DAY_FIRST : first > 12);

        /* 21/03/14 could also begin with its year. */
        if (!year_first && !calendar->order &&
            ((first <= 12 && second <= 12 && first != second) ||
             (year.digits == 2 && second <= 12)))
            return ADR_AMBIGUOUS_DATE;
        month = day_first ? second : first;
        day = day_first ? first : second;
    }
    year.value += year.digits == 2 ? 2000 : 0;
    bool leap = year.value % 4 == 0 && (year.value % 100 || year.value % 400 == 0);

    *date = (struct tm){.tm_year = (int)year.value - 1900,
                        .tm_mon = (int)month - 1,
                        .tm_mday = (int)day,
                        .tm_hour = pieces->hour,
                        .tm_min = pieces->minute,
                        .tm_sec = pieces->second};
    return year.value > 1000 && year.value < 9999 && month >= 1 && month <= 12 && day >= 1 &&
                   day <= DAYS[month - 1] + (leap && month == 2) && pieces->minute < 60 &&
                   pieces->second <= 60
               ? ADR_DATED
               : ADR_NOT_A_DATE;
}

/* Seconds since 1970, or thousandths or millionths of them; or a spreadsheet's days since 1900. */
static bool read_count(struct adr_str text, struct pieces *pieces, struct tm *date)
{
    enum { DAYS_TO_1970 = 25569 };
    struct number whole = take_number(&text, 16), fraction = {0};
    time_t seconds = whole.value;

    if (take_byte(&text, ".,"))
        fraction = take_number(&text, 8);
    while (fraction.digits && take_byte(&text, "0123456789"))
        continue;
    pieces->has_zone =
        whole.digits == 9 || whole.digits == 10 || whole.digits == 13 || whole.digits == 16;
    if (text.size || (!pieces->has_zone && (whole.digits != 5 || whole.value < DAYS_TO_1970)))
        return pieces->has_zone = false;
    for (; fraction.digits < 8; fraction.digits++)
        fraction.value *= 10;
    pieces->has_clock = true;
    if (!pieces->has_zone)
        seconds =
            (whole.value - DAYS_TO_1970) * DAY + (fraction.value * DAY + 50000000) / 100000000;
    for (; whole.digits > 10; whole.digits--)
        seconds /= 10;
    return gmtime_r(&seconds, date);
}

static inline char *put_digits(char *at, int number, int count, char after)
{
#pragma GCC unroll 4
    for (int i = count; i-- > 0; number /= 10)
        at[i] = (char)('0' + number % 10);
    at[count] = after;
    return at + count + 1;
}

static struct adr_str written(const struct tm *utc, struct adr_arena *arena)
{
    enum { SIZE = sizeof "2021-03-04T09:15:00Z" - 1 };
    char *time = adr_arena_alloc(arena, SIZE, 1), *at = time;

    at = put_digits(at, utc->tm_year + 1900, 4, '-');
    at = put_digits(at, utc->tm_mon + 1, 2, '-');
    at = put_digits(at, utc->tm_mday, 2, 'T');
    at = put_digits(at, utc->tm_hour, 2, ':');
    at = put_digits(at, utc->tm_min, 2, ':');
    put_digits(at, utc->tm_sec, 2, 'Z');
    return (struct adr_str){time, SIZE};
}

static inline int digits_at(struct adr_str text, size_t at, size_t count)
{
    int number = 0;

    for (size_t i = at; i < at + count; i++)
        number = number * 10 + text.data[i] - '0';
    return number;
}

/* In a PATTERN, 0 stands for a digit and a star for anything. */
static inline bool has_pattern(struct adr_str text, struct adr_str pattern)
{
    bool fits = text.size == pattern.size;

    if (fits)
#pragma GCC unroll 32
        for (size_t i = 0; i < pattern.size; i++)
            fits &= pattern.data[i] == '0'   ? adr_is_digit(text.data[i])
                    : pattern.data[i] == '*' ? true
                                             : text.data[i] == pattern.data[i];
    return fits;
}

/* Nearly every time of a large dump is in ISO's form or Twitter's, and in UTC. */
static bool take_usual_pieces(struct adr_str text, struct pieces *pieces)
{
    if (has_pattern(text, ADR_STR("0000-00-00T00:00:00Z")) ||
        has_pattern(text, ADR_STR("0000-00-00T00:00:00.000Z"))) {
        *pieces = (struct pieces){
            {{digits_at(text, 0, 4), 4}, {digits_at(text, 5, 2), 2}, {digits_at(text, 8, 2), 2}},
            .count = 3};
    } else if (has_pattern(text, ADR_STR("*** *** 00 00:00:00 +0000 0000")) &&
               !digits_at(text, 21, 4)) {
        *pieces = (struct pieces){{{digits_at(text, 8, 2), 2}, {digits_at(text, 26, 4), 4}},
                                  2,
                                  .month = place_among(adr_str_slice(text, 4, 7), MONTHS, 12)};
    } else {
        return false;
    }
    pieces->has_clock = pieces->has_zone = true;
    pieces->hour = digits_at(text, 11, 2);
    pieces->minute = digits_at(text, 14, 2);
    pieces->second = digits_at(text, 17, 2);
    if (pieces->hour < 24 && pieces->count + (pieces->month > 0) == 3)
        return true;
    *pieces = (struct pieces){0};
    return false;
}

enum adr_dating adr_read_time(struct adr_str text, const struct adr_calendar *calendar,
                              struct adr_str *time, struct adr_arena *arena)
{
    struct pieces pieces = {0};
    enum adr_dating dating = ADR_DATED;
    struct tm date;

    text = adr_str_trim(text);
    if (take_usual_pieces(text, &pieces))
        dating = settle_date(&pieces, calendar, &date);
    else if (!read_count(text, &pieces, &date))
        dating = text.size <= LONGEST && take_pieces(text, &pieces)
                     ? settle_date(&pieces, calendar, &date)
                     : ADR_NOT_A_DATE;
    if (dating != ADR_DATED)
        return dating;
    /* Spreadsheets and pandas write a plain date as midnight. No zone may move it to another day.
     */
    if (!date.tm_hour && !date.tm_min && !date.tm_sec && !(pieces.has_zone && pieces.has_clock)) {
        *time = written(&date, arena);
        return ADR_DAY_ONLY;
    }
    int offset = pieces.has_zone ? pieces.offset : calendar->offset;

    if (!pieces.has_zone && calendar->zone == ADR_ZONE_NAMED) {
        date.tm_isdst = -1;
        gmtime_r(&(time_t){mktime(&date)}, &date);
    } else if (offset) { /* timegm takes a lock, and nearly every time is in UTC already. */
        date.tm_min -= offset;
        timegm(&date);
    }
    *time = written(&date, arena);
    return pieces.has_zone || calendar->zone ? ADR_DATED : ADR_NO_ZONE;
}

bool adr_calendar_set_zone(struct adr_calendar *calendar, const char *zone)
{
    struct adr_str text = adr_str_of(zone);
    struct pieces pieces = {0};
    char path[256];

    if (!*zone)
        return true;
    if (adr_str_among(text, "utc gmt z") || (take_offset(&text, &pieces) && !text.size)) {
        calendar->zone = ADR_ZONE_FIXED;
        calendar->offset = pieces.offset;
        return true;
    }
    /* The C library takes a name that it does not know for UTC. */
    snprintf(path, sizeof path, "/usr/share/zoneinfo/%s", zone);
    calendar->zone = ADR_ZONE_NAMED;
    return strchr(zone, '/') && access(path, R_OK) == 0 && setenv("TZ", zone, true) == 0;
}
