/* The forms in which a base model's folder may be saved. */
#include "unit.h"

#include "base/buffer.h"
#include "base/files.h"
#include "stream/text_file.h"
#include "tiny_encoder.h"
#include "trunk/base.h"

#include <unistd.h>

#define FOLDER "tiny-encoders/saved"

static void save(const char *path, struct adr_str bytes)
{
    struct adr_error err = {0};

    assert_int_equal(adr_make_folder(FOLDER, &err), 0);
    assert_int_equal(adr_replace_file(path, bytes, &err), 0);
}

static void save_with_tokenizer(const char *kind, const char *json, struct adr_arena *arena)
{
    assert_int_equal(tiny_encoder_write(FOLDER, kind, arena, &(struct adr_error){0}), 0);
    unlink(FOLDER "/vocab.txt");
    unlink(FOLDER "/vocab.json");
    unlink(FOLDER "/merges.txt");
    save(FOLDER "/tokenizer.json", adr_str_of(json));
}

/* The ids of TEXT, or else why the folder does not load. */
static const char *ids_of(const char *text, struct adr_arena *arena)
{
    struct adr_error err = {0};
    const struct adr_base *base = adr_base_load(FOLDER, arena, &err);
    struct adr_buffer ids = {.arena = arena};

    if (!base)
        return adr_arena_printf(arena, "%s", err.message);
    struct adr_subwords subwords = base->splitter.split(&base->splitter, adr_str_of(text), arena);

    for (size_t i = 0; i < subwords.count; i++)
        adr_buffer_printf(&ids, "%u ", subwords.items[i].id);
    return ids.data;
}

static const char *wordpiece_ids(const char *normaliser, struct adr_arena *arena)
{
    save_with_tokenizer(
        "bert",
        adr_arena_printf(arena,
                         "{\"normalizer\":{%s},\"pre_tokenizer\":{\"type\":\"BertPreTokenizer\"},"
                         "\"model\":{\"type\":\"WordPiece\",\"vocab\":{\"[UNK]\":0,\"[CLS]\":1,\"["
                         "SEP]\":2,\"itch\":7,\"##y\":4,\"Itch\":5}}}",
                         normaliser),
        arena);
    return ids_of("Itchy toes", arena);
}

static void wordpieces_come_from_tokenizer_json(void **state)
{
    assert_string_equal(
        wordpiece_ids("\"type\":\"BertNormalizer\",\"lowercase\":true,\"strip_accents\":null",
                      *state),
        "7 4 0 ");
    assert_string_equal(wordpiece_ids("\"type\":\"BertNormalizer\",\"lowercase\":false", *state),
                        "5 4 0 ");
    assert_non_null(
        strstr(wordpiece_ids("\"type\":\"BertNormalizer\",\"strip_accents\":false", *state),
               "strip_accents"));
    assert_non_null(strstr(wordpiece_ids("\"type\":\"NFKC\"", *state), "not the plain WordPiece"));
}

static const char *byte_pair_ids(const char *merges, struct adr_arena *arena)
{
    save_with_tokenizer("roberta",
                        adr_arena_printf(arena,
                                         "{\"normalizer\":null,\"pre_tokenizer\":{\"type\":"
                                         "\"ByteLevel\"},\"model\":{\"type\":\"BPE\","
                                         "\"vocab\":{\"<s>\":0,\"</"
                                         "s>\":2,\"<unk>\":3,\"\\u0120\":4,\"a\":5,\"b\":6,\"ab\":"
                                         "7,\"\\u0120a\":8},\"merges\":[%s]}}",
                                         merges),
                        arena);
    return ids_of("ab ab", arena);
}

static void byte_pairs_come_from_tokenizer_json(void **state)
{
    assert_string_equal(byte_pair_ids("[\"a\",\"b\"],[\"\\u0120\",\"a\"]", *state), "7 4 7 ");
    assert_string_equal(byte_pair_ids("\"\\u0120 a\",\"a b\"", *state), "7 8 6 ");
    assert_non_null(strstr(byte_pair_ids("[\"a\"]", *state), "not two subwords"));
    assert_non_null(strstr(byte_pair_ids("", *state), "no merges"));
    assert_non_null(strstr(byte_pair_ids("[", *state), "tokenizer.json: "));
}

static const char *ids_with_setting(const char *member, struct adr_arena *arena)
{
    struct adr_str json;

    assert_int_equal(tiny_encoder_write(FOLDER, "bert", arena, &(struct adr_error){0}), 0);
    assert_int_equal(
        adr_input_slurp(FOLDER "/config.json", NULL, arena, &json, &(struct adr_error){0}), 0);
    save(FOLDER "/config.json",
         adr_str_of(adr_arena_printf(arena, "{%s,%s", member, json.data + 1)));
    return ids_of(",", arena);
}

static void decoders_and_relative_positions_are_refused(void **state)
{
    assert_string_equal(
        ids_with_setting("\"is_decoder\":false,\"position_embedding_type\":\"absolute\"", *state),
        "3 ");
    assert_non_null(strstr(ids_with_setting("\"is_decoder\":true", *state), "is_decoder"));
    assert_non_null(strstr(ids_with_setting("\"position_embedding_type\":\"relative_key\"", *state),
                           "position_embedding_type"));
}

/* The file has one tensor, with COUNT numbers of two bytes. */
static const float *read_tensor(const char *type, const uint16_t *bits, size_t count,
                                struct adr_arena *arena)
{
    struct adr_str header = adr_str_of(adr_arena_printf(
        arena, "{\"w\":{\"dtype\":\"%s\",\"data_offsets\":[0,%zu]}}", type, 2 * count));
    struct adr_buffer bytes = {.arena = arena};
    struct adr_safetensors file;
    struct adr_error err = {0};

    adr_buffer_add(&bytes,
                   (struct adr_str){(const char *)&(uint64_t){header.size}, sizeof(uint64_t)});
    adr_buffer_add(&bytes, header);
    adr_buffer_add(&bytes, (struct adr_str){(const char *)bits, 2 * count});
    save(FOLDER "/one.safetensors", adr_buffer_str(&bytes));
    assert_int_equal(adr_safetensors_open(&file, FOLDER "/one.safetensors", &err), 0);
    return adr_safetensors_get(&file, "w", &(size_t){1}, count, arena, &err);
}

static void sixteen_bit_floats_are_widened_exactly(void **state)
{
    static const uint16_t BITS[] = {0x3c00, 0xc100, 0x7bff, 0x0001, 0x0400, 0x0000};
    static const float AS_FLOAT16[] = {1, -2.5F, 65504, 0x1p-24F, 0x1p-14F, 0},
                       AS_BFLOAT16[] = {0x1p-7F, -8, 0x1.fep120F, 0x1p-133F, 0x1p-119F, 0};

    assert_memory_equal(read_tensor("F16", BITS, ADR_COUNT(BITS), *state), AS_FLOAT16,
                        sizeof AS_FLOAT16);
    assert_memory_equal(read_tensor("BF16", BITS, ADR_COUNT(BITS), *state), AS_BFLOAT16,
                        sizeof AS_BFLOAT16);
    assert_null(read_tensor("I16", BITS, ADR_COUNT(BITS), *state));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(wordpieces_come_from_tokenizer_json),
        TEST(byte_pairs_come_from_tokenizer_json),
        TEST(decoders_and_relative_positions_are_refused),
        TEST(sixteen_bit_floats_are_widened_exactly),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
