/* probe FOLDER KERNEL STATES < LINES - a base model's ids and last hidden states, for encoder.py.
 * It prints each line's ids and then the seconds spent on the states, which go to the file STATES.
 */
#include "stream/text_file.h"
#include "trunk/transformer.h"

#include <stdio.h>
#include <time.h>

enum { BATCH_PIECES = 192, SAMPLE = 24 };

static void add_line(struct adr_pieces *pieces, const struct adr_base *base, struct adr_str line,
                     struct adr_arena *arena)
{
    struct adr_subwords subwords = base->splitter.split(&base->splitter, line, arena);
    uint32_t *ids = ADR_NEW(arena, uint32_t, subwords.count);

    for (size_t i = 0; i < subwords.count; i++)
        ids[i] = subwords.items[i].id;
    adr_pieces_add(pieces, base, ids, subwords.count, arena);
}

int main(int argc, char **argv)
{
    struct adr_arena arena = {0}, scratch = {0};
    struct adr_error err = {0};
    struct adr_pieces pieces = {0};
    struct adr_str text, line;
    const struct adr_base *base = argc == 4 ? adr_base_load(argv[1], &arena, &err) : NULL;
    FILE *states = base ? fopen(argv[3], "wb") : NULL;

    if (!states || adr_input_slurp("/dev/stdin", NULL, &arena, &text, &err) < 0) {
        fprintf(stderr, "probe: %s\n", err.message);
        return 1;
    }
    struct adr_adapter adapter =
        adr_adapter_new(base, (struct adr_adapter_shape){.frozen = (uint32_t)base->depth}, &arena);

    for (struct adr_str rest = text; pieces.sequences < SAMPLE && adr_str_cut(&rest, '\n', &line);)
        add_line(&pieces, base, line, &arena);
    adr_transformer_calibrate(base, &adapter, pieces);
    struct adr_transformer transformer =
        adr_transformer_make(base, &adapter, adr_kernel_find(argv[2]), false, &arena);
    clock_t start = clock();

    for (; text.size; adr_arena_reset(&scratch)) {
        for (pieces = (struct adr_pieces){0};
             pieces.count < BATCH_PIECES && adr_str_cut(&text, '\n', &line);)
            add_line(&pieces, base, line, &scratch);
        fwrite(adr_transformer_run(&transformer, pieces, NULL, &scratch).data, sizeof(float),
               pieces.count * base->width, states);
        for (size_t i = 0, sequence = 0; i < pieces.count; i++) {
            bool ends = i + 1 == pieces.ends[sequence];

            printf("%u%c", pieces.ids[i], ends ? '\n' : ' ');
            sequence += ends;
        }
    }
    printf("%f\n", (double)(clock() - start) / CLOCKS_PER_SEC);
    return fclose(states) != 0;
}
