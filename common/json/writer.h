/* writer.h - writing JSON into a buffer. Commas look after themselves. */
#ifndef ADR_JSON_WRITER_H
#define ADR_JSON_WRITER_H
#include "base/buffer.h"

#include <stdint.h>

/* Writes NUMBER at AT, and returns the end. */
static inline char *adr_put_digits(char *at, uint64_t number)
{
    char *end = at + 1;

    for (uint64_t rest = number; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > at; number /= 10)
        *--digit = (char)('0' + number % 10);
    return end;
}

/* Starts a member. NAME must need no escapes. */
void adr_json_put_key(struct adr_buffer *out, const char *name);

/* Each writes one value: after a key, in an array, or at the start of a line. */
void adr_json_put_raw(struct adr_buffer *out, struct adr_str json);
void adr_json_put_string(struct adr_buffer *out, struct adr_str text);
void adr_json_put_count(struct adr_buffer *out, uint64_t count);
void adr_json_put_score(struct adr_buffer *out, double score); /* To four decimals. */

/* Starts an object or array. The caller ends it with adr_buffer_byte. */
void adr_json_open(struct adr_buffer *out, char bracket);

/* A member as a walk gave it. */
void adr_json_put_member(struct adr_buffer *out, struct adr_str key, struct adr_str json);

/* Whole members. An absent TEXT writes nothing. */
void adr_json_put_text(struct adr_buffer *out, const char *name, struct adr_str text);
void adr_json_put_number(struct adr_buffer *out, const char *name, uint64_t count);

void adr_json_put_flag(struct adr_buffer *out, const char *name, bool flag);

#endif
