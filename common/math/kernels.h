/* kernels.h - the innermost loop of an int8 matrix product. Every kernel gives the same sums. */
#ifndef ADR_MATH_KERNELS_H
#define ADR_MATH_KERNELS_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ADR_TILE_ROWS = 6, ADR_TILE_COLUMNS = 64, ADR_TILE_STEP = 4, ADR_TILE_GROUP = 16 };

enum { ADR_INPUT_OFFSET = 128 }; /* The instructions take the inputs as unsigned. */

/* DEPTH is a multiple of ADR_TILE_GROUP. AVX2 adds a column's products for half of a group in 16
 * bits: those of each step's first two inputs, or of its last two. So in each such half the
 * positive weights add up to at most 128, and the negative ones to at least -128. */
struct adr_tile {
    const int8_t *inputs;  /* rows x depth, with ADR_INPUT_OFFSET added to each byte. */
    const int8_t *weights; /* (depth / STEP) x COLUMNS x STEP, aligned to 64 bytes. */
    size_t rows, depth;
};

struct adr_kernel {
    const char *name;
    bool (*is_supported)(void);
    /* NULL for "float", which leaves the work to BLIS. The sums include the offset's share. */
    void (*multiply)(struct adr_tile tile, int32_t sums[ADR_TILE_ROWS][ADR_TILE_COLUMNS]);
};

/* "auto" is the fastest that the processor has. NULL if it lacks the one named. */
const struct adr_kernel *adr_kernel_find(const char *name);

#endif
