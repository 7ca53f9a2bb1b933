#include "model/store.h"

#include "base/files.h"
#include "json/writer.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static int read_file(const char *path, struct adr_arena *arena, struct adr_str *bytes,
                     struct adr_error *err)
{
    FILE *file = fopen(path, "rb");
    struct stat status;
    int rc = file && fstat(fileno(file), &status) == 0 ? 0 : -1;

    if (rc == 0) {
        char *data = adr_arena_alloc(arena, (size_t)status.st_size, 1);

        *bytes = (struct adr_str){data, fread(data, 1, (size_t)status.st_size, file)};
        rc = ferror(file) ? -1 : 0;
    }
    if (rc < 0)
        adr_error_set(err, ADR_FAILURE, "cannot read the model %s: %s", path, strerror(errno));
    if (file)
        fclose(file);
    return rc;
}

static const char *path_in(struct adr_arena *arena, const char *folder, const char *name)
{
    return adr_arena_printf(arena, "%s/%s.model", folder, name);
}

static int store_model(struct adr_model_store *store, struct adr_stored_model item,
                       const char *kind, struct adr_str bytes, struct adr_error *err)
{
    if (adr_model_parse(item.model, kind, bytes, err) < 0)
        return -1;
    ADR_APPEND(store->arena, store->items, store->count, item);
    return 0;
}

/* A file that cannot be read is still the user's, and must not be passed over in silence. */
static bool is_in_users_folder(const struct adr_model_store *store, const char *name)
{
    struct stat status;

    return store->user_folder &&
           (lstat(path_in(store->arena, store->user_folder, name), &status) == 0 ||
            errno != ENOENT);
}

bool adr_model_store_has_own(const struct adr_model_store *store, const char *name)
{
    for (size_t i = 0; i < store->count; i++)
        if (store->items[i].origin == ADR_TRAINED && !strcmp(store->items[i].model->name, name))
            return true;
    return is_in_users_folder(store, name);
}

const struct adr_model *adr_model_store_open(struct adr_model_store *store, const char *name,
                                             const char *kind, struct adr_error *err)
{
    for (size_t i = store->count; i-- > 0;)
        if (!strcmp(store->items[i].model->name, name))
            return store->items[i].model;

    struct adr_model *model = ADR_NEW(store->arena, struct adr_model, 1);
    struct adr_stored_model item = {model,
                                    is_in_users_folder(store, name) ? ADR_USERS : ADR_SHIPPED};
    struct adr_str bytes;

    model->name = name;
    model->path = path_in(store->arena,
                          item.origin == ADR_USERS ? store->user_folder
                                                   : adr_data_path(store->arena, "models"),
                          name);
    if (read_file(model->path, store->arena, &bytes, err) < 0 ||
        store_model(store, item, kind, bytes, err) < 0)
        return NULL;
    return model;
}

bool adr_model_store_is_shipped(const struct adr_model_store *store, const struct adr_model *model)
{
    for (size_t i = 0; i < store->count; i++)
        if (store->items[i].model == model)
            return store->items[i].origin == ADR_SHIPPED;
    return false;
}

int adr_model_store_add(struct adr_model_store *store, const char *name, const char *kind,
                        struct adr_buffer *bytes, struct adr_error *err)
{
    struct adr_model *model = ADR_NEW(store->arena, struct adr_model, 1);

    model->name = model->path = name;
    adr_model_finish(bytes);
    return store_model(store, (struct adr_stored_model){model, ADR_TRAINED}, kind,
                       adr_buffer_str(bytes), err);
}

int adr_model_store_save(const struct adr_model_store *store, const char *folder,
                         struct adr_error *err)
{
    for (size_t i = 0; i < store->count; i++) {
        struct adr_model *model = store->items[i].model;

        if (store->items[i].origin != ADR_TRAINED)
            continue;
        model->path = path_in(store->arena, folder, model->name);
        if (adr_replace_file(model->path, model->bytes, err) < 0)
            return -1;
    }
    return 0;
}

int adr_model_store_check_used(const struct adr_model_store *store, struct adr_error *err)
{
    const char *wanted = "";

    for (size_t i = 0; i < store->count; i++) {
        if (store->items[i].origin == ADR_USERS)
            return 0;
        wanted = adr_arena_printf(store->arena, "%s %s.model", wanted, store->items[i].model->name);
    }
    if (!store->user_folder)
        return 0;
    return ADR_MISUSE(err, "%s has no model for this stage, which reads:%s", store->user_folder,
                      *wanted ? wanted : " none");
}

void adr_model_store_describe(const struct adr_model_store *store, struct adr_buffer *out)
{
    adr_json_put_key(out, "models");
    adr_json_open(out, '[');
    for (size_t i = 0; i < store->count; i++) {
        const struct adr_model *model = store->items[i].model;

        adr_json_open(out, '{');
        adr_json_put_text(out, "name", adr_str_of(model->name));
        adr_json_put_text(out, "path", adr_str_of(model->path));
        adr_json_put_text(out, "checksum",
                          adr_str_of(adr_arena_printf(store->arena, "%08x", model->checksum)));
        adr_json_put_key(out, "trained_on");
        adr_json_put_raw(out, model->trained_on);
        adr_buffer_byte(out, '}');
    }
    adr_buffer_byte(out, ']');
}
