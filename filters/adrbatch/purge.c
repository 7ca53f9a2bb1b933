#include "adrbatch/purge.h"

#include "adrbatch/stored.h"
#include "repeats/traces.h"
#include "review/casebook.h"
#include "json/reader.h"

struct doomed {
    const char *file;
    int64_t *numbers;
    size_t count;
};

static void leave_trace(struct adr_folder *folder, struct adr_post *post, struct adr_map *traced,
                        struct adr_buffer *traces)
{
    struct adr_copy copy = adr_copy_of(post, post->arena);
    struct adr_str key = adr_copy_key(&copy, post->arena);

    adr_verdicts_forget(folder->db, key);
    for (struct adr_json_walk other = adr_json_walk(copy.stands_for); adr_json_next(&other);)
        adr_verdicts_forget(folder->db, adr_json_string(other.value, post->arena));
    /* A trace that has the post's words can also know its typed reposts. */
    if (!(*adr_map_at(traced, adr_hash_pair(adr_hash(key), copy.print.gist)))++ &&
        !ADR_RUN(folder->db,
                 "SELECT 1 FROM links AS own JOIN copies ON number = own.copy WHERE own.hash = ?1 "
                 "AND form = ?2 "
                 "AND (?3 = 0 OR EXISTS (SELECT 1 FROM links WHERE hash = ?3 AND copy = number))",
                 ADR_SQL_INT(adr_hash(key)), ADR_SQL_INT(ADR_DELETED_TRACE),
                 ADR_SQL_INT(copy.print.gist)))
        adr_write_deleted_trace(&copy, adr_post_member(post, "dump"), traces);
}

int adr_purge(struct adr_index *index, struct adr_buffer *traces, struct adr_error *err)
{
    struct adr_folder *folder = index->folder;
    struct adr_arena *arena = folder->arena, scratch = {0};
    struct adr_map traced = {.arena = arena};
    struct doomed *files = NULL;
    struct adr_post post;
    size_t count = 0;

    for (struct adr_rows row = ADR_QUERY(
             folder->db,
             "SELECT copies.number, name FROM copies CROSS JOIN files ON files.number = file "
             "WHERE is_deleted = 1 AND form IN (?, ?) ORDER BY name, 1",
             ADR_SQL_INT(ADR_FULL_RECORD), ADR_SQL_INT(ADR_VERSION_TRACE));
         adr_rows_next(&row) &&
         adr_record_load(&folder->review, adr_rows_int(&row, 0), &post, &scratch);
         adr_arena_reset(&scratch)) {
        if (!count || !adr_str_is(adr_rows_text(&row, 1), files[count - 1].file))
            ADR_APPEND(arena, files, count,
                       (struct doomed){.file = adr_arena_copy(arena, adr_rows_text(&row, 1)).data});
        ADR_APPEND(arena, files[count - 1].numbers, files[count - 1].count, adr_rows_int(&row, 0));
        leave_trace(folder, &post, &traced, traces);
    }
    adr_arena_release(&scratch);
    /* The traces come first. They outlast the posts, for the reposts in later dumps and after a
     * kill. */
    int rc = traces->size
                 ? adr_stored_revise(index, ADR_TRACES_FILE, NULL, 0, adr_buffer_str(traces), err)
                 : 0;

    traces->size = 0;
    for (size_t i = 0; rc == 0 && i < count; i++)
        rc = adr_stored_revise(index, files[i].file, files[i].numbers, files[i].count, ADR_STR(""),
                               err);
    return adr_db_check(folder->db, rc, err);
}
