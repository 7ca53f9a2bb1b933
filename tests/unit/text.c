#include "unit.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "text/utf8.h"
#include "text/words.h"

/* The tokens or the folded words, with spaces between. */
static struct adr_str spaced(const char *text, bool folded, struct adr_arena *arena)
{
    struct adr_tokens tokens = adr_tokenise(adr_str_of(text), arena);
    struct adr_words words = adr_words_fold(adr_str_of(text), tokens, arena);
    struct adr_buffer out = {.arena = arena};

    for (size_t i = 0; i < tokens.count; i++) {
        adr_buffer_add(&out, i ? ADR_STR(" ") : ADR_STR(""));
        adr_buffer_add(&out, folded ? words.items[i].text
                                    : adr_str_slice(adr_str_of(text), tokens.items[i].byte_start,
                                                    tokens.items[i].byte_end));
    }
    return adr_buffer_str(&out);
}

#define assert_tokens(text, expected) assert_text(spaced(text, false, *state), expected)
#define assert_words(text, expected) assert_text(spaced(text, true, *state), expected)

static void keeps_twitter_things_whole(void **state)
{
    assert_tokens("RT @a_b: can't (see https://t.co/x?a=1), #so_ill :-) <3 -_-",
                  "RT @a_b : can't ( see https://t.co/x?a=1 ) , #so_ill :-) <3 -_-");
    assert_tokens("Dr. Who, 10:45 a.m., w/o $4,900.50 or 20%?!",
                  "Dr. Who , 10:45 a.m. , w/o $4,900.50 or 20% ?!");
    assert_tokens("see drugs.com/x or me@example.org.", "see drugs.com/x or me@example.org .");
}

static void splits_what_hides_a_word(void **state)
{
    assert_tokens("rash🤢from👩‍⚕️👍🏽🇬🇧🇺🇸",
                  "rash 🤢 from 👩‍⚕️ 👍🏽 🇬🇧 🇺🇸");
    assert_tokens("rash/itch lithium-induced ill.me ill...so",
                  "rash / itch lithium - induced ill . me ill ... so");
    assert_tokens("zoloft50mg mtx2.5mg 10mgcodeine b12 2day",
                  "zoloft 50mg mtx 2.5mg 10mg codeine b12 2day");
    assert_tokens("rash:Day2 ill:Paxil itch:/sore ok:D",
                  "rash : Day2 ill : Paxil itch : / sore ok :D");
    assert_tokens("吃了prozac以后", "吃了 prozac 以后");
}

static void counts_offsets_in_code_points(void **state)
{
    struct adr_tokens tokens = adr_tokenise(ADR_STR("é😵\xc2\xa0ok"), *state);

    assert_int_equal(tokens.count, 3);
    assert_int_equal(tokens.items[2].start, 3);
    assert_int_equal(tokens.items[2].end, 5);
    assert_int_equal(tokens.items[2].byte_start, 8);
}

static void folds_spelling_that_does_not_matter(void **state)
{
    assert_words("CAN’T I'll #Naïve 𝐙𝐨𝐥𝐨𝐟𝐭 Sooooo 1000 @Someone www.a.example",
                 "cant i'll naive zoloft soo 1000 @user <link>");
    assert_words("pro\xc2\xadzac", "prozac");
}

static void tokens_cover_random_text_in_order(void **state)
{
    static const char *const PIECES[] = {"a",  "D", "1",       "mg",  " ", ".", ":", "/", "@",
                                         "#",  "'", "-",       "_",   "<", "3", "(", "é", "😵",
                                         "字", "’", "http://", "com", "$", "w", "%"};
    uint64_t seed = 1;

    for (int round = 0; round < 20000; round++) {
        struct adr_buffer text = {.arena = *state};
        size_t end = 0;

        for (uint64_t pieces = adr_random(&seed) % 12; pieces; pieces--)
            adr_buffer_add(&text, adr_str_of(PIECES[adr_random(&seed) % ADR_COUNT(PIECES)]));
        struct adr_str whole = adr_buffer_str(&text);
        struct adr_tokens tokens = adr_tokenise(whole, *state);
        for (size_t i = 0; i < tokens.count; i++) {
            struct adr_token token = tokens.items[i];

            assert_true(end <= token.byte_start && token.byte_start < token.byte_end);
            assert_int_equal(adr_str_trim(adr_str_slice(whole, end, token.byte_start)).size, 0);
            assert_int_equal(token.end, adr_utf8_length(adr_str_slice(whole, 0, token.byte_end)));
            assert_true(adr_utf8_valid(adr_str_slice(whole, token.byte_start, token.byte_end)));
            end = token.byte_end;
        }
        assert_int_equal(adr_str_trim(adr_str_from(whole, end)).size, 0);
        assert_int_equal(adr_words_fold(whole, tokens, *state).count, tokens.count);
        adr_arena_reset(*state);
    }
}

static void knows_bad_utf8(void **state)
{
    (void)state;
    assert_true(adr_utf8_valid(ADR_STR("plain ASCII, then é and 😵")));
    assert_false(adr_utf8_valid(ADR_STR("0123456789 caf\xe9 au lait")));
    assert_false(adr_utf8_valid(ADR_STR("\xc0\xaf")));
    assert_false(adr_utf8_valid(ADR_STR("\xed\xa0\xbd")));
    assert_false(adr_utf8_valid(ADR_STR("\xf0\x9f\x98")));
}

static void plain_words_give_the_tokens_of_the_rules(void **state)
{
    static const char *const PIECES[] = {
        " ", " ",  " ",   " ",   "\n",   ".",   ".",          ",", "!", "'",       "a",
        "D", "Dr", "www", "com", "rash", "ill", "sertraline", "5", ":", "\xc3\xa9"};
    uint64_t seed = 1;

    for (size_t round = 0; round < 3000; round++) {
        struct adr_buffer text = {.arena = *state};

        for (size_t i = 0; i < round % 90; i++)
            adr_buffer_add(&text, adr_str_of(PIECES[adr_random(&seed) % ADR_COUNT(PIECES)]));
        struct adr_tokens tokens = adr_tokenise(adr_buffer_str(&text), *state),
                          expected = adr_tokenise_by_rules(adr_buffer_str(&text), *state);

        assert_int_equal(tokens.count, expected.count);
        assert_memory_equal(tokens.items, expected.items, tokens.count * sizeof *tokens.items);
    }
}

static void edit_distance_counts_a_swap_once(void **state)
{
    (void)state;
    assert_int_equal(adr_str_distance(ADR_STR("kitten"), ADR_STR("sitting")), 3);
    assert_int_equal(adr_str_distance(ADR_STR("ambien"), ADR_STR("ambein")), 1);
    assert_int_equal(adr_str_distance(ADR_STR(""), ADR_STR("abc")), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(keeps_twitter_things_whole),        TEST(splits_what_hides_a_word),
        TEST(counts_offsets_in_code_points),     TEST(folds_spelling_that_does_not_matter),
        TEST(tokens_cover_random_text_in_order), TEST(knows_bad_utf8),
        TEST(edit_distance_counts_a_swap_once),  TEST(plain_words_give_the_tokens_of_the_rules),
    };

    return cmocka_run_group_tests_name("text", tests, NULL, NULL);
}
