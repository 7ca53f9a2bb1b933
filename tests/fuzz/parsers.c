#include "fuzz.h"

#include "record/post.h"
#include "text/utf8.h"
#include "twtok/dates.h"
#include "twtok/escapes.h"
#include "twtok/html.h"

/* A record that is read must be written so that it reads again, and to the same bytes. */
void fuzz_json(struct adr_str input, struct adr_arena *arena)
{
    struct adr_buffer once = {.arena = arena}, twice = once;
    struct adr_post post;

    if (adr_post_parse(&post, input, arena))
        return;
    adr_post_words(&post);
    post.fields[ADR_EVENTS] = adr_events_json(&post.found, arena);
    adr_post_write(&post, &once);
    REQUIRE(!adr_post_parse(&post, adr_buffer_str(&once), arena));
    adr_post_write(&post, &twice);
    REQUIRE(adr_str_equal(adr_buffer_str(&once), adr_buffer_str(&twice)));
}

void fuzz_tokens(struct adr_str input, struct adr_arena *arena)
{
    size_t end = 0, position = 0;

    if (!adr_utf8_valid(input))
        return;
    struct adr_tokens tokens = adr_tokenise(input, arena);
    struct adr_words words = adr_words_fold(input, tokens, arena);

    struct adr_tokens by_rules = adr_tokenise_by_rules(input, arena);

    REQUIRE(tokens.count == by_rules.count &&
            !memcmp(tokens.items, by_rules.items, tokens.count * sizeof *tokens.items));
    for (size_t i = 0; i < tokens.count; i++) {
        struct adr_token token = tokens.items[i];

        REQUIRE(end <= token.byte_start && token.byte_start < token.byte_end &&
                token.byte_end <= input.size);
        struct adr_str text = adr_str_slice(input, token.byte_start, token.byte_end);

        position += adr_utf8_length(adr_str_slice(input, end, token.byte_start));
        REQUIRE(token.start == position && token.end == position + adr_utf8_length(text));
        REQUIRE(adr_utf8_valid(text) && adr_utf8_valid(words.items[i].text));
        position = token.end;
        end = token.byte_end;
    }
}

void fuzz_html(struct adr_str input, struct adr_arena *arena)
{
    struct adr_str text = adr_decode_html(input, arena);

    REQUIRE(text.size <= input.size && (adr_utf8_valid(text) || !adr_utf8_valid(input)));
    REQUIRE(adr_utf8_valid(adr_undo_escapes(input, ADR_ANY_MARKUP | ADR_BACKSLASHES, arena)) ||
            !adr_utf8_valid(input));
}

/* A time that is read must read as itself. */
void fuzz_dates(struct adr_str input, struct adr_arena *arena)
{
    const struct adr_calendar calendar = {input.size % 3, input.size % 2, 90};
    struct adr_str time, again;

    if (adr_read_time(input, &calendar, &time, arena) != ADR_DATED || time.data[0] != '2')
        return;
    REQUIRE(adr_read_time(time, &calendar, &again, arena) == ADR_DATED &&
            adr_str_equal(time, again));
}
