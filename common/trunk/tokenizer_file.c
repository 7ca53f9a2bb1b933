#include "trunk/tokenizer_file.h"

#include "base/files.h"
#include "base/hash.h"
#include "stream/text_file.h"
#include "json/reader.h"

static const char *path_in(const char *folder, const char *name, struct adr_arena *arena)
{
    return adr_arena_printf(arena, "%s/%s", folder, name);
}

bool adr_has_tokenizer_file_alone(const char *folder, const char *older, struct adr_arena *arena)
{
    return !adr_file_exists(path_in(folder, older, arena)) &&
           adr_file_exists(path_in(folder, "tokenizer.json", arena));
}

static bool has_type(struct adr_str step, const char *type, struct adr_arena *arena)
{
    return adr_str_is(adr_json_string(adr_json_get(step, "type"), arena), type);
}

int adr_tokenizer_file_read(struct adr_tokenizer_file *file, const char *folder,
                            const char *normaliser, const char *pre_tokenizer, const char *model,
                            struct adr_arena *arena, struct adr_error *err)
{
    enum { NORMALISER, PRE_TOKENIZER, MODEL, STEP_COUNT };
    static const struct adr_str KEYS[STEP_COUNT] = {ADR_KEY("normalizer"), ADR_KEY("pre_tokenizer"),
                                                    ADR_KEY("model")};
    const char *path = path_in(folder, "tokenizer.json", arena), *fault;
    struct adr_str json, steps[STEP_COUNT];

    if (adr_input_slurp(path, NULL, arena, &json, err) < 0)
        return -1;
    if ((fault = adr_json_pick(json, KEYS, STEP_COUNT, steps)))
        return ADR_FAIL(err, "%s: %s", path, fault);
    *file = (struct adr_tokenizer_file){path, adr_json_get(steps[MODEL], "vocab"),
                                        adr_json_get(steps[MODEL], "merges"), steps[NORMALISER]};
    /* The first of these files did not name the model's type. */
    if (!has_type(steps[NORMALISER], normaliser, arena) ||
        !has_type(steps[PRE_TOKENIZER], pre_tokenizer, arena) ||
        (!has_type(steps[MODEL], model, arena) && !has_type(steps[MODEL], "", arena)) ||
        !adr_json_is_object(file->vocabulary))
        return ADR_FAIL(err, "%s: not the plain %s tokenizer that this kind of model has", path,
                        model);
    return 0;
}

void adr_splitter_add_vocabulary(struct adr_splitter *splitter, struct adr_str json,
                                 struct adr_arena *arena)
{
    size_t id;

    for (struct adr_json_walk entry = adr_json_walk(json);
         adr_json_next(&entry) && adr_json_index(entry.value, &id);) {
        *adr_map_at(&splitter->ids, adr_hash(adr_json_string(entry.key, arena))) = (uint32_t)id + 1;
        splitter->size = ADR_MAX(splitter->size, id + 1);
    }
}
