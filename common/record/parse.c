/* parse.c - from a line of JSON to a post. post.h declares these. */
#include "base/hash.h"
#include "record/post.h"
#include "text/utf8.h"
#include "json/reader.h"
#include "json/writer.h"

#include <inttypes.h>

static void settle_id(struct adr_post *post)
{
    post->id = adr_id_of(post->fields[ADR_ID], post->arena);
    if (post->id.data && adr_json_is_string(post->fields[ADR_ID]))
        return;
    if (!post->id.data) {
        struct adr_str time = adr_json_string(post->fields[ADR_CREATED_AT], post->arena);
        uint64_t hash = adr_hash_mix(adr_hash_pair(adr_hash(time), adr_hash(post->text)));

        post->id = adr_str_of(adr_arena_printf(post->arena, "made-%016" PRIx64, hash));
    }
    adr_post_set_text(post, ADR_ID, post->id);
}

static void index_code_points(struct adr_post *post)
{
    post->length = adr_utf8_length(post->text);
    if (post->length == post->text.size)
        return;
    uint32_t *offsets = adr_arena_alloc(post->arena, post->length + 1, sizeof *offsets);
    size_t count = 0;
    for (uint32_t i = 0; i < post->text.size; i++)
        if (!adr_utf8_continues(post->text.data[i]))
            offsets[count++] = i;
    offsets[count] = (uint32_t)post->text.size;
    post->offsets = offsets;
}

/* Moves *AT past blanks and one PUNCTUATION, then reads the offset that follows. A walk has
 * checked the syntax, so a bracket ends the list before the text ends. */
static inline bool take_offset(const char **at, char punctuation, size_t *offset)
{
    const char *next = *at;

    while (adr_is_blank(*next))
        next++;
    if (*next++ != punctuation)
        return false;
    while (adr_is_blank(*next))
        next++;
    const char *first = next;
    for (*offset = 0; adr_is_digit(*next) && *offset <= ADR_MAX_TEXT; next++)
        *offset = *offset * 10 + (size_t)(*next - '0');
    *at = next + (next[0] == '.' && next[1] == '0' ? 2 : 0);
    return next > first;
}

/* By hand, because tokens are most of a record. */
static bool parse_tokens(struct adr_post *post)
{
    struct adr_str list = post->fields[ADR_TOKENS];
    const char *at = list.data + 1;
    size_t start, end = 0;

    if (!adr_json_is_array(list))
        return false;
    for (; at < list.data + list.size - 1; at++) {
        size_t previous_end = end;

        if (*at == ',' || adr_is_blank(*at))
            continue;
        if (!take_offset(&at, '[', &start) || !take_offset(&at, ',', &end))
            return false;
        while (adr_is_blank(*at))
            at++;
        if (*at != ']' || start < previous_end || start >= end || end > post->length)
            return false;
        ADR_APPEND(post->arena, post->tokens.items, post->tokens.count,
                   (struct adr_token){(uint32_t)start, (uint32_t)end, adr_post_byte_at(post, start),
                                      adr_post_byte_at(post, end)});
    }
    return true;
}

#define FIVE(first, a, b, c, d, e) first a first b first c first d first e
#define TEN(first) FIVE(first, "0", "1", "2", "3", "4") FIVE(first, "5", "6", "7", "8", "9")
#define FIFTY(first, a, b, c, d, e) TEN(first a) TEN(first b) TEN(first c) TEN(first d) TEN(first e)
#define HUNDRED(first) FIFTY(first, "0", "1", "2", "3", "4") FIFTY(first, "5", "6", "7", "8", "9")

/* Writing offsets is a third of twtok's work. It may write up to three bytes past the end. */
static inline char *put_offset(char *at, uint32_t offset)
{
    static const char THREE_DIGITS[] = HUNDRED("0") HUNDRED("1") HUNDRED("2") HUNDRED("3")
        HUNDRED("4") HUNDRED("5") HUNDRED("6") HUNDRED("7") HUNDRED("8") HUNDRED("9");
    size_t size = 3;

    if (offset < 1000) {
        size -= (size_t)(offset < 100) + (offset < 10);
    } else {
        at = adr_put_digits(at, offset / 1000);
        offset %= 1000;
    }
    memcpy(at, THREE_DIGITS + 3 * (size_t)offset + 3 - size, 4);
    return at + size;
}

static void make_tokens(struct adr_post *post)
{
    enum { LONGEST = sizeof "[1048576,1048576]," };

    struct adr_tokens tokens = post->tokens = adr_tokenise(post->text, post->arena);
    char *json = adr_arena_alloc(post->arena, tokens.count + 1, LONGEST),
         *at = mempcpy(json, "[[", 2);

    for (size_t i = 0; i < tokens.count; i++) {
        struct adr_token token = tokens.items[i];

        at = put_offset(at, token.start);
        *at++ = ',';
        at = put_offset(at, token.end);
        memcpy(at, "],[", 4);
        at += 3;
    }
    at -= tokens.count ? 2 : 1;
    *at++ = ']';
    post->fields[ADR_TOKENS] = (struct adr_str){json, (size_t)(at - json)};
}

const char *adr_post_complete(struct adr_post *post)
{
    const char *fault;

    if (post->text.size > ADR_MAX_TEXT)
        return "a text longer than 1 MiB";
    if (post->fields[ADR_REJECTED].data && !adr_json_is_array(post->fields[ADR_REJECTED]))
        return "\"rejected\" is not a list";
    settle_id(post);
    if (adr_post_is_deletion(post))
        return NULL;
    index_code_points(post);
    if (!post->fields[ADR_TOKENS].data)
        make_tokens(post);
    else if (!parse_tokens(post))
        return "\"tokens\" is not a list of [start, end] in order within the text";
    post->found.has_relations = post->fields[ADR_RELATIONS].data != NULL;
    if ((fault = adr_drugs_parse(post->fields[ADR_DRUGS], post, &post->found)) ||
        (fault = adr_events_parse(post->fields[ADR_EVENTS], post, &post->found)))
        return fault;
    return adr_relations_parse(post->fields[ADR_RELATIONS], post, &post->found,
                               &post->found.relations);
}

const char *adr_post_parse(struct adr_post *post, struct adr_str line, struct adr_arena *arena)
{
    struct adr_json_walk member = adr_json_walk(line);

    *post = (struct adr_post){.arena = arena, .other_members = {.arena = arena}};
    if (member.closer != '}')
        return "not a JSON record; twtok makes records from dumps and text";
    while (adr_json_next(&member)) {
        size_t field = adr_json_which(member.key, adr_field_names, ADR_FIELD_COUNT);

        if (field == ADR_FIELD_COUNT)
            adr_json_put_member(&post->other_members, member.key, member.value);
        else if (member.value.data[0] != 'n')
            post->fields[field] = member.value;
    }
    if (member.fault)
        return member.fault;
    if (!adr_utf8_valid(line))
        return "not valid UTF-8";
    post->text = adr_json_string(post->fields[ADR_TEXT], arena);
    if (!post->text.data)
        return "no \"text\" in this record; twtok makes records from dumps";
    return adr_post_complete(post);
}
