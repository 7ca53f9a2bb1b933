#include "adrbatch/stored.h"

#include "adrbatch/names.h"
#include "base/files.h"
#include "review/casebook.h"
#include "review/stamps.h"
#include "stream/text_file.h"
#include "json/writer.h"

#include <fcntl.h>
#include <nettle/sha2.h>
#include <sys/stat.h>
#include <unistd.h>

static bool ends_in(const char *name, const char *ending)
{
    return strlen(name) >= strlen(ending) && !strcmp(name + strlen(name) - strlen(ending), ending);
}

/* A gzip file ends in its checksum, so a folder that has been copied need not be indexed again. */
static struct adr_str stamp_of(const char *path, struct adr_arena *arena)
{
    int fd = ends_in(path, ".gz") ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    uint64_t trailer = 0;

    if (fd < 0)
        return adr_stamp_of(path, arena);
    off_t size = lseek(fd, 0, SEEK_END);

    if (pread(fd, &trailer, sizeof trailer, size - (off_t)sizeof trailer) < 0)
        trailer = 0;
    close(fd);
    return adr_str_of(adr_arena_printf(arena, "%lld %" PRIx64, (long long)size, trailer));
}

static uint64_t hash_of_line(struct adr_str line)
{
    struct sha256_ctx sha;
    uint64_t hash;

    sha256_init(&sha);
    sha256_update(&sha, line.size, (const uint8_t *)line.data);
    sha256_digest(&sha, sizeof hash, (uint8_t *)&hash);
    return hash;
}

typedef void line_visitor(void *context, struct adr_str line, struct adr_arena *scratch);

/* Each line has its newline. Returns 1 if the file is damaged, after the lines before the damage.
 */
static int visit_lines(const char *path, line_visitor *visit, void *context, struct adr_error *err)
{
    struct adr_input *input = adr_input_open(path, NULL, err);
    struct adr_arena scratch = {0};

    if (!input)
        return -1;
    for (size_t seen = 0;; adr_arena_reset(&scratch)) {
        struct adr_str ahead = adr_input_ahead(input);
        const char *end = memchr(ahead.data + seen, '\n', ahead.size - seen);

        seen = end ? 0 : ahead.size;
        if (end) {
            visit(context, adr_str_slice(ahead, 0, (size_t)(end - ahead.data) + 1), &scratch);
            input->taken += (size_t)(end - ahead.data) + 1;
        } else if (input->state < ADR_END) {
            adr_input_fetch(input, -1);
        } else {
            break;
        }
    }
    int rc = input->state == ADR_END              ? adr_input_ahead(input).size > 0
             : input->fault.status == ADR_DAMAGED ? 1
                                                  : ADR_FAIL(err, "%s", input->fault.message);

    adr_input_close(input);
    adr_arena_release(&scratch);
    return rc;
}

int64_t adr_stored_number(struct adr_folder *folder, const char *name)
{
    return ADR_RUN(folder->db, "SELECT number FROM files WHERE name = ?",
                   ADR_SQL_TEXT(adr_str_of(name)));
}

/* Lines that the ledger has already stay as they are, so a small change costs little. */
struct indexing {
    struct adr_index *index;
    struct adr_str name;
    int64_t file, records;
    struct adr_map unmatched; /* By line, the last copy that has it and is not yet met, plus one. */
    struct old_copy {
        int64_t number; /* 0 once it is met. */
        uint32_t same_line;
    } * old;
    size_t old_count;
};

static void index_line(void *context, struct adr_str line, struct adr_arena *scratch)
{
    struct indexing *indexing = context;
    uint64_t hash = hash_of_line(line);
    uint32_t place = adr_map_get(&indexing->unmatched, hash);
    struct adr_post post;

    if (place) {
        indexing->old[place - 1].number = 0;
        *adr_map_at(&indexing->unmatched, hash) = indexing->old[place - 1].same_line;
    } else if (!adr_post_parse(&post, line, scratch)) {
        adr_index_add(indexing->index, indexing->file, indexing->name, hash, &post);
    }
    indexing->records++;
}

static int index_file(struct adr_index *index, const char *name, struct adr_error *err)
{
    struct adr_folder *folder = index->folder;
    struct adr_arena arena = {0};
    struct indexing indexing = {index, adr_str_of(name), .unmatched = {.arena = &arena}};
    const char *path = ADR_PATH(folder, "%s", name);
    size_t gone = 0;

    ADR_RUN(folder->db, "INSERT OR IGNORE INTO files (name) VALUES (?)",
            ADR_SQL_TEXT(indexing.name));
    indexing.file = adr_stored_number(folder, name);
    for (struct adr_rows row =
             ADR_QUERY(folder->db, "SELECT number, line FROM copies WHERE file = ?",
                       ADR_SQL_INT(indexing.file));
         adr_rows_next(&row);) {
        uint32_t *last = adr_map_at(&indexing.unmatched, (uint64_t)adr_rows_int(&row, 1));

        ADR_APPEND(&arena, indexing.old, indexing.old_count,
                   (struct old_copy){adr_rows_int(&row, 0), *last});
        *last = (uint32_t)indexing.old_count;
    }
    int rc = visit_lines(path, index_line, &indexing, err);
    int64_t *numbers = ADR_NEW(&arena, int64_t, indexing.old_count);

    for (size_t i = 0; rc == 0 && i < indexing.old_count; i++)
        if (indexing.old[i].number)
            numbers[gone++] = indexing.old[i].number;
    adr_index_remove(index, numbers, gone);
    adr_index_settle(index);
    ADR_RUN(folder->db, "UPDATE files SET stamp = ?, records = ? WHERE number = ?",
            ADR_SQL_TEXT(rc ? ADR_STR("") : stamp_of(path, &arena)), ADR_SQL_INT(indexing.records),
            ADR_SQL_INT(indexing.file));
    adr_arena_release(&arena);
    return adr_db_check(folder->db, rc, err);
}

void adr_stored_open(struct adr_folder *folder, const char *name, struct adr_output *output)
{
    adr_output_open(output, ADR_PATH(folder, "%s", name), ends_in(name, ".gz"), folder->arena);
}

int adr_stored_commit(struct adr_index *index, const char *name, struct adr_output *output, int rc,
                      struct adr_error *err)
{
    if (adr_output_commit(output, adr_db_check(index->folder->db, rc, err), err) < 0)
        return -1;
    rc = index_file(index, name, err);
    return rc > 0 ? ADR_FAIL(err, "%s cannot be read back", output->path) : rc;
}

/* Writes the ledger's own records of the file, less those whose numbers are in LEFT_OUT. */
static int write_from_ledger(struct adr_index *index, const char *name,
                             const struct adr_map *left_out, struct adr_str more,
                             struct adr_error *err)
{
    struct adr_folder *folder = index->folder;
    struct adr_arena scratch = {0};
    struct adr_output output;
    struct adr_post post;

    adr_stored_open(folder, name, &output);
    for (struct adr_rows row =
             ADR_QUERY(folder->db, "SELECT number FROM copies WHERE file = ? ORDER BY number",
                       ADR_SQL_INT(adr_stored_number(folder, name)));
         adr_rows_next(&row); adr_arena_reset(&scratch)) {
        if (!adr_map_get(left_out, (uint64_t)adr_rows_int(&row, 0)) &&
            adr_record_load(&folder->review, adr_rows_int(&row, 0), &post, &scratch))
            adr_post_write(&post, &output.text);
        adr_output_drain(&output);
    }
    adr_buffer_add(&output.text, more);
    adr_arena_release(&scratch);
    return adr_stored_commit(index, name, &output, 0, err);
}

int adr_stored_revise(struct adr_index *index, const char *name, const int64_t *numbers,
                      size_t count, struct adr_str more, struct adr_error *err)
{
    struct adr_map left_out = {.arena = index->folder->arena};

    for (size_t i = 0; i < count; i++)
        *adr_map_at(&left_out, (uint64_t)numbers[i]) = 1;
    return write_from_ledger(index, name, &left_out, more, err);
}

void adr_stamp_case(const struct adr_folder *folder, struct adr_post *post,
                    struct adr_str first_seen, struct adr_str source)
{
    struct adr_buffer time = {.arena = post->arena};

    adr_json_put_string(&time, first_seen);
    adr_post_set_member(post, "first_seen", adr_buffer_str(&time));
    if (!folder->key.data)
        adr_post_set_member(post, "dump", source);
}

struct migration {
    const struct adr_folder *folder;
    struct adr_str first_seen, source;
    struct adr_output output;
    size_t lines;
    bool is_needed;
};

static void look_at_line(void *context, struct adr_str line, struct adr_arena *scratch)
{
    struct migration *migration = context;
    struct adr_post post;

    if (!migration->lines++ && !adr_post_parse(&post, line, scratch))
        migration->is_needed = !adr_post_member(&post, "first_seen").data;
}

static void migrate_line(void *context, struct adr_str line, struct adr_arena *scratch)
{
    struct migration *migration = context;
    struct adr_post post;

    if (adr_post_parse(&post, line, scratch) || adr_post_member(&post, "first_seen").data) {
        adr_buffer_add(&migration->output.text, line);
        return;
    }
    adr_stamp_case(migration->folder, &post, migration->first_seen, migration->source);
    adr_post_write(&post, &migration->output.text);
    adr_output_drain(&migration->output);
}

/* The cases of 0.1.0 were first seen when their manifest was written. */
static int migrate(struct adr_index *index, const char *name, const char *manifest,
                   struct adr_str edition, struct adr_error *err)
{
    struct adr_folder *folder = index->folder;
    const char *path = ADR_PATH(folder, "%s", name);
    struct stat file = {0};

    if (stat(manifest, &file) < 0)
        stat(path, &file);
    struct migration migration = {
        folder, adr_time_text(file.st_mtime, folder->arena),
        .source = adr_source_of(adr_parts_of_edition(edition, folder->arena).name, folder->arena)};

    adr_stored_open(folder, name, &migration.output);
    return adr_stored_commit(index, name, &migration.output,
                             visit_lines(path, migrate_line, &migration, err), err);
}

static int sync_file(struct adr_index *index, const char *name, struct adr_error *err)
{
    struct adr_folder *folder = index->folder;
    const char *path = ADR_PATH(folder, "%s", name),
               *ending = ends_in(name, ".jsonl.gz") ? ".jsonl.gz" : ".versions.gz";
    struct adr_str stamp = stamp_of(path, folder->arena),
                   known = ADR_FETCH(folder->arena, folder->db,
                                     "SELECT stamp FROM files WHERE name = ?",
                                     ADR_SQL_TEXT(adr_str_of(name)));
    struct migration look = {0};

    if (adr_str_equal(stamp, known))
        return adr_db_check(folder->db, 0, err);
    int rc = visit_lines(path, look_at_line, &look, err);
    struct adr_str edition =
        ends_in(name, ending)
            ? adr_str_slice(adr_str_of(name), strlen("cases/"), strlen(name) - strlen(ending))
            : ADR_STR("");
    const char *manifest = ADR_PATH(folder, "manifests/%.*s.json", ADR_STR_ARG(edition));

    if (rc < 0)
        return -1;
    bool is_damaged = rc > 0 || (adr_str_starts(stamp, ADR_STR("0 ")) && ends_in(name, ".gz"));

    if (is_damaged && known.size) {
        adr_report(folder, ADR_OK, "%s was damaged, and is restored from the ledger", path);
        return adr_stored_revise(index, name, NULL, 0, ADR_STR(""), err);
    }
    if (is_damaged) {
        adr_report(folder, ADR_DAMAGED,
                   "%s is damaged; what can be read is kept, and its dump is read again if it is "
                   "still there",
                   path);
        unlink(manifest);
    }
    if (look.is_needed && ends_in(name, ".jsonl.gz"))
        return migrate(index, name, manifest, edition, err);
    if (index_file(index, name, err) < 0)
        return -1;
    return is_damaged ? adr_stored_revise(index, name, NULL, 0, ADR_STR(""), err) : 0;
}

int adr_stored_sync(struct adr_index *index, struct adr_error *err)
{
    struct adr_folder *folder = index->folder;
    struct adr_list paths = {0}, lost = {0};

    if (adr_list_files(ADR_PATH(folder, "%s", "cases"), &paths, folder->arena, err) < 0)
        return -1;
    if (folder->is_ledger_new && paths.count)
        adr_report(folder, ADR_OK,
                   folder->is_from_0_1
                       ? "%s was written by adrpipe 0.1.0, and is brought up to date"
                       : "the ledger of %s is rebuilt from the files, since it was lost or could "
                         "not be used",
                   folder->out);
    for (struct adr_rows row = ADR_QUERY(folder->db, "SELECT name FROM files");
         adr_rows_next(&row);) {
        const char *name = adr_arena_copy(folder->arena, adr_rows_text(&row, 0)).data;

        if (!adr_file_exists(ADR_PATH(folder, "%s", name)))
            ADR_APPEND(folder->arena, lost.items, lost.count, name);
    }
    if (lost.count)
        adr_report(folder, ADR_OK, "%zu missing files, such as %s, are restored from the ledger",
                   lost.count, lost.items[0]);
    for (size_t i = 0; i < lost.count; i++)
        if (adr_stored_revise(index, lost.items[i], NULL, 0, ADR_STR(""), err) < 0)
            return -1;
    for (size_t i = 0; i < paths.count; i++)
        if (ends_in(paths.items[i], ".gz") &&
            sync_file(index, paths.items[i] + strlen(folder->out) + 1, err) < 0)
            return -1;
    return sync_file(index, ADR_TRACES_FILE, err);
}
