/* kernels.h - the innermost loop of an int8 matrix product. Every kernel gives the same sums. */
#ifndef ADR_MATH_KERNELS_H
#define ADR_MATH_KERNELS_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ADR_TILE_ROWS = 6, ADR_TILE_COLUMNS = 64, ADR_TILE_STEP = 4 };

/* No value is -128, and DEPTH is a multiple of ADR_TILE_STEP. */
struct adr_tile {
    const int8_t *inputs;  /* rows x depth, with the kernel's `offset` added to each byte. */
    const int8_t *weights; /* (depth / STEP) x COLUMNS x STEP, aligned to 64 bytes. */
    size_t rows, depth;
};

struct adr_kernel {
    const char *name;
    bool (*is_supported)(void);
    /* NULL for "float", which leaves the work to BLIS. The sums include the offset's share. */
    void (*multiply)(struct adr_tile tile, int32_t sums[ADR_TILE_ROWS][ADR_TILE_COLUMNS]);
    int offset;
};

/* "auto" is the fastest that the processor has. NULL if it lacks the one named. */
const struct adr_kernel *adr_kernel_find(const char *name);

#endif
