/* make-encoder FOLDER KIND - writes a tiny encoder for the command-line tests. */
#include "tiny_encoder.h"

int main(int argc, char **argv)
{
    struct adr_arena arena = {0};
    int failed =
        argc != 3 || tiny_encoder_write(argv[1], argv[2], &arena, &(struct adr_error){0}) < 0;

    adr_arena_release(&arena);
    return failed;
}
