/* libFuzzer's entry. The build defines TARGET. */
#include "fuzz.h"

#include <stdint.h>

#ifndef TARGET
#define TARGET fuzz_json
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct adr_arena arena = {0};

    TARGET((struct adr_str){(const char *)data, size}, &arena);
    adr_arena_release(&arena);
    return 0;
}
