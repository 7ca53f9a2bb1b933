#include "stream/text_file.h"

#include "stream/encoding.h"
#include "stream/gzip.h"

struct adr_input *adr_input_open(const char *path, const char *encoding, struct adr_error *err)
{
    struct adr_input *input = adr_input_file(path, err);

    if (input && adr_codec_fits(&adr_gzip, input))
        input = adr_codec_apply(&adr_gzip, NULL, input);
    return input ? adr_input_decode(input, encoding) : NULL;
}

int adr_input_slurp(const char *path, const char *encoding, struct adr_arena *arena,
                    struct adr_str *contents, struct adr_error *err)
{
    struct adr_input *input = adr_input_open(path, encoding, err);

    if (!input)
        return -1;
    while (input->state < ADR_END)
        adr_input_fetch(input, -1);
    *contents = adr_arena_copy(arena, adr_input_ahead(input));
    /* Half a dictionary is not worth going on with. */
    int rc = input->state == ADR_END ? 0 : ADR_FAIL(err, "%s", input->fault.message);
    adr_input_close(input);
    return rc;
}
