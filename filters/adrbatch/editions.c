#include "adrbatch/editions.h"

#include "adrbatch/deletions.h"
#include "adrbatch/names.h"
#include "adrbatch/stored.h"
#include "review/casebook.h"
#include "json/reader.h"
#include "json/writer.h"

#include <stdlib.h>

/* The ways in which a new case may be a stored one again, the surest first. */
enum likeness {
    SAME_KEY,
    SAME_TEXT, /* It has no id, and the one made for it changed with the reading of its time. */
    CORRECTED,
    LIKENESS_COUNT
};

enum { MAX_TRIED = 64 }; /* Of the stored cases that share a clue. */

struct storing {
    struct adr_index *index;
    struct adr_folder *folder;
    struct adr_arena arena, scratch;
    struct adr_str source;

    struct adr_copies fresh;
    uint32_t *predecessors; /* For each of those, its place in `old` plus one. */

    /* This edition's stored cases, then the earlier one's, then the traces of those suppressed. */
    struct adr_copies old;
    size_t end_of_own, end_of_earlier;
    bool *has_successor;
    bool is_read_again; /* The edition has been stored before. */
};

static void add_old(struct storing *storing, struct adr_rows row)
{
    struct adr_post post;

    for (; adr_rows_next(&row); adr_arena_reset(&storing->scratch)) {
        if (!adr_record_load(&storing->folder->review, adr_rows_int(&row, 0), &post,
                             &storing->scratch))
            return;
        struct adr_copy copy = adr_copy_of(&post, &storing->arena);

        copy.place = (uint64_t)adr_rows_int(&row, 0);
        if (copy.form == ADR_FULL_RECORD ||
            adr_str_equal(adr_post_member(&post, "dump"), storing->source))
            adr_copies_add(&storing->old, copy);
    }
}

static void load_old(struct storing *storing, const char *own, const char *earlier)
{
    static const char OF_FILE[] = "SELECT number FROM copies WHERE file = ? ORDER BY number";
    struct adr_folder *folder = storing->folder;

    add_old(storing, ADR_QUERY(folder->db, OF_FILE, ADR_SQL_INT(adr_stored_number(folder, own))));
    storing->end_of_own = storing->old.count;
    if (earlier)
        add_old(storing,
                ADR_QUERY(folder->db, OF_FILE, ADR_SQL_INT(adr_stored_number(folder, earlier))));
    storing->end_of_earlier = storing->old.count;
    storing->is_read_again = adr_stored_number(folder, own);
    if (earlier || storing->is_read_again)
        add_old(storing,
                ADR_QUERY(folder->db, "SELECT number FROM copies WHERE is_deleted = 1 AND form = ?",
                          ADR_SQL_INT(ADR_DELETED_TRACE)));
    storing->has_successor = ADR_NEW(&storing->arena, bool, storing->old.count);
}

static int load_fresh(struct storing *storing, struct adr_spool *cases, struct adr_error *err)
{
    struct adr_str record;
    struct adr_post post;
    int rc = 0;

    for (uint64_t place = 0;
         storing->old.count &&
         (rc = adr_spool_read(cases, &place, &record, &storing->scratch, err)) > 0;
         adr_arena_reset(&storing->scratch)) {
        adr_post_parse(&post, record, &storing->scratch);
        adr_copies_add(&storing->fresh, adr_copy_of(&post, &storing->arena));
    }
    storing->predecessors = ADR_NEW(&storing->arena, uint32_t, storing->fresh.count);
    return rc;
}

/* 0 if the copy cannot be matched in that way. */
static uint64_t clue_of(const struct adr_copy *copy, enum likeness likeness)
{
    const struct adr_fingerprint *print = &copy->print;
    bool has_no_id = adr_is_made_id(copy->id);

    if (likeness == SAME_KEY)
        return adr_hash_pair(print->id, print->text);
    if (likeness == SAME_TEXT) /* A trace no longer shows whether its post had an id. */
        return has_no_id || copy->form == ADR_DELETED_TRACE ? print->text : 0;
    if (!print->word_count || print->has_global_id) /* Those ids have edits of their own. */
        return 0;
    return adr_hash_pair(adr_hash_pair(has_no_id ? 0 : print->id, adr_hash(copy->created_at)),
                         adr_findings_hash(print));
}

/* With neither an id nor a time to go by, a short text is too easily like another person's. */
static bool is_correction(const struct adr_copy *fresh, const struct adr_copy *old)
{
    if (!fresh->created_at.size && adr_is_made_id(fresh->id))
        return fresh->print.is_long && adr_fingerprints_near(&fresh->print, &old->print);
    return adr_could_be_correction(&fresh->print, &old->print);
}

/* In another edition, the same words at another time are another post. */
static bool is_free(const struct storing *storing, size_t old, enum likeness likeness)
{
    bool is_earlier = old >= storing->end_of_own && old < storing->end_of_earlier;

    return !storing->has_successor[old] &&
           (likeness != SAME_TEXT || (storing->is_read_again && !is_earlier));
}

static void match(struct storing *storing, enum likeness likeness)
{
    struct adr_map firsts = {.arena = &storing->scratch};
    uint32_t *next =
        ADR_NEW(firsts.arena, uint32_t, storing->old.count + 1); /* By place plus one. */

    for (size_t i = storing->old.count; i > 0; i--) {
        uint64_t clue =
            is_free(storing, i - 1, likeness) ? clue_of(&storing->old.items[i - 1], likeness) : 0;

        if (clue) {
            next[i] = adr_map_get(&firsts, clue);
            *adr_map_at(&firsts, clue) = (uint32_t)i;
        }
    }
    for (size_t i = 0; i < storing->fresh.count; i++) {
        const struct adr_copy *fresh = &storing->fresh.items[i];
        uint64_t clue = storing->predecessors[i] ? 0 : clue_of(fresh, likeness);
        uint32_t *link = clue ? adr_map_at(&firsts, clue) : &next[0];

        for (size_t tried = 0; *link && tried < MAX_TRIED; tried++, link = &next[*link]) {
            if (likeness == CORRECTED && !is_correction(fresh, &storing->old.items[*link - 1]))
                continue;
            storing->predecessors[i] = *link;
            storing->has_successor[*link - 1] = true;
            *link = next[*link];
            break;
        }
    }
    adr_arena_reset(&storing->scratch);
}

/* A run that was killed may have stored a case here and not yet taken it from the earlier edition.
 */
static void match_leftovers(struct storing *storing)
{
    struct adr_string_map keys = {.arena = &storing->scratch};

    for (size_t i = 0; i < storing->end_of_earlier; i++) {
        const struct adr_copy *old = &storing->old.items[i];
        struct adr_str key = adr_copy_key(old, keys.arena);

        if (i >= storing->end_of_own) {
            storing->has_successor[i] |= adr_string_map_get(&keys, key) > 0;
        } else if (storing->has_successor[i]) {
            *adr_string_map_at(&keys, key) = 1;
            for (struct adr_json_walk other = adr_json_walk(old->stands_for);
                 adr_json_next(&other);)
                *adr_string_map_at(&keys, adr_json_string(other.value, keys.arena)) = 1;
        }
    }
    adr_arena_reset(&storing->scratch);
}

/* Verdicts on the earlier key reach the post through `stands_for`. */
static void inherit_keys(struct adr_post *post, const struct adr_copy *fresh,
                         const struct adr_copy *old)
{
    struct adr_buffer keys = {.arena = post->arena};
    struct adr_str key = adr_copy_key(old, post->arena);

    adr_json_open(&keys, '[');
    if (!adr_str_equal(key, adr_copy_key(fresh, post->arena)))
        adr_json_put_string(&keys, key);
    for (struct adr_json_walk earlier = adr_json_walk(old->stands_for); adr_json_next(&earlier);)
        adr_json_put_raw(&keys, earlier.value);
    adr_buffer_byte(&keys, ']');
    if (keys.size > 2)
        adr_post_set_member(post, "stands_for", adr_buffer_str(&keys));
}

/* A case that a reviewer has confirmed stays, even if new models no longer find it. */
static void keep_confirmed(struct storing *storing, struct adr_output *output)
{
    struct adr_review *review = &storing->folder->review;
    struct adr_post post;

    for (size_t i = 0; i < storing->end_of_own; i++, adr_arena_reset(&storing->scratch)) {
        if (storing->has_successor[i] ||
            !adr_record_load(review, (int64_t)storing->old.items[i].place, &post,
                             &storing->scratch))
            continue;
        if (adr_case_of(review, &post).is_confirmed)
            adr_post_write(&post, &output->text);
        adr_output_drain(output);
    }
}

/* So do its confirmed pairs. It returns whether it has put the stored record in the place of POST.
 */
static bool keeps_findings(struct storing *storing, struct adr_post *post,
                           const struct adr_copy *old)
{
    struct adr_review *review = &storing->folder->review;
    struct adr_post stored;

    if (!adr_verdicts_latest(&review->db) ||
        !adr_record_load(review, (int64_t)old->place, &stored, post->arena) ||
        !adr_str_equal(stored.text, post->text))
        return false;
    struct adr_case before = adr_case_of(review, &stored), after = adr_case_of(review, post);

    for (const struct adr_case_row *row = before.rows; row < before.rows + before.row_count;
         row++) {
        bool is_lost = row->meaning == ADR_YES;

        for (size_t i = 0; is_lost && i < after.row_count; i++)
            is_lost =
                !adr_verdict_is_on(&row->verdict, after.rows[i].substance, after.rows[i].term);
        if (is_lost) {
            *post = stored;
            return true;
        }
    }
    return false;
}

static int write_cases(struct storing *storing, const char *name, struct adr_spool *cases,
                       struct adr_error *err)
{
    struct adr_output output;
    struct adr_str record;
    struct adr_post post;
    uint64_t place = 0;
    int rc;

    adr_stored_open(storing->folder, name, &output);
    for (size_t i = 0; (rc = adr_spool_read(cases, &place, &record, &storing->scratch, err)) > 0;
         i++, adr_arena_reset(&storing->scratch)) {
        uint32_t predecessor = i < storing->fresh.count ? storing->predecessors[i] : 0;
        const struct adr_copy *old = predecessor ? &storing->old.items[predecessor - 1] : NULL;

        if (old && old->form == ADR_DELETED_TRACE)
            continue;
        adr_post_parse(&post, record, &storing->scratch);
        adr_stamp_case(storing->folder, &post,
                       old && old->first_seen.size ? old->first_seen : storing->folder->now,
                       storing->source);
        if (old && !keeps_findings(storing, &post, old))
            inherit_keys(&post, &storing->fresh.items[i], old);
        adr_post_write(&post, &output.text);
        adr_output_drain(&output);
    }
    keep_confirmed(storing, &output);
    return adr_stored_commit(storing->index, name, &output, rc, err);
}

/* Most posts with a network's id are no case and no edit of one, and leave no trace. */
static bool matters(struct storing *storing, struct adr_str record)
{
    struct adr_post post;

    adr_post_parse(&post, record, &storing->scratch);
    struct adr_copy copy = adr_copy_of(&post, &storing->scratch);

    return copy.form == ADR_DELETION || copy.print.edit_of || copy.edited_at.size ||
           ADR_RUN(storing->folder->db,
                   "SELECT 1 FROM links JOIN copies ON number = copy WHERE hash = ? AND form = ?",
                   ADR_SQL_INT(copy.print.id), ADR_SQL_INT(ADR_FULL_RECORD));
}

static int write_versions(struct storing *storing, const char *cases, const char *name,
                          struct adr_harvest *harvest, struct adr_error *err)
{
    struct adr_output output;
    struct adr_str record;
    bool is_needed = adr_stored_number(storing->folder, name);
    int rc;

    adr_stored_open(storing->folder, name, &output);
    for (uint64_t place = 0;
         (rc = adr_spool_read(&harvest->versions, &place, &record, &storing->scratch, err)) > 0;
         adr_arena_reset(&storing->scratch)) {
        if (!matters(storing, record))
            continue;
        adr_buffer_add(&output.text, record);
        adr_output_drain(&output);
        is_needed = true;
    }
    adr_bind_deletions(storing->folder, cases, name, harvest, &output.text);
    if (is_needed || output.text.size)
        return adr_stored_commit(storing->index, name, &output, rc, err);
    adr_output_commit(&output, -1, err);
    return rc;
}

static int take_from_earlier(struct storing *storing, const char *earlier, struct adr_error *err)
{
    int64_t *numbers = NULL;
    size_t count = 0;

    for (size_t i = storing->end_of_own; i < storing->end_of_earlier; i++)
        if (storing->has_successor[i])
            ADR_APPEND(&storing->arena, numbers, count, (int64_t)storing->old.items[i].place);
    return count ? adr_stored_revise(storing->index, earlier, numbers, count, ADR_STR(""), err) : 0;
}

int adr_edition_store(struct adr_index *index, const char *edition, struct adr_harvest *harvest,
                      struct adr_error *err)
{
    struct adr_arena *arena = index->folder->arena;
    struct adr_edition_parts parts = adr_parts_of_edition(adr_str_of(edition), arena);
    struct storing storing = {index, index->folder, .source = adr_source_of(parts.name, arena)};
    const char *own = adr_arena_printf(arena, "cases/%s.jsonl.gz", edition),
               *earlier =
                   parts.number > 1
                       ? adr_arena_printf(arena, "cases/%s.jsonl.gz",
                                          adr_edition_name(parts.name, parts.number - 1, arena))
                       : NULL;

    load_old(&storing, own, earlier);
    int rc = load_fresh(&storing, &harvest->cases, err);

    for (enum likeness likeness = SAME_KEY; likeness < LIKENESS_COUNT; likeness++)
        match(&storing, likeness);
    match_leftovers(&storing);
    if (rc < 0 || write_cases(&storing, own, &harvest->cases, err) < 0 ||
        take_from_earlier(&storing, earlier, err) < 0 ||
        write_versions(&storing, own, adr_arena_printf(arena, "cases/%s.versions.gz", edition),
                       harvest, err) < 0)
        rc = -1;
    ADR_RUN(index->folder->db, "REPLACE INTO local_posts VALUES (?, ?)",
            ADR_SQL_TEXT(adr_str_of(edition)), ADR_SQL_BLOB(adr_buffer_str(&harvest->local_posts)));
    free(storing.fresh.items);
    free(storing.old.items);
    adr_arena_release(&storing.scratch);
    adr_arena_release(&storing.arena);
    return rc;
}
