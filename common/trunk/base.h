/* base.h - a pretrained BERT or RoBERTa, as a Hugging Face folder holds it. */
#ifndef ADR_TRUNK_BASE_H
#define ADR_TRUNK_BASE_H
#include "config/config.h"
#include "math/matrix.h"
#include "trunk/safetensors.h"
#include "trunk/subwords.h"

/* The products of a block. The first gives queries, keys and values side by side. */
enum adr_product { ADR_QKV, ADR_MIX, ADR_EXPAND, ADR_CONTRACT, ADR_PRODUCTS };

struct adr_norm {
    const float *gain, *bias;
};

struct adr_base { /* Read-only once loaded. */
    const char *folder;
    uint64_t identity; /* Differs between models of one shape. */
    size_t width, inner, heads, depth, max_length;
    float epsilon;
    struct adr_safetensors file;
    struct adr_splitter splitter;
    const void *words; /* This and `weights` stay in the file, and may be misaligned. */
    const float *positions, *segment;
    struct adr_norm norm;
    struct adr_base_block {
        /* Outputs x inputs, as PyTorch has them. Only ADR_QKV has more than one part. */
        const void *weights[ADR_PRODUCTS][3];
        const float *biases[ADR_PRODUCTS][3];
        struct adr_norm norms[2];
    } * blocks;
};

/* NULL on failure. */
const struct adr_base *adr_base_load(const char *folder, struct adr_arena *arena,
                                     struct adr_error *err);

/* The same by NAME: a folder, or a model's name within encoder.folder. */
const struct adr_base *adr_base_open(const struct adr_config *config, const char *name,
                                     struct adr_arena *arena, struct adr_error *err);

/* Where downloads and computed vectors are kept, unless encoder.folder says otherwise. */
const char *adr_cache_folder(struct adr_arena *arena);

static inline size_t adr_product_inputs(const struct adr_base *base, enum adr_product product)
{
    return product == ADR_CONTRACT ? base->inner : base->width;
}

static inline size_t adr_product_outputs(const struct adr_base *base, enum adr_product product)
{
    return product == ADR_QKV ? 3 * base->width : product == ADR_EXPAND ? base->inner : base->width;
}

#endif
