#include "text/log_lines.h"

enum { LONGEST_STAMP = 80, LONGEST_SENDER = 64, LONGEST_ZONE = 4, SHORTEST_ID = 7 };

/* WhatsApp marks the direction of writing, and puts a narrow space before "PM". */
#define INVISIBLE "\xe2\x80\x8e\x8f\xaf"

static bool has_between_digits(struct adr_str text, const char *signs)
{
    for (size_t i = 1; i + 1 < text.size; i++)
        if (adr_is_one_of(text.data[i], signs) && adr_is_digit(text.data[i - 1]) &&
            adr_is_digit(text.data[i + 1]))
            return true;
    return false;
}

/* The size of the digits and signs that TEXT starts with, and of short words among them such as
 * "PM", "Jan" and "EST". It ends before " - ". */
static size_t stamp_size(struct adr_str text)
{
    size_t at = 0;

    for (size_t letters = 0; at < ADR_MIN(text.size, LONGEST_STAMP); at++) {
        char c = text.data[at];

        letters = adr_is_letter(c) ? letters + 1 : 0;
        if (letters ? letters > LONGEST_ZONE
                    : !adr_is_digit(c) && !adr_is_one_of(c, " /.:,+-" INVISIBLE))
            break;
        if (adr_str_starts(adr_str_from(text, at), ADR_STR(" - ")))
            break;
    }
    return at;
}

/* Takes the name that REST starts with, if END follows it soon. */
static void take_sender(struct adr_log_line *line, struct adr_str rest, struct adr_str end)
{
    const char *found = memmem(rest.data, ADR_MIN(rest.size, LONGEST_SENDER), end.data, end.size);
    size_t size = found ? (size_t)(found - rest.data) : 0;

    if (!size || memchr(rest.data, '\n', size))
        return;
    line->sender = adr_str_slice(rest, 0, size);
    line->message = adr_str_from(rest, size + end.size);
}

struct adr_log_line adr_log_line_of(struct adr_str text)
{
    struct adr_log_line line = {0};

    while (text.size && adr_is_one_of(text.data[0], INVISIBLE))
        text = adr_str_from(text, 1);
    bool is_bracketed = adr_str_starts(text, ADR_STR("["));

    if (!is_bracketed && (!text.size || !adr_is_digit(text.data[0])))
        return line;
    text = adr_str_from(text, is_bracketed);
    size_t size = stamp_size(text), digits = 0;
    struct adr_str rest = adr_str_from(text, size),
                   close = is_bracketed ? ADR_STR("] ") : ADR_STR(" - ");
    bool is_closed = adr_str_starts(rest, close);

    while (digits < size && adr_is_digit(text.data[digits]))
        digits++;
    if (digits >= SHORTEST_ID && digits < size && text.data[digits] == ' ')
        line.id = adr_str_slice(text, 0, digits);
    line.time = adr_str_trim(adr_str_slice(text, line.id.size, size));
    rest = adr_str_from(rest, is_closed ? close.size : 0);
    if (!has_between_digits(line.time, ":"))
        return line;
    /* Without a date, "[08:00] Zoloft: nausea" is as likely to be a diary. */
    if (adr_str_starts(rest, ADR_STR("<")))
        take_sender(&line, adr_str_from(rest, 1), ADR_STR("> "));
    else if (is_closed && has_between_digits(line.time, "/.-"))
        take_sender(&line, rest, ADR_STR(": "));
    return line;
}
