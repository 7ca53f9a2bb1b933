/* index.c - `copies` has a row for each stored record. Its cluster is its group when traces and
 * deletions are counted in, and is always grouped whole. `links` and `bands` lead from a copy to
 * every other that it might join. */
#include "adrbatch/index.h"

#include "repeats/collapse.h"
#include "repeats/deleted.h"
#include "review/casebook.h"
#include "json/reader.h"

#include <stdlib.h>

enum { MAX_WAITING = 5000 }; /* It bounds memory, however large a dump is. */

struct adr_member {
    struct adr_copy copy; /* Its place is its number. */
    struct adr_str file;
    int64_t cluster;
    bool was_deleted;
};

static void add_member(struct adr_index *index, struct adr_member member)
{
    index->places.arena = index->clusters.arena = &index->arena;
    *adr_map_at(&index->places, member.copy.place) = 1;
    ADR_APPEND(&index->arena, index->members, index->count, member);
}

static void load_cluster(struct adr_index *index, int64_t cluster)
{
    struct adr_arena scratch = {0};
    struct adr_post post;

    index->clusters.arena = &index->arena;
    if ((*adr_map_at(&index->clusters, (uint64_t)cluster))++)
        return;
    for (struct adr_rows row = ADR_QUERY(index->folder->db,
                                         "SELECT copies.number, name, is_deleted FROM copies "
                                         "JOIN files ON files.number = file WHERE cluster = ?",
                                         ADR_SQL_INT(cluster));
         adr_rows_next(&row); adr_arena_reset(&scratch)) {
        int64_t number = adr_rows_int(&row, 0);

        if (adr_map_get(&index->places, (uint64_t)number) ||
            !adr_record_load(&index->folder->review, number, &post, &scratch))
            continue;
        struct adr_member member = {adr_copy_of(&post, &index->arena),
                                    adr_arena_copy(&index->arena, adr_rows_text(&row, 1)), cluster,
                                    adr_rows_int(&row, 2)};

        member.copy.place = (uint64_t)number;
        add_member(index, member);
        adr_casebook_remove(&index->folder->review, number);
    }
    adr_arena_release(&scratch);
}

static int64_t cluster_of(struct adr_index *index, int64_t number)
{
    return ADR_RUN(index->folder->db, "SELECT cluster FROM copies WHERE number = ?",
                   ADR_SQL_INT(number));
}

static void load_neighbour(struct adr_index *index, int64_t number)
{
    if (!adr_map_get(&index->places, (uint64_t)number))
        load_cluster(index, cluster_of(index, number));
}

static void follow(struct adr_index *index, struct adr_link link)
{
    for (struct adr_rows row =
             ADR_QUERY(index->folder->db, "SELECT copy FROM links WHERE hash = ? AND seeks >= ?",
                       ADR_SQL_INT(link.hash), ADR_SQL_INT(!link.seeks));
         adr_rows_next(&row);)
        load_neighbour(index, adr_rows_int(&row, 0));
}

static void load_linked(struct adr_index *index, size_t seeds, struct adr_arena *scratch)
{
    struct adr_map followed = {.arena = &index->arena};

    for (size_t i = 0; i < seeds; i++, adr_arena_reset(scratch)) {
        struct adr_links links = adr_links_of(&index->members[i].copy, scratch);

        for (size_t k = 0; k < links.count; k++)
            if (!(*adr_map_at(&followed, links.items[k].hash + links.items[k].seeks))++)
                follow(index, links.items[k]);
    }
}

/* A row for each band would make a day's additions touch most of a large index. So a copy's bands
 * are one row, kept beside those of the copies with the same drugs and reactions. */
static void load_near(struct adr_index *index, size_t seeds)
{
    struct adr_map wanted = {.arena = &index->arena}, scanned = wanted;

    for (size_t i = 0; i < seeds; i++) {
        const struct adr_fingerprint *print = &index->members[i].copy.print;

        for (size_t band = 0; band < print->band_count; band++)
            *adr_map_at(&wanted, adr_findings_hash(print) ^ (uint32_t)print->bands[band]) = 1;
    }
    for (size_t i = 0; i < seeds; i++) {
        uint64_t findings = adr_findings_hash(&index->members[i].copy.print);

        if (!index->members[i].copy.print.band_count || (*adr_map_at(&scanned, findings))++)
            continue;
        for (struct adr_rows row =
                 ADR_QUERY(index->folder->db, "SELECT copy, bands FROM bands WHERE findings = ?",
                           ADR_SQL_INT(findings));
             adr_rows_next(&row);) {
            struct adr_str bands = adr_rows_text(&row, 1);
            bool is_shared = false;

            for (uint32_t band; !is_shared && bands.size >= sizeof band;
                 bands = adr_str_from(bands, sizeof band)) {
                memcpy(&band, bands.data, sizeof band);
                is_shared = adr_map_get(&wanted, findings ^ band);
            }
            if (is_shared)
                load_neighbour(index, adr_rows_int(&row, 0));
        }
    }
}

/* As adruniq would read them from the files. */
static int in_order_of_files(const void *left, const void *right)
{
    const struct adr_member *a = left, *b = right;
    int order = adr_str_compare(a->file, b->file);

    return order ? order : (a->copy.place > b->copy.place) - (a->copy.place < b->copy.place);
}

static int enter_case(void *context, const struct adr_collapsed *group, struct adr_arena *scratch)
{
    struct adr_review *review = context;
    struct adr_post post;

    if (!adr_record_load(review, (int64_t)group->place, &post, scratch))
        return -1;
    adr_post_set_group(&post, group);
    struct adr_case found = adr_case_of(review, &post);

    adr_casebook_enter(review, (int64_t)group->place, &found, adr_order_of(found.key), true);
    return 0;
}

static void load_list(struct adr_index *index)
{
    struct adr_folder *folder = index->folder;

    index->list = (struct adr_deleted_list){{.arena = folder->arena}, .aggregate_key = folder->key};
    for (struct adr_rows row = ADR_QUERY(folder->db, "SELECT keys FROM entries");
         adr_rows_next(&row);)
        for (struct adr_str rest = adr_rows_text(&row, 0), name; adr_str_cut(&rest, '\n', &name);)
            if (name.size)
                adr_deleted_list_add(&index->list, (struct adr_deleted_entry){.name = name});
    index->has_list = true;
}

void adr_index_settle(struct adr_index *index)
{
    struct adr_arena scratch = {0};
    struct adr_copies copies = {0};
    size_t seeds = index->count;

    if (seeds) {
        load_linked(index, seeds, &scratch);
        load_near(index, seeds);
        adr_sort(index->members, index->count, sizeof *index->members, in_order_of_files);
        for (size_t i = 0; i < index->count; i++)
            adr_copies_add(&copies, index->members[i].copy);
        if (!index->has_list)
            load_list(index);
        adr_group_copies(copies);
        adr_mark_deleted(copies, &index->list);
        adr_mark_retracted(copies);
        for (size_t i = 0; i < copies.count; i++) {
            const struct adr_copy *copy = &copies.items[i];
            int64_t cluster = (int64_t)copies.items[copy->group].place;

            if (cluster != index->members[i].cluster ||
                copy->is_deleted != index->members[i].was_deleted)
                ADR_RUN(index->folder->db,
                        "UPDATE copies SET cluster = ?, is_deleted = ? WHERE number = ?",
                        ADR_SQL_INT(cluster), ADR_SQL_INT(copy->is_deleted),
                        ADR_SQL_INT(copy->place));
        }
        adr_collapse(&copies, enter_case, &index->folder->review);
        adr_outdate_views(index->folder);
    }
    free(copies.items);
    adr_arena_release(&scratch);
    adr_arena_reset(&index->arena);
    index->members = NULL;
    index->count = 0;
    index->places = index->clusters = (struct adr_map){.arena = &index->arena};
}

static void settle_if_full(struct adr_index *index)
{
    if (index->count >= MAX_WAITING)
        adr_index_settle(index);
}

/* Runs SQL with the hash, `seeks` and the copy of each link. A verdict on a key that the copy
 * stands for must lead to it too. */
static void change_links(struct adr_db *db, const char *sql, const struct adr_copy *copy,
                         struct adr_arena *scratch)
{
    struct adr_links links = adr_links_of(copy, scratch);

    for (size_t i = 0; i < links.count; i++)
        ADR_RUN(db, sql, ADR_SQL_INT(links.items[i].hash), ADR_SQL_INT(links.items[i].seeks),
                ADR_SQL_INT(copy->place));
    for (struct adr_json_walk key = adr_json_walk(copy->stands_for); adr_json_next(&key);)
        ADR_RUN(db, sql, ADR_SQL_INT(adr_hash(adr_json_string(key.value, scratch))),
                ADR_SQL_INT(false), ADR_SQL_INT(copy->place));
}

void adr_index_add(struct adr_index *index, int64_t file, struct adr_str name, uint64_t line,
                   struct adr_post *post)
{
    struct adr_db *db = index->folder->db;
    int64_t number = adr_record_store(&index->folder->review, post);
    struct adr_member member = {adr_copy_of(post, &index->arena), name, .cluster = number};
    const struct adr_fingerprint *print = &member.copy.print;
    uint32_t bands[ADR_MAX_BANDS];

    member.copy.place = (uint64_t)number;
    ADR_RUN(db, "INSERT INTO copies VALUES (?1, ?2, ?3, ?4, ?1, 0)", ADR_SQL_INT(number),
            ADR_SQL_INT(file), ADR_SQL_INT(line), ADR_SQL_INT(member.copy.form));
    change_links(db, "INSERT OR IGNORE INTO links VALUES (?, ?, ?)", &member.copy, post->arena);
    for (size_t band = 0; band < print->band_count; band++)
        bands[band] = (uint32_t)print->bands[band];
    struct adr_str packed = {(const char *)bands, print->band_count * sizeof *bands};

    if (packed.size)
        ADR_RUN(db, "INSERT INTO bands VALUES (?, ?, ?)", ADR_SQL_INT(adr_findings_hash(print)),
                ADR_SQL_INT(number), ADR_SQL_BLOB(packed));
    add_member(index, member);
    settle_if_full(index);
}

void adr_index_remove(struct adr_index *index, const int64_t *numbers, size_t count)
{
    struct adr_review *review = &index->folder->review;
    struct adr_arena scratch = {0};
    int64_t *clusters = adr_resize(NULL, count * sizeof *clusters);
    struct adr_post post;
    size_t removed = 0;

    if (count) {
        adr_index_settle(index);
        adr_outdate_views(index->folder);
    }
    for (; removed < count && adr_record_load(review, numbers[removed], &post, &scratch);
         removed++) {
        struct adr_db_value number = ADR_SQL_INT(numbers[removed]);
        struct adr_copy copy = adr_copy_of(&post, &scratch);

        copy.place = (uint64_t)number.number;
        clusters[removed] = cluster_of(index, number.number);
        adr_casebook_remove(review, number.number);
        change_links(&review->db, "DELETE FROM links WHERE (hash, seeks, copy) = (?, ?, ?)", &copy,
                     &scratch);
        ADR_RUN(&review->db, "DELETE FROM bands WHERE findings = ? AND copy = ?",
                ADR_SQL_INT(adr_findings_hash(&copy.print)), number);
        ADR_RUN(&review->db, "DELETE FROM copies WHERE number = ?", number);
        ADR_RUN(&review->db, "DELETE FROM records WHERE number = ?", number);
        adr_arena_reset(&scratch);
    }
    for (size_t i = 0; i < removed; i++) {
        load_cluster(index, clusters[i]);
        settle_if_full(index);
    }
    free(clusters);
    adr_arena_release(&scratch);
}

void adr_index_touch(struct adr_index *index, struct adr_str name)
{
    follow(index, (struct adr_link){adr_hash(name), true});
    settle_if_full(index);
}

bool adr_index_is_deleted(struct adr_index *index, struct adr_str key)
{
    return ADR_RUN(index->folder->db,
                   "SELECT 1 FROM links JOIN copies ON number = copy WHERE hash = ? AND is_deleted",
                   ADR_SQL_INT(adr_hash(key)));
}

void adr_index_release(struct adr_index *index)
{
    adr_arena_release(&index->arena);
}
