#include "unit.h"

#include "base/hash.h"
#include "json/leap.h"
#include "json/reader.h"
#include "json/writer.h"

static const char *fault_of(struct adr_str text)
{
    struct adr_json_walk walk = adr_json_walk(text);

    while (adr_json_next(&walk))
        continue;
    return walk.fault;
}

static const char DOCUMENT[] =
    " {\"a\":[1,-0.5e+3,true,false,null,{},[],[[{}]]],\"t\":[[0,8],[9,13]],\r\n"
    "\"b\" : {\"c\":\"a long string with \\\" \\u00e9 \\\\\"}} ";

static void accepts_valid_json(void **state)
{
    (void)state;
    assert_null(fault_of(ADR_STR("{}")));
    assert_null(fault_of(ADR_STR("[ ]")));
    assert_null(fault_of(adr_str_of(DOCUMENT)));
}

static void refuses_invalid_json(void **state)
{
    static const char *const BAD[] = {"",
                                      "1",
                                      "{,}",
                                      "[1,]",
                                      "[[1,]]",
                                      "[[,1]]",
                                      "[[1 2]]",
                                      "[[[1,02]]]",
                                      "[[[1,2],]]",
                                      "[[[1,2][3,4]]]",
                                      "[[[1,2}]]",
                                      "[01]",
                                      "[1.]",
                                      "[-]",
                                      "[1e]",
                                      "[+1]",
                                      "[tru]",
                                      "[NaN]",
                                      "{\"a\"}",
                                      "{a:1}",
                                      "[{\"a\":1,}]",
                                      "[{\"a\"}]",
                                      "[{1:2}]",
                                      "[[}]",
                                      "[{]]",
                                      "{}{}",
                                      "[\"\\x\"]",
                                      "[\"\\u12g4\"]",
                                      "[\"\t\"]",
                                      "{\"a\":}",
                                      "[\"0123456789abcdef\x01 0123456789abcdef\"]"};

    (void)state;
    for (size_t i = 0; i < ADR_COUNT(BAD); i++)
        if (!fault_of(adr_str_of(BAD[i])))
            fail_msg("accepted %s", BAD[i]);
}

/* Each cut is copied to memory of its exact size, so a sanitizer sees any read past it. */
static void refuses_every_cut_of_a_document(void **state)
{
    for (size_t size = 0; size < strlen(DOCUMENT) - 1; size++)
        assert_non_null(fault_of(
            (struct adr_str){memcpy(adr_arena_alloc(*state, size, 1), DOCUMENT, size), size}));
}

static void limits_nesting(void **state)
{
    for (size_t depth = ADR_JSON_MAX_DEPTH; depth <= ADR_JSON_MAX_DEPTH + 1; depth++) {
        char *text = adr_arena_alloc(*state, 2, depth);

        memset(text, '[', depth);
        memset(text + depth, ']', depth);
        assert_int_equal(fault_of((struct adr_str){text, 2 * depth}) != NULL,
                         depth > ADR_JSON_MAX_DEPTH);
    }
}

static void picks_keys_at_the_top_level_only(void **state)
{
    struct adr_str object = ADR_STR("{\"user\":{\"id\":1},\"i\\u0064\":2,\"lang\":null}");

    assert_text(adr_json_get(object, "id"), "2");
    assert_null(adr_json_get(object, "lang").data);
}

static void decodes_escapes_and_mends_surrogates(void **state)
{
    assert_text(adr_json_string(ADR_STR("\"\\/\\n\\u003C\\ud83d\\ude35\""), *state), "/\n<😵");
    assert_text(adr_json_string(ADR_STR("\"\\ud83d\\u2026 \\ude35 \\u0000\""), *state), "�… � �");
    assert_text(adr_json_string(ADR_STR("\"\xed\xa0\xbd\xed\xb8\xb5 한\""), *state), "😵 한");
}

static void writes_commas_escapes_and_scores(void **state)
{
    struct adr_buffer out = {.arena = *state};

    adr_json_open(&out, '[');
    adr_json_put_string(&out, ADR_STR("\"\\\n\x1b\xe2\x80\xa8\xc2\x85é"));
    adr_json_put_count(&out, UINT64_MAX);
    adr_json_put_score(&out, 0.98766);
    adr_json_put_score(&out, 10);
    adr_json_put_score(&out, NAN);
    assert_text(adr_buffer_str(&out),
                "[\"\\\"\\\\\\n\\u001b\\u2028\\u0085é\",18446744073709551615,0.9877,10,null");
}

/* Within a list the object goes through the plain reader, which is the reference. */
static void leaping_accepts_only_what_the_plain_reader_does(void **state)
{
    static const char SOUND[] = "{\"a\": {\"b\":[1,20,{},[],\"\\\\\",{\"c\":null}], \"long key, "
                                "with : and }\":true},\"d\":\"x\\\"\\u00e9\\/\","
                                "\"e\":[false,[0,\"f\"]],\"g\":{\"h\":1234567890123,\"i\":false}}";
    static const char BYTES[] = "{}[]:,\"\\ \n0019.-eultx";
    uint64_t random = 1;
    size_t leaps = 0;

    for (size_t trial = 0; trial < 200000; trial++) {
        /* The spaces move everything across the edges of the blocks. */
        char *list = adr_arena_printf(*state, "[[{%*s%s]]", (int)(trial % 67), "", SOUND + 1),
             *object = list + 2;
        size_t size = strlen(object) - 2;

        for (size_t edits = trial % 3; edits; edits--)
            object[1 + adr_random(&random) % (size - 1)] =
                BYTES[adr_random(&random) % (sizeof BYTES - 1)];
        char *end = (char *)adr_json_leap(object, object + size, false);

        if (end) {
            assert_ptr_equal(adr_json_leap(object, object + size, true), end);
            struct adr_json_walk walk = adr_json_walk(
                (struct adr_str){list, (size_t)((char *)memcpy(end, "]]", 3) + 2 - list)});

            if (!adr_json_next(&walk) || walk.value.data + walk.value.size != end + 1)
                fail_msg("leapt over %s", list);
        }
        leaps += end != NULL;
        adr_arena_reset(*state);
    }
    if (!leaps)
        skip();
    assert_true(leaps > 200000 / 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(leaping_accepts_only_what_the_plain_reader_does),
        TEST(accepts_valid_json),
        TEST(refuses_invalid_json),
        TEST(refuses_every_cut_of_a_document),
        TEST(limits_nesting),
        TEST(picks_keys_at_the_top_level_only),
        TEST(decodes_escapes_and_mends_surrogates),
        TEST(writes_commas_escapes_and_scores),
    };

    return cmocka_run_group_tests_name("json", tests, NULL, NULL);
}
