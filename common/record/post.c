#include "record/post.h"

#include "json/reader.h"
#include "json/writer.h"

enum { LONGEST_KEY = 32 };

#define FIELD_KEY(constant, key) "\"" key "\":",
#define FIELD_NAME(constant, key) ADR_KEY(key),
const struct adr_str adr_field_names[ADR_FIELD_COUNT] = {ADR_FIELDS(FIELD_NAME)};

struct adr_str adr_id_of(struct adr_str value, struct adr_arena *arena)
{
    if (adr_json_is_string(value))
        return value.size > 2 ? adr_json_string(value, arena) : (struct adr_str){0};
    for (size_t i = 0; i < value.size; i++)
        if (!adr_is_digit(value.data[i]))
            return (struct adr_str){0};
    return value;
}

void adr_post_set_text(struct adr_post *post, enum adr_field field, struct adr_str text)
{
    struct adr_buffer json = {.arena = post->arena};

    if (text.data)
        adr_json_put_string(&json, text);
    post->fields[field] = (struct adr_str){json.data, json.size};
}

void adr_post_set_score(struct adr_post *post, enum adr_field field, double score)
{
    struct adr_buffer json = {.arena = post->arena};

    adr_json_put_score(&json, score);
    post->fields[field] = adr_buffer_str(&json);
}

void adr_post_write(const struct adr_post *post, struct adr_buffer *out)
{
    adr_json_open(out, '{');
#pragma GCC unroll 32
    for (enum adr_field field = 0; field < ADR_FIELD_COUNT; field++) {
        if (field == ADR_GOLD && post->other_members.size)
            adr_json_put_raw(out, adr_buffer_str(&post->other_members));
        if (post->fields[field].data) {
            static const char KEYS[][LONGEST_KEY] = {ADR_FIELDS(FIELD_KEY)};
            struct adr_str value = post->fields[field];
            char *at = adr_buffer_room(out, 1 + LONGEST_KEY + value.size);

            *at = ',';
            at += at[-1] != '{';
            memcpy(at, KEYS[field], LONGEST_KEY);
            at =
                mempcpy(at + adr_field_names[field].size + strlen("\"\":"), value.data, value.size);
            out->size = (size_t)(at - out->data);
        }
    }
    adr_buffer_add(out, ADR_STR("}\n"));
}

static struct adr_str other_members(const struct adr_post *post)
{
    return adr_str_of(
        adr_arena_printf(post->arena, "{%.*s}", ADR_STR_ARG(adr_buffer_str(&post->other_members))));
}

struct adr_str adr_post_member(const struct adr_post *post, const char *name)
{
    return post->other_members.size ? adr_json_get(other_members(post), name) : (struct adr_str){0};
}

void adr_post_set_member(struct adr_post *post, const char *name, struct adr_str json)
{
    struct adr_json_walk member = adr_json_walk(other_members(post));

    post->other_members = (struct adr_buffer){.arena = post->arena};
    while (adr_json_next(&member))
        if (adr_json_which(member.key, (struct adr_str[]){adr_str_of(name)}, 1) != 0)
            adr_json_put_member(&post->other_members, member.key, member.value);
    if (!json.data)
        return;
    adr_json_put_key(&post->other_members, name);
    adr_buffer_add(&post->other_members, json);
}

struct adr_words adr_post_words(struct adr_post *post)
{
    if (!post->words.items)
        post->words = adr_words_fold(post->text, post->tokens, post->arena);
    return post->words;
}

/* The first token that ends after POSITION. */
static uint32_t token_after(struct adr_tokens tokens, uint32_t position)
{
    size_t low = 0, high = tokens.count;

    while (low < high) {
        size_t middle = (low + high) / 2;

        if (tokens.items[middle].end > position)
            high = middle;
        else
            low = middle + 1;
    }
    return (uint32_t)low;
}

struct adr_span adr_post_span(const struct adr_post *post, uint32_t start, uint32_t end)
{
    uint32_t last = token_after(post->tokens, end - 1);

    return (struct adr_span){
        .placed = true,
        .start = start,
        .end = end,
        .first_word = token_after(post->tokens, start),
        .end_word = last + (last < post->tokens.count && post->tokens.items[last].start < end),
        .text =
            adr_str_slice(post->text, adr_post_byte_at(post, start), adr_post_byte_at(post, end))};
}

struct adr_span adr_post_span_of_words(const struct adr_post *post, size_t first, size_t end)
{
    return adr_post_span(post, post->tokens.items[first].start, post->tokens.items[end - 1].end);
}
