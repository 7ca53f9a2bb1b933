/* suppress.c - `entries` has the state of each entry, and in `keys` the lines that it suppresses.
 * `local_posts` has each edition's struct adr_local_post, for cases and other posts alike. */
#include "adrbatch/suppress.h"

#include "adrbatch/stages.h"
#include "base/files.h"
#include "repeats/traces.h"
#include "review/casebook.h"
#include "review/stamps.h"
#include "json/reader.h"

/* The ledger stores these values. */
enum state {
    UNSEEN,
    SETTLED,
    LASTING,   /* It is in force, and has not been looked for yet. */
    LISTED,    /* It is to be bound, and has not been reported. */
    UNMATCHED, /* It has been reported, and is bound to the first post that has it. */
    UNCERTAIN, /* The same, but it may have meant a post in a dump whose ids are not known. */
    REFUSED,   /* It is reported in every run. */
};

struct candidates {
    struct adr_buffer keys, trace_keys, descriptions, traces;
    struct adr_map posts;
    bool is_network_id, are_all_global;
};

static void touch(struct adr_suppression *suppression, struct adr_str names)
{
    struct adr_arena scratch = {0};

    for (struct adr_str name; adr_str_cut(&names, '\n', &name); adr_arena_reset(&scratch)) {
        struct adr_id_forms forms = adr_id_forms_of(&suppression->list, name, &scratch);

        for (size_t i = 0; name.size && i < forms.count; i++)
            adr_index_touch(suppression->index, forms.items[i]);
    }
    adr_arena_release(&scratch);
}

static void set_entry(struct adr_folder *folder, const struct adr_deleted_entry *entry,
                      enum state state, struct adr_str keys)
{
    ADR_RUN(folder->db, "REPLACE INTO entries VALUES (?, ?, ?, ?)", ADR_SQL_TEXT(entry->name),
            ADR_SQL_INT(state), ADR_SQL_INT(entry->repeats), ADR_SQL_TEXT(keys));
}

static void add_candidate(struct candidates *found, struct adr_str key, uint64_t post,
                          const char *about)
{
    *adr_map_at(&found->posts, post) = 1;
    if (strstr(found->keys.size ? found->keys.data : "", key.data))
        return;
    adr_buffer_printf(&found->keys, "%s\n", key.data);
    adr_buffer_printf(&found->descriptions, "\n    %s (%s)", key.data, about);
}

static void find_stored(struct adr_folder *folder, uint64_t id, struct candidates *found)
{
    struct adr_arena *arena = found->keys.arena;
    struct adr_post post;

    for (struct adr_rows row =
             ADR_QUERY(folder->db,
                       "SELECT copy, cluster, name FROM links JOIN copies ON copies.number = copy "
                       "JOIN files ON files.number = file WHERE hash = ? AND form != ?",
                       ADR_SQL_INT(id), ADR_SQL_INT(ADR_DELETION));
         adr_rows_next(&row) &&
         adr_record_load(&folder->review, adr_rows_int(&row, 0), &post, arena);) {
        struct adr_copy copy = adr_copy_of(&post, arena);
        struct adr_str key = adr_copy_key(&copy, arena);

        found->is_network_id |= copy.print.repost_of == id || copy.print.edit_of == id;
        found->are_all_global &= copy.print.has_global_id;
        if (copy.form == ADR_DELETED_TRACE)
            adr_buffer_printf(&found->trace_keys, "%s\n", key.data);
        add_candidate(
            found, key, (uint64_t)adr_rows_int(&row, 1),
            copy.form == ADR_DELETED_TRACE
                ? "already removed"
                : adr_arena_printf(arena, "in %.*s", ADR_STR_ARG(adr_rows_text(&row, 2))));
    }
}

/* The posts that were no cases. They are gathered for all the entries in one pass. */
struct other_posts {
    struct adr_map firsts; /* By id, a place plus one. */
    struct other_post {
        struct adr_local_post hashes;
        const char *about;
        uint32_t next;
    } * items;
    size_t count;
};

static void gather_others(struct adr_suppression *suppression, const struct adr_map *ids,
                          struct other_posts *others)
{
    struct adr_folder *folder = suppression->index->folder;
    struct adr_arena *arena = others->firsts.arena;
    struct adr_local_post post;

    for (struct adr_rows row = ADR_QUERY(folder->db, "SELECT edition, hashes FROM local_posts");
         ids->count && adr_rows_next(&row);) {
        for (struct adr_str rest = adr_rows_text(&row, 1); rest.size >= sizeof post;
             rest = adr_str_from(rest, sizeof post)) {
            memcpy(&post, rest.data, sizeof post);
            if (!adr_map_get(ids, post.id) ||
                ADR_RUN(folder->db, "SELECT 1 FROM links WHERE hash = ?",
                        ADR_SQL_INT(adr_hash(adr_post_key(post.id, post.text, arena)))))
                continue;
            ADR_APPEND(arena, others->items, others->count,
                       (struct other_post){post,
                                           adr_arena_printf(arena, "no case, in %.*s",
                                                            ADR_STR_ARG(adr_rows_text(&row, 0))),
                                           adr_map_get(&others->firsts, post.id)});
            *adr_map_at(&others->firsts, post.id) = (uint32_t)others->count;
        }
    }
}

static struct candidates candidates_for(struct adr_suppression *suppression, struct adr_str name,
                                        const struct other_posts *others, struct adr_arena *arena)
{
    struct adr_folder *folder = suppression->index->folder;
    struct adr_id_forms forms = adr_id_forms_of(&suppression->list, name, arena);
    struct adr_buffer empty = {.arena = arena};
    struct candidates found = {
        empty, empty, empty, empty, {.arena = arena}, .are_all_global = true};

    for (size_t i = 0; i < forms.count; i++) {
        find_stored(folder, adr_hash(forms.items[i]), &found);
        for (uint32_t place = adr_map_get(&others->firsts, adr_hash(forms.items[i]));
             place && others->items; place = others->items[place - 1].next) {
            const struct other_post *other = &others->items[place - 1];
            struct adr_copy copy = {.print = {other->hashes.id, .text = other->hashes.text,
                                              .is_keyed = folder->key.data}};
            struct adr_str key = adr_copy_key(&copy, arena);

            add_candidate(&found, key, adr_hash(key), other->about);
            adr_write_deleted_trace(&copy, (struct adr_str){0}, &found.traces);
            found.are_all_global = false;
        }
    }
    return found;
}

/* Returns the entry's new state. IS_FINAL says that no more dumps will be read in this run. */
static enum state bind_entry(struct adr_suppression *suppression,
                             const struct adr_deleted_entry *entry, enum state state,
                             struct candidates found, bool is_final, struct adr_str *keys)
{
    struct adr_folder *folder = suppression->index->folder;
    const char *place = adr_arena_printf(found.keys.arena, "%s:%zu", entry->path, entry->line);

    if (found.is_network_id) {
        *keys = entry->name;
    } else if (folder->is_ledger_new && found.trace_keys.size) { /* It was bound before. */
        *keys = adr_buffer_str(&found.trace_keys);
    } else if (found.posts.count > 1 || (!found.posts.count && entry->is_doubtful)) {
        if (is_final && found.posts.count)
            adr_report(folder, ADR_FAILURE, ADR_SHARED_ENTRY "%s", entry->path, entry->line,
                       ADR_STR_ARG(entry->name), found.descriptions.data);
        else if (is_final)
            adr_report(folder, ADR_FAILURE, ADR_DOUBTFUL_ENTRY, entry->path, entry->line,
                       ADR_STR_ARG(entry->name));
        return REFUSED;
    } else if (!found.posts.count) {
        return state == REFUSED ? LISTED : state;
    } else if (state == UNCERTAIN && !found.are_all_global) {
        adr_report(folder, ADR_OK,
                   "%s: a later post has the id %.*s too, and stays; if it is the one that was "
                   "deleted, list its key:%s",
                   place, ADR_STR_ARG(entry->name), found.descriptions.data);
    } else {
        if (state == UNMATCHED && !found.are_all_global)
            adr_report(folder, ADR_OK,
                       "%s: the id %.*s has now come in, and that post is suppressed:%s", place,
                       ADR_STR_ARG(entry->name), found.descriptions.data);
        *keys = adr_buffer_str(&found.keys);
        adr_buffer_add(&suppression->traces, adr_buffer_str(&found.traces));
    }
    return SETTLED;
}

static bool is_stored(struct adr_suppression *suppression, struct adr_str name,
                      struct adr_arena *scratch)
{
    struct adr_id_forms forms = adr_id_forms_of(&suppression->list, name, scratch);

    for (size_t i = 0; i < forms.count; i++)
        if (ADR_RUN(suppression->index->folder->db, "SELECT 1 FROM links WHERE hash = ?",
                    ADR_SQL_INT(adr_hash(forms.items[i]))))
            return true;
    return false;
}

static enum state state_of(struct adr_folder *folder, struct adr_str name)
{
    return (enum state)ADR_RUN(folder->db, "SELECT state FROM entries WHERE name = ?",
                               ADR_SQL_TEXT(name));
}

static void report_unmatched(struct adr_folder *folder, const struct adr_deleted_entry *first,
                             size_t count)
{
    if (count)
        adr_report(folder, ADR_OK, "%s:%zu: %.*s matches nothing that is stored%s", first->path,
                   first->line, ADR_STR_ARG(first->name),
                   count > 1 ? adr_arena_printf(folder->arena, ", and neither do %zu other entries",
                                                count - 1)
                             : "");
}

static void bind_entries(struct adr_suppression *suppression, bool is_final)
{
    struct adr_folder *folder = suppression->index->folder;
    const struct adr_deleted_list *list = &suppression->list;
    struct adr_arena arena = {0}, scratch = {0};
    struct adr_map ids = {.arena = &arena};
    struct other_posts others = {.firsts = ids};
    struct adr_buffer bound = {.arena = &arena};
    const struct adr_deleted_entry *first_unmatched = NULL;
    size_t unmatched = 0;
    bool knows_all_ids =
        !ADR_RUN(folder->db,
                 "SELECT 1 FROM manifests WHERE edition NOT IN (SELECT edition FROM local_posts)");

    for (size_t i = 0; i < list->count; i++, adr_arena_reset(&scratch)) {
        struct adr_id_forms forms = adr_id_forms_of(list, list->entries[i].name, &scratch);

        for (size_t k = state_of(folder, list->entries[i].name) >= LISTED ? 0 : forms.count;
             k < forms.count; k++)
            *adr_map_at(&ids, adr_hash(forms.items[k])) = 1;
    }
    gather_others(suppression, &ids, &others);
    for (const struct adr_deleted_entry *entry = list->entries; entry < list->entries + list->count;
         entry++, adr_arena_reset(&scratch)) {
        enum state before = state_of(folder, entry->name), state = before;
        struct adr_str keys = ADR_KEY("");
        bool is_unmatched = false;

        if (state == LASTING && is_final) {
            is_unmatched = !is_stored(suppression, entry->name, &scratch);
            if (is_unmatched && entry->is_doubtful)
                state = REFUSED;
            else
                set_entry(folder, entry, SETTLED, entry->name);
        }
        if (state >= LISTED) {
            state = bind_entry(suppression, entry, state,
                               candidates_for(suppression, entry->name, &others, &scratch),
                               is_final, &keys);
            is_unmatched = state == LISTED && (is_final || !knows_all_ids);
            if (is_unmatched)
                state = knows_all_ids ? UNMATCHED : UNCERTAIN;
            if (state != before)
                set_entry(folder, entry, state, keys);
            adr_buffer_printf(&bound, "%.*s\n", ADR_STR_ARG(keys));
        }
        if (is_unmatched && !unmatched++)
            first_unmatched = entry;
    }
    report_unmatched(folder, first_unmatched, unmatched);
    suppression->index->has_list = false;
    touch(suppression, adr_buffer_str(&bound));
    adr_index_settle(suppression->index);
    adr_arena_release(&scratch);
    adr_arena_release(&arena);
}

static struct adr_list paths_of(struct adr_folder *folder)
{
    struct adr_list given = adr_config_list(&folder->cli->config, "adruniq.suppress"), paths = {0};
    const char *own = ADR_PATH(folder, "%s", "suppress.txt");

    for (size_t i = 0; i < given.count; i++)
        ADR_APPEND(folder->arena, paths.items, paths.count, given.items[i]);
    if (adr_file_exists(own))
        ADR_APPEND(folder->arena, paths.items, paths.count, own);
    return paths;
}

/* Returns whether the list can be used. */
static bool read_list(struct adr_suppression *suppression)
{
    struct adr_folder *folder = suppression->index->folder;
    struct adr_list paths = paths_of(folder);
    struct adr_error err;

    for (size_t i = 0; !suppression->is_read && !suppression->is_unreadable && i < paths.count; i++)
        if ((suppression->is_unreadable =
                 adr_deleted_list_read(&suppression->list, paths.items[i], &err) < 0))
            adr_report(folder, ADR_FAILURE,
                       "%s; until that is mended, no further post is suppressed", err.message);
    suppression->is_read = true;
    return !suppression->is_unreadable;
}

static void take_entry(struct adr_suppression *suppression, const struct adr_deleted_entry *entry,
                       struct adr_buffer *changed)
{
    struct adr_folder *folder = suppression->index->folder;
    struct adr_rows row =
        ADR_QUERY(folder->db, "SELECT state, repeats, keys FROM entries WHERE name = ?",
                  ADR_SQL_TEXT(entry->name));
    bool is_lasting = adr_is_post_key(entry->name) || adr_is_network_id(entry->name) ||
                      adr_is_made_id(entry->name);

    if (!adr_rows_next(&row)) {
        set_entry(folder, entry, is_lasting ? LASTING : LISTED,
                  is_lasting ? entry->name : ADR_STR(""));
        if (is_lasting)
            adr_buffer_printf(changed, "%.*s\n", ADR_STR_ARG(entry->name));
    } else if (entry->repeats != (size_t)adr_rows_int(&row, 1)) {
        enum state state = (enum state)adr_rows_int(&row, 0);

        if (!is_lasting && state == SETTLED && entry->repeats > (size_t)adr_rows_int(&row, 1))
            adr_report(folder, ADR_OK,
                       "%s: the id %.*s is listed again, but still stands for the post that first "
                       "had it; to remove another, list its key",
                       entry->path, ADR_STR_ARG(entry->name));
        set_entry(folder, entry, state, adr_rows_text(&row, 2));
    }
}

void adr_suppression_begin(struct adr_suppression *suppression)
{
    struct adr_folder *folder = suppression->index->folder;
    struct adr_buffer stamp = {.arena = folder->arena}, changed = stamp;
    struct adr_list paths = paths_of(folder), removed = {0};

    suppression->list =
        (struct adr_deleted_list){{.arena = folder->arena}, .aggregate_key = folder->key};
    suppression->traces.arena = folder->arena;
    for (size_t i = 0; i < paths.count; i++)
        adr_buffer_printf(&stamp, "%s %s\n", paths.items[i],
                          adr_stamp_of(paths.items[i], folder->arena).data);
    if (adr_str_equal(adr_buffer_str(&stamp), adr_recall(folder, "suppress")) ||
        !read_list(suppression))
        return;
    for (struct adr_rows row = ADR_QUERY(folder->db, "SELECT name, keys FROM entries");
         adr_rows_next(&row);) {
        uint32_t number = adr_string_map_get(&suppression->list.by_name, adr_rows_text(&row, 0));

        if (number && suppression->list.entries &&
            adr_str_equal(suppression->list.entries[number - 1].name, adr_rows_text(&row, 0)))
            continue;
        ADR_APPEND(folder->arena, removed.items, removed.count,
                   adr_arena_copy(folder->arena, adr_rows_text(&row, 0)).data);
        adr_buffer_printf(&changed, "%.*s\n", ADR_STR_ARG(adr_rows_text(&row, 1)));
    }
    for (size_t i = 0; i < removed.count; i++)
        ADR_RUN(folder->db, "DELETE FROM entries WHERE name = ?",
                ADR_SQL_TEXT(adr_str_of(removed.items[i])));
    for (size_t i = 0; i < suppression->list.count; i++)
        take_entry(suppression, &suppression->list.entries[i], &changed);
    adr_remember(folder, "suppress", adr_buffer_str(&stamp));
    suppression->index->has_list = false;
    touch(suppression, adr_buffer_str(&changed));
    adr_index_settle(suppression->index);
    bind_entries(suppression, false);
}

void adr_suppression_end(struct adr_suppression *suppression, bool has_new_dumps)
{
    if (ADR_RUN(suppression->index->folder->db,
                "SELECT 1 FROM entries WHERE state != ? AND (? OR state NOT IN (?, ?))",
                ADR_SQL_INT(SETTLED), ADR_SQL_INT(has_new_dumps), ADR_SQL_INT(UNMATCHED),
                ADR_SQL_INT(UNCERTAIN)) &&
        read_list(suppression))
        bind_entries(suppression, true);
}
