#include "trunk/base.h"

#include "base/files.h"
#include "base/hash.h"
#include "stream/text_file.h"

#include "json/reader.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_SIZE = 1 << 15, SHORTEST_WINDOW = 8 };

struct loader {
    struct adr_base *base;
    struct adr_arena *arena;
    struct adr_error *err;
    bool failed;
};

const char *adr_cache_folder(struct adr_arena *arena)
{
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    const struct passwd *user = home ? NULL : getpwuid(getuid());

    return cache && *cache ? adr_arena_printf(arena, "%s/adrpipe", cache)
                           : adr_arena_printf(arena, "%s/.cache/adrpipe",
                                              home   ? home
                                              : user ? user->pw_dir
                                                     : "");
}

static const void *mapped_tensor(struct loader *loader, const char *stem, const char *name,
                                 size_t *rows, size_t columns)
{
    const void *data =
        loader->failed ? NULL
                       : adr_safetensors_get(&loader->base->file,
                                             adr_arena_printf(loader->arena, "%s.%s", stem, name),
                                             rows, columns, loader->arena, loader->err);

    loader->failed = !data;
    if (data)
        loader->base->identity =
            adr_hash_more(loader->base->identity,
                          (struct adr_str){data, ADR_MIN(*rows * columns, 16) * sizeof(float)});
    return data;
}

/* An aligned copy, for the small ones. */
static const float *tensor(struct loader *loader, const char *stem, const char *name, size_t *rows,
                           size_t columns)
{
    const void *data = mapped_tensor(loader, stem, name, rows, columns);
    size_t size = *rows * columns * sizeof(float);

    return data ? memcpy(adr_arena_alloc(loader->arena, size, 1), data, size) : NULL;
}

/* The first BERT files have other names for these. */
static struct adr_norm norm_of(struct loader *loader, const char *stem)
{
    struct adr_str header = loader->base->file.header;
    bool is_old = memmem(header.data, header.size, "LayerNorm.gamma", strlen("LayerNorm.gamma"));
    const float *gain = tensor(loader, stem, is_old ? "LayerNorm.gamma" : "LayerNorm.weight",
                               &(size_t){1}, loader->base->width);

    return (struct adr_norm){gain,
                             tensor(loader, stem, is_old ? "LayerNorm.beta" : "LayerNorm.bias",
                                    &(size_t){1}, loader->base->width)};
}

static void load_block(struct loader *loader, size_t number)
{
    static const char *const NAMES[ADR_PRODUCTS][3] = {
        {"attention.self.query", "attention.self.key", "attention.self.value"},
        {"attention.output.dense"},
        {"intermediate.dense"},
        {"output.dense"}};
    const struct adr_base *base = loader->base;
    struct adr_base_block *block = &base->blocks[number];
    const char *layer = adr_arena_printf(loader->arena, "encoder.layer.%zu", number);

    for (enum adr_product product = 0; product < ADR_PRODUCTS; product++) {
        for (size_t part = 0; part < 3 && NAMES[product][part]; part++) {
            const char *stem =
                adr_arena_printf(loader->arena, "%s.%s", layer, NAMES[product][part]);
            size_t outputs = product == ADR_EXPAND ? base->inner : base->width;

            block->weights[product][part] =
                mapped_tensor(loader, stem, "weight", &outputs, adr_product_inputs(base, product));
            block->biases[product][part] = tensor(loader, stem, "bias", &outputs, 1);
        }
    }
    block->norms[0] =
        norm_of(loader, adr_arena_printf(loader->arena, "%s.attention.output", layer));
    block->norms[1] = norm_of(loader, adr_arena_printf(loader->arena, "%s.output", layer));
}

static int load_weights(struct adr_base *base, size_t first_position, struct adr_arena *arena,
                        struct adr_error *err)
{
    struct loader loader = {base, arena, err, false};
    const struct adr_splitter *splitter = &base->splitter;
    size_t words = 0, positions = 0;

    base->words =
        mapped_tensor(&loader, "embeddings", "word_embeddings.weight", &words, base->width);
    base->positions =
        tensor(&loader, "embeddings", "position_embeddings.weight", &positions, base->width);
    base->segment =
        tensor(&loader, "embeddings", "token_type_embeddings.weight", &(size_t){0}, base->width);
    base->norm = norm_of(&loader, "embeddings");
    base->blocks = ADR_NEW(arena, struct adr_base_block, base->depth);
    for (size_t i = 0; i < base->depth && !loader.failed; i++)
        load_block(&loader, i);
    if (loader.failed)
        return -1;
    if (splitter->size > words || splitter->opener >= words || splitter->closer >= words ||
        splitter->unknown >= words || positions < first_position + SHORTEST_WINDOW)
        return ADR_FAIL(err, "%s: the vocabulary and the weights do not belong together",
                        base->folder);
    base->positions += first_position * base->width;
    base->max_length = positions - first_position;
    return 0;
}

static bool take_size(struct adr_str config, const char *key, size_t *size)
{
    return adr_json_index(adr_json_get(config, key), size) && *size && *size <= MAX_SIZE;
}

const struct adr_base *adr_base_load(const char *folder, struct adr_arena *arena,
                                     struct adr_error *err)
{
    struct adr_base *base = ADR_NEW(arena, struct adr_base, 1);
    struct adr_str json;
    size_t padding = 1;
    double epsilon = 1e-12;

    base->folder = folder;
    if (adr_input_slurp(adr_arena_printf(arena, "%s/config.json", base->folder), NULL, arena, &json,
                        err) < 0)
        return NULL;
    bool is_roberta = adr_str_is(adr_json_get(json, "model_type"), "\"roberta\"");

    if ((!is_roberta && !adr_str_is(adr_json_get(json, "model_type"), "\"bert\"")) ||
        !adr_str_is(adr_json_get(json, "hidden_act"), "\"gelu\"") ||
        !take_size(json, "hidden_size", &base->width) ||
        !take_size(json, "intermediate_size", &base->inner) ||
        !take_size(json, "num_attention_heads", &base->heads) ||
        !take_size(json, "num_hidden_layers", &base->depth) || base->width % base->heads) {
        adr_error_set(err, ADR_FAILURE, "%s/config.json: not a BERT or RoBERTa model with GELU",
                      base->folder);
        return NULL;
    }
    struct adr_str positions = adr_json_get(json, "position_embedding_type");

    /* Either would load, and give wrong states. */
    if (adr_str_is(adr_json_get(json, "is_decoder"), "true") ||
        (positions.data && !adr_str_is(positions, "\"absolute\""))) {
        adr_error_set(
            err, ADR_FAILURE,
            "%s/config.json: is_decoder must be false, and position_embedding_type absolute",
            base->folder);
        return NULL;
    }
    adr_json_number(adr_json_get(json, "layer_norm_eps"), &epsilon);
    base->epsilon = (float)epsilon;
    adr_json_index(adr_json_get(json, "pad_token_id"), &padding);
    /* RoBERTa counts positions from after its padding token. */
    if ((is_roberta ? adr_bpe_load : adr_wordpiece_load)(&base->splitter, base->folder, arena,
                                                         err) < 0 ||
        adr_safetensors_open(&base->file, adr_arena_printf(arena, "%s/model.safetensors", folder),
                             err) < 0 ||
        load_weights(base, is_roberta ? padding + 1 : 0, arena, err) < 0)
        return NULL;
    return base;
}

const struct adr_base *adr_base_open(const struct adr_config *config, const char *name,
                                     struct adr_arena *arena, struct adr_error *err)
{
    struct adr_list homes = adr_config_list(config, "encoder.folder");
    const char *home = homes.count ? homes.items[0] : adr_cache_folder(arena);

    if (adr_is_one_of(name[0], "/."))
        return adr_base_load(name, arena, err);
    const struct adr_base *base =
        adr_base_load(adr_arena_printf(arena, "%s/%s", home, name), arena, err);

    if (!base) {
        const char *cause = adr_arena_printf(arena, "%s", err->message);

        adr_error_set(err, ADR_FAILURE, "%s; to download the base models, run: adrfetch%s%s", cause,
                      homes.count ? " --dir " : "", homes.count ? home : "");
    }
    return base;
}
