#include "base/files.h"
#include "meanings/meanings.h"
#include "meanings/phrases.h"
#include "stream/text_file.h"

enum { BATCH = 32 };

struct encoder_meanings {
    struct adr_meanings meanings;
    const struct adr_lexicon *lexicon;
    const struct adr_base *base;
    struct adr_adapter adapter;

    struct adr_arena *arena;
    struct adr_transformer transformer;
    const int8_t *names; /* Names x width, each scaled to fill the range. */
};

static int8_t *encode_names(const struct encoder_meanings *self)
{
    const struct adr_events *events = self->lexicon->events;
    int8_t *names = adr_arena_alloc(self->arena, events->listed_count, self->base->width),
           *next = names;
    struct adr_arena scratch = {0};

    for (size_t first = 0; first < events->listed_count; first += BATCH) {
        struct adr_pieces pieces = {0};

        for (size_t name = first; name < ADR_MIN(first + BATCH, events->listed_count); name++)
            adr_pieces_add_phrase(&pieces, self->base, events->listed[name].words, &scratch);
        struct adr_matrix vectors = adr_phrase_vectors(&self->transformer, pieces, &scratch);

        for (size_t row = 0; row < vectors.rows; row++, next += vectors.columns)
            adr_quantise(adr_row(vectors, row), vectors.columns, next);
        adr_arena_reset(&scratch);
    }
    adr_arena_release(&scratch);
    return names;
}

/* The file's name is a hash of all that its contents depend on. */
static const char *cache_path(const struct encoder_meanings *self, const char *folder)
{
    const struct adr_events *events = self->lexicon->events;
    uint64_t hash = adr_hash_pair(self->meanings.checksum, self->transformer.is_float);

    for (size_t name = 0; name < events->listed_count; name++)
        hash = adr_hash_byte(adr_hash_more(hash, events->listed[name].words), '\n');
    return adr_arena_printf(self->arena, "%s/names-%016llx.cache", folder,
                            (unsigned long long)hash);
}

/* A cache that cannot be read or written costs only time. */
static void prepare(struct adr_meanings *meanings)
{
    struct encoder_meanings *self = (struct encoder_meanings *)meanings;
    size_t size = self->lexicon->events->listed_count * meanings->width;
    const char *folder = adr_cache_folder(self->arena);
    struct adr_buffer out = {0};
    struct adr_error ignored = {0};
    struct adr_str bytes;

    self->transformer =
        adr_transformer_make(self->base, &self->adapter, self->lexicon->kernel, false, self->arena);
    struct adr_model file = {.path = cache_path(self, folder)};

    if (adr_input_slurp(file.path, NULL, self->arena, &bytes, &ignored) == 0 &&
        adr_model_parse(&file, "names", bytes, &ignored) == 0 &&
        (self->names = adr_model_array(&file, "vectors", 1, &(size_t){size}, &ignored)))
        return;
    self->names = encode_names(self);
    adr_model_begin(&out, "names", ADR_STR("{}"));
    adr_model_add(&out, "vectors", self->names, size);
    adr_model_finish(&out);
    if (adr_make_folder(folder, &ignored) == 0)
        adr_replace_file(file.path, adr_buffer_str(&out), &ignored);
    adr_buffer_release(&out);
}

static void of_words(const struct adr_meanings *meanings, struct adr_str words, float *vector)
{
    const struct encoder_meanings *self = (const struct encoder_meanings *)meanings;
    struct adr_arena scratch = {0};
    struct adr_pieces pieces = {0};

    adr_pieces_add_phrase(&pieces, self->base, words, &scratch);
    memcpy(vector, adr_phrase_vectors(&self->transformer, pieces, &scratch).data,
           meanings->width * sizeof *vector);
    adr_arena_release(&scratch);
}

static void of_name(const struct adr_meanings *meanings, size_t name, float *vector)
{
    const int8_t *bytes =
        ((const struct encoder_meanings *)meanings)->names + name * meanings->width;

    for (size_t i = 0; i < meanings->width; i++)
        vector[i] = bytes[i];
    adr_normalise(vector, meanings->width);
}

struct adr_meanings *adr_encoder_meanings_load(const struct adr_setup *setup,
                                               const struct adr_lexicon *lexicon,
                                               struct adr_error *err)
{
    struct encoder_meanings *self = ADR_NEW(setup->arena, struct encoder_meanings, 1);
    const struct adr_model *file;

    if (!(self->base =
              adr_base_open(setup->config, adr_config_word(setup->config, "encoder.coder.base"),
                            setup->arena, err)) ||
        !(file = adr_model_store_open(setup->store, "coder", "coder", err)) ||
        adr_adapter_load(&self->adapter, self->base, file, 0, setup->arena, err) < 0)
        return NULL;
    self->meanings =
        (struct adr_meanings){self->base->width, file->checksum, prepare, of_words, of_name};
    self->lexicon = lexicon;
    self->arena = adr_arena_child(setup->arena);
    return &self->meanings;
}
