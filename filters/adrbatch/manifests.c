#include "adrbatch/manifests.h"

#include "adrbatch/names.h"
#include "adrbatch/stored.h"
#include "base/files.h"
#include "review/stamps.h"
#include "stream/text_file.h"
#include "json/reader.h"
#include "json/writer.h"

#include <unistd.h>

static const char *path_of(struct adr_folder *folder, struct adr_str edition)
{
    return ADR_PATH(folder, "manifests/%.*s.json", ADR_STR_ARG(edition));
}

static struct adr_manifest parse(struct adr_str edition, struct adr_str json,
                                 struct adr_arena *arena)
{
    static const char *const SETUP[] = {"version", "configuration", "models"};
    struct adr_manifest manifest = {.sha256 = adr_json_string(adr_json_get(json, "sha256"), arena),
                                    .posts = adr_json_string(adr_json_get(json, "posts"), arena),
                                    .read_at =
                                        adr_json_string(adr_json_get(json, "read_at"), arena)};
    struct adr_buffer setup = {.arena = arena};

    for (size_t i = 0; i < ADR_COUNT(SETUP); i++)
        adr_json_put_text(&setup, SETUP[i], adr_json_string(adr_json_get(json, SETUP[i]), arena));
    manifest.setup = adr_buffer_str(&setup);
    if (manifest.sha256.size && adr_json_index(adr_json_get(json, "bytes"), &manifest.bytes))
        manifest.edition = adr_arena_copy(arena, edition).data;
    return manifest;
}

static void enter(struct adr_folder *folder, struct adr_str edition, struct adr_str json)
{
    struct adr_manifest manifest = parse(edition, json, folder->arena);

    ADR_RUN(folder->db, "REPLACE INTO manifests VALUES (?, ?, ?, ?, ?, ?, ?)",
            ADR_SQL_TEXT(edition),
            ADR_SQL_TEXT(adr_stamp_of(path_of(folder, edition), folder->arena)), ADR_SQL_TEXT(json),
            ADR_SQL_INT(manifest.bytes), ADR_SQL_TEXT(manifest.sha256),
            ADR_SQL_TEXT(manifest.posts), ADR_SQL_TEXT(manifest.setup));
    adr_outdate_views(folder);
}

static int publish(struct adr_folder *folder, struct adr_str edition, struct adr_str json,
                   struct adr_error *err)
{
    struct adr_output output;

    adr_output_open(&output, path_of(folder, edition), false, folder->arena);
    adr_buffer_add(&output.text, json);
    if (adr_output_commit(&output, adr_db_check(folder->db, 0, err), err) < 0)
        return -1;
    enter(folder, edition, json);
    return 0;
}

static struct adr_str json_of(struct adr_folder *folder, struct adr_str edition)
{
    return ADR_FETCH(folder->arena, folder->db, "SELECT json FROM manifests WHERE edition = ?",
                     ADR_SQL_TEXT(edition));
}

static int sync_manifest(struct adr_folder *folder, const char *path, struct adr_error *err)
{
    const char *file = strrchr(path, '/') + 1, *ending = strrchr(file, '.');
    struct adr_arena *arena = folder->arena;
    struct adr_str json;

    if (!ending || strcmp(ending, ".json") != 0)
        return 0;
    struct adr_str edition = {file, (size_t)(ending - file)};

    if (ADR_RUN(folder->db, "SELECT 1 FROM manifests WHERE edition = ? AND stamp = ?",
                ADR_SQL_TEXT(edition), ADR_SQL_TEXT(adr_stamp_of(path, arena))))
        return 0;
    const char *cases = adr_arena_printf(arena, "cases/%.*s.jsonl.gz", ADR_STR_ARG(edition));

    if (adr_input_slurp(path, NULL, arena, &json, err) < 0)
        return -1;
    bool has_cases = adr_file_exists(ADR_PATH(folder, "%s", cases));

    if (!has_cases)
        adr_report(folder, ADR_DAMAGED,
                   "%s/%s is lost; it is made again if its dump is still there", folder->out,
                   cases);
    if (has_cases && parse(edition, json, arena).edition)
        enter(folder, edition, json);
    else
        unlink(path);
    return 0;
}

int adr_manifests_sync(struct adr_folder *folder, struct adr_error *err)
{
    struct adr_list paths = {0}, lost = {0};

    if (adr_list_files(ADR_PATH(folder, "%s", "manifests"), &paths, folder->arena, err) < 0)
        return -1;
    for (size_t i = 0; i < paths.count; i++)
        if (sync_manifest(folder, paths.items[i], err) < 0)
            return -1;
    for (struct adr_rows row = ADR_QUERY(folder->db, "SELECT edition FROM manifests");
         adr_rows_next(&row);)
        if (!adr_file_exists(path_of(folder, adr_rows_text(&row, 0))))
            ADR_APPEND(folder->arena, lost.items, lost.count,
                       adr_arena_copy(folder->arena, adr_rows_text(&row, 0)).data);
    for (size_t i = 0; i < lost.count; i++)
        if (publish(folder, adr_str_of(lost.items[i]), json_of(folder, adr_str_of(lost.items[i])),
                    err) < 0)
            return -1;
    return 0;
}

struct adr_manifest adr_manifest_of(struct adr_folder *folder, struct adr_str edition)
{
    return parse(edition, json_of(folder, edition), folder->arena);
}

struct adr_manifest adr_latest_manifest(struct adr_folder *folder, const char *name)
{
    return adr_manifest_of(folder,
                           ADR_FETCH(folder->arena, folder->db,
                                     "SELECT max(edition) FROM manifests WHERE edition = ?1 "
                                     "OR edition BETWEEN ?1 || '~0' AND ?1 || '~:'",
                                     ADR_SQL_TEXT(adr_str_of(name))));
}

int adr_manifest_write(struct adr_folder *folder, const struct adr_manifest *manifest,
                       bool is_damaged, struct adr_str stages, struct adr_error *err)
{
    struct adr_str edition = adr_str_of(manifest->edition);
    struct adr_buffer json = {.arena = folder->arena};

    adr_json_open(&json, '{');
    adr_json_put_text(&json, "dump",
                      adr_printable(adr_str_of(adr_parts_of_edition(edition, folder->arena).name),
                                    folder->arena));
    adr_json_put_number(&json, "bytes", manifest->bytes);
    adr_json_put_text(&json, "sha256", manifest->sha256);
    adr_json_put_flag(&json, "damaged", is_damaged);
    adr_json_put_raw(&json, manifest->setup);
    adr_json_put_text(&json, "posts", manifest->posts);
    adr_json_put_text(&json, "read_at", manifest->read_at);
    adr_buffer_printf(&json, ",\"stages\":[%.*s]}\n", ADR_STR_ARG(stages));
    return publish(folder, edition, adr_buffer_str(&json), err);
}
