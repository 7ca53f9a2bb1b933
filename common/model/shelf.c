#include "model/shelf.h"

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

static int shelve(struct adr_shelf *shelf, struct adr_shelved item, const char *kind,
                  struct adr_str bytes, struct adr_error *err)
{
    if (adr_model_parse(item.model, kind, bytes, err) < 0)
        return -1;
    ADR_APPEND(shelf->arena, shelf->items, shelf->count, item);
    return 0;
}

const struct adr_model *adr_shelf_open(struct adr_shelf *shelf, const char *name, const char *kind,
                                       struct adr_error *err)
{
    for (size_t i = shelf->count; i-- > 0;)
        if (!strcmp(shelf->items[i].model->name, name))
            return shelf->items[i].model;

    struct adr_model *model = ADR_NEW(shelf->arena, struct adr_model, 1);
    struct adr_shelved item = {model, ADR_USERS};
    struct adr_str bytes;
    struct stat status;

    model->name = name;
    model->path = shelf->user_folder ? path_in(shelf->arena, shelf->user_folder, name) : NULL;
    if (!model->path || (lstat(model->path, &status) < 0 && errno == ENOENT)) {
        model->path = path_in(shelf->arena, adr_data_path(shelf->arena, "models"), name);
        item.origin = ADR_SHIPPED;
    }
    if (read_file(model->path, shelf->arena, &bytes, err) < 0 ||
        shelve(shelf, item, kind, bytes, err) < 0)
        return NULL;
    return model;
}

bool adr_shelf_is_shipped(const struct adr_shelf *shelf, const struct adr_model *model)
{
    for (size_t i = 0; i < shelf->count; i++)
        if (shelf->items[i].model == model)
            return shelf->items[i].origin == ADR_SHIPPED;
    return false;
}

int adr_shelf_add(struct adr_shelf *shelf, const char *name, const char *kind,
                  struct adr_buffer *bytes, struct adr_error *err)
{
    struct adr_model *model = ADR_NEW(shelf->arena, struct adr_model, 1);

    model->name = model->path = name;
    adr_model_finish(bytes);
    return shelve(shelf, (struct adr_shelved){model, ADR_TRAINED}, kind, adr_buffer_str(bytes),
                  err);
}

int adr_shelf_save(const struct adr_shelf *shelf, const char *folder, struct adr_error *err)
{
    for (size_t i = 0; i < shelf->count; i++) {
        struct adr_model *model = shelf->items[i].model;

        if (shelf->items[i].origin != ADR_TRAINED)
            continue;
        model->path = path_in(shelf->arena, folder, model->name);
        if (adr_replace_file(model->path, model->bytes, err) < 0)
            return -1;
    }
    return 0;
}

int adr_shelf_check_used(const struct adr_shelf *shelf, struct adr_error *err)
{
    const char *wanted = "";

    for (size_t i = 0; i < shelf->count; i++) {
        if (shelf->items[i].origin == ADR_USERS)
            return 0;
        wanted = adr_arena_printf(shelf->arena, "%s %s.model", wanted, shelf->items[i].model->name);
    }
    if (!shelf->user_folder)
        return 0;
    return ADR_MISUSE(err, "%s has no model for this stage, which reads:%s", shelf->user_folder,
                      *wanted ? wanted : " none");
}

void adr_shelf_describe(const struct adr_shelf *shelf, struct adr_buffer *out)
{
    adr_json_put_key(out, "models");
    adr_json_open(out, '[');
    for (size_t i = 0; i < shelf->count; i++) {
        const struct adr_model *model = shelf->items[i].model;

        adr_json_open(out, '{');
        adr_json_put_text(out, "name", adr_str_of(model->name));
        adr_json_put_text(out, "path", adr_str_of(model->path));
        adr_json_put_text(out, "checksum",
                          adr_str_of(adr_arena_printf(shelf->arena, "%08x", model->checksum)));
        adr_json_put_key(out, "trained_on");
        adr_json_put_raw(out, model->trained_on);
        adr_buffer_byte(out, '}');
    }
    adr_buffer_byte(out, ']');
}
