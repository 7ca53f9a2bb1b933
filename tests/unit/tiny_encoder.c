#include "tiny_encoder.h"

#include "base/buffer.h"
#include "base/files.h"
#include "base/hash.h"

#include <math.h>

static const char *const WORDS[] = {"medication", "gave", "me",   "no",  "for",
                                    "my",         "head", "took", "the", "and"};

struct writer {
    struct adr_arena *arena;
    struct adr_buffer vocabulary, merges, header, data;
    size_t size; /* Of the vocabulary. */
    uint64_t random;
};

#define PRINT(writer, buffer, ...)                                                                 \
    adr_buffer_add(&(writer)->buffer, adr_str_of(adr_arena_printf((writer)->arena, __VA_ARGS__)))

static void add_wordpieces(struct writer *writer)
{
    PRINT(writer, vocabulary, "[UNK]\n[CLS]\n[SEP]\n,\n##ache\n");
    for (int letter = 'a'; letter <= 'z'; letter++)
        PRINT(writer, vocabulary, "%c\n##%c\n", letter, letter);
    for (size_t i = 0; i < ADR_COUNT(WORDS); i++)
        PRINT(writer, vocabulary, "%s\n", WORDS[i]);
    writer->size = 5 + 2 * 26 + ADR_COUNT(WORDS);
}

/* U+0120 is how the vocabulary spells a space. Each word grows from it a letter at a time. */
static void add_byte_pairs(struct writer *writer)
{
    PRINT(writer, vocabulary, "{\"<s>\":0,\"<pad>\":1,\"</s>\":2,\"<unk>\":3,\"\\u0120\":4");
    PRINT(writer, merges, "#version: 0.2\n");
    writer->size = 5;
    for (int letter = 'a'; letter <= 'z'; letter++)
        PRINT(writer, vocabulary, ",\"%c\":%zu", letter, writer->size++);
    for (size_t i = 0; i < ADR_COUNT(WORDS); i++) {
        for (int size = 1; WORDS[i][size - 1]; size++) {
            const char *key = adr_arena_printf(writer->arena, "\"\\u0120%.*s\"", size, WORDS[i]);

            if (memmem(writer->vocabulary.data, writer->vocabulary.size, key, strlen(key)))
                continue;
            PRINT(writer, vocabulary, ",%s:%zu", key, writer->size++);
            PRINT(writer, merges, "\xc4\xa0%.*s %c\n", size - 1, WORDS[i], WORDS[i][size - 1]);
        }
    }
    PRINT(writer, vocabulary, "}");
}

static void add_tensor(struct writer *writer, const char *stem, const char *name, size_t rows,
                       size_t columns, double mean, double spread)
{
    PRINT(writer, header,
          ",\"model.%s.%s\":{\"dtype\":\"F32\",\"shape\":[%zu,%zu],\"data_offsets\":[%zu,%zu]}",
          stem, name, rows, columns, writer->data.size,
          writer->data.size + rows * columns * sizeof(float));
    for (size_t i = 0; i < rows * columns; i++) {
        float value = (float)(mean + spread * (2 * adr_random_unit(&writer->random) - 1));

        adr_buffer_add(&writer->data, (struct adr_str){(const char *)&value, sizeof value});
    }
}

static void add_norm(struct writer *writer, const char *stem)
{
    add_tensor(writer, stem, "LayerNorm.weight", 1, TINY_WIDTH, 1, 0.2);
    add_tensor(writer, stem, "LayerNorm.bias", 1, TINY_WIDTH, 0, 0.1);
}

static void add_weights(struct writer *writer)
{
    static const struct {
        const char *name;
        size_t outputs, inputs;
    } PRODUCTS[] = {{"attention.self.query", TINY_WIDTH, TINY_WIDTH},
                    {"attention.self.key", TINY_WIDTH, TINY_WIDTH},
                    {"attention.self.value", TINY_WIDTH, TINY_WIDTH},
                    {"attention.output.dense", TINY_WIDTH, TINY_WIDTH},
                    {"intermediate.dense", TINY_INNER, TINY_WIDTH},
                    {"output.dense", TINY_WIDTH, TINY_INNER}};

    PRINT(writer, header, "{\"__metadata__\":{}");
    add_tensor(writer, "embeddings", "word_embeddings.weight", writer->size, TINY_WIDTH, 0, 1);
    add_tensor(writer, "embeddings", "position_embeddings.weight", TINY_POSITIONS, TINY_WIDTH, 0,
               0.3);
    add_tensor(writer, "embeddings", "token_type_embeddings.weight", 1, TINY_WIDTH, 0, 0.1);
    add_norm(writer, "embeddings");
    for (int block = 0; block < TINY_DEPTH; block++) {
        for (size_t i = 0; i < ADR_COUNT(PRODUCTS); i++) {
            const char *stem =
                adr_arena_printf(writer->arena, "encoder.layer.%d.%s", block, PRODUCTS[i].name);

            add_tensor(writer, stem, "weight", PRODUCTS[i].outputs, PRODUCTS[i].inputs, 0,
                       1.5 / sqrt((double)PRODUCTS[i].inputs));
            add_tensor(writer, stem, "bias", 1, PRODUCTS[i].outputs, 0, 0.1);
        }
        add_norm(writer,
                 adr_arena_printf(writer->arena, "encoder.layer.%d.attention.output", block));
        add_norm(writer, adr_arena_printf(writer->arena, "encoder.layer.%d.output", block));
    }
    PRINT(writer, header, "}");
    if (writer->header.size % sizeof(float) == 0) /* Misaligned floats, as in roberta-large. */
        PRINT(writer, header, " ");
}

int tiny_encoder_write(const char *folder, const char *kind, struct adr_arena *arena,
                       struct adr_error *err)
{
    struct adr_buffer file = {.arena = arena};
    struct writer writer = {arena, file, file, file, file, .random = adr_hash(adr_str_of(kind))};
    bool is_bert = !strcmp(kind, "bert");

    (is_bert ? add_wordpieces : add_byte_pairs)(&writer);
    add_weights(&writer);
    adr_buffer_add(
        &file, (struct adr_str){(const char *)&(uint64_t){writer.header.size}, sizeof(uint64_t)});
    adr_buffer_add(&file, adr_buffer_str(&writer.header));
    adr_buffer_add(&file, adr_buffer_str(&writer.data));
    const char *const names[] = {"model.safetensors", is_bert ? "vocab.txt" : "vocab.json",
                                 "merges.txt", "config.json"};
    const struct adr_str contents[] = {
        adr_buffer_str(&file), adr_buffer_str(&writer.vocabulary), adr_buffer_str(&writer.merges),
        adr_str_of(adr_arena_printf(arena,
                                    "{\"model_type\":\"%s\",\"hidden_act\":\"gelu\",\"hidden_"
                                    "size\":%d,\"intermediate_size\":%d,\"num_attention_heads\":%d,"
                                    "\"num_hidden_layers\":%d,\"layer_norm_eps\":1e-5}",
                                    kind, TINY_WIDTH, TINY_INNER, TINY_HEADS, TINY_DEPTH))};
    int rc = adr_make_folder(folder, err);

    for (size_t i = 0; rc == 0 && i < ADR_COUNT(names); i++)
        rc = adr_replace_file(adr_arena_printf(arena, "%s/%s", folder, names[i]), contents[i], err);
    return rc;
}
