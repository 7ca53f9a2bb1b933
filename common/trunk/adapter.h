/* adapter.h - all that fine-tuning changes: low-rank additions to the base's weights (Hu et al.
 * 2021), vectors for hints, and a linear head. */
#ifndef ADR_TRUNK_ADAPTER_H
#define ADR_TRUNK_ADAPTER_H
#include "math/parameters.h"
#include "model/model.h"
#include "trunk/base.h"

enum { ADR_ENCODER_HINTS = 4 }; /* The first is none. */

struct adr_adapter_shape {
    uint64_t base; /* Its identity. */
    uint32_t rank, outputs;
    uint32_t frozen; /* The blocks at the bottom that are left alone. Hints come in above them. */
    float threshold;
};

struct adr_adapter {
    struct adr_adapter_shape shape;
    float *all; /* The `count` numbers that the matrices share. */
    size_t count;
    struct adr_matrix hints, head; /* The head is outputs x width. */
    float *head_bias;
    struct adr_low_rank {
        struct adr_matrix down, up; /* Inputs x rank; rank x outputs. */
    } (*blocks)[ADR_PRODUCTS];
    /* By block, product and input: a factor that evens out the inputs before they are quantised,
     * as in SmoothQuant (Xiao et al. 2023). Measured, not learnt. */
    float *balances;
};

static inline size_t adr_balance_count(const struct adr_base *base)
{
    return base->depth * (3 * base->width + base->inner);
}

/* With no head, by the settings SECTION.rank and SECTION.frozen_layers. */
struct adr_adapter_shape adr_adapter_shape_of(const struct adr_config *config, const char *section,
                                              const struct adr_base *base);

/* Its balances are one. */
struct adr_adapter adr_adapter_take(struct adr_parameters *from, const struct adr_base *base,
                                    struct adr_adapter_shape shape, struct adr_arena *arena);

/* The same over zeros of its own. */
struct adr_adapter adr_adapter_new(const struct adr_base *base, struct adr_adapter_shape shape,
                                   struct adr_arena *arena);

/* Leaves what the base computes unchanged. */
void adr_adapter_randomise(const struct adr_adapter *adapter, const struct adr_base *base,
                           uint64_t seed);

float *adr_adapter_balance(const struct adr_adapter *adapter, const struct adr_base *base,
                           size_t block, enum adr_product product);

void adr_adapter_save(const struct adr_adapter *adapter, const struct adr_base *base,
                      struct adr_buffer *model);
int adr_adapter_shape_load(struct adr_adapter_shape *shape, const struct adr_base *base,
                           const struct adr_model *model, size_t outputs, struct adr_error *err);
int adr_adapter_load(struct adr_adapter *adapter, const struct adr_base *base,
                     const struct adr_model *model, size_t outputs, struct adr_arena *arena,
                     struct adr_error *err);

#endif
