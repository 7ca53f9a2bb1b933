#include "adrbatch/deletions.h"

#include "adrbatch/stored.h"
#include "review/casebook.h"

struct binding {
    struct adr_folder *folder;
    const struct adr_harvest *harvest;
    int64_t own_file;
    struct adr_arena arena;
    struct adr_map own_texts; /* By the id of each of this dump's posts, part of its text's hash. */
    struct adr_map
        renumbers; /* By file: 1 if it seems to share this dump's ids, 2 if it does not. */
    struct adr_string_map written;
    struct adr_buffer *out;
};

static uint32_t short_hash(uint64_t hash)
{
    return (uint32_t)hash | 1;
}

/* Whether the dump whose cases are in FILE gave one of this dump's ids to another text. */
static bool numbers_its_own_rows(struct binding *binding, int64_t file)
{
    uint32_t *known = adr_map_at(&binding->renumbers, (uint64_t)file);
    struct adr_local_post post;

    if (*known)
        return *known == 2;
    struct adr_str rest =
        ADR_FETCH(&binding->arena, binding->folder->db,
                  "SELECT hashes FROM local_posts, files "
                  "WHERE number = ? AND name = 'cases/' || edition || '.jsonl.gz'",
                  ADR_SQL_INT(file));

    for (*known = 1; *known == 1 && rest.size >= sizeof post;
         rest = adr_str_from(rest, sizeof post)) {
        memcpy(&post, rest.data, sizeof post);
        uint32_t own = adr_map_get(&binding->own_texts, post.id);

        *known += own && own != short_hash(post.text);
    }
    return *known == 2;
}

static void write_deletion(struct binding *binding, struct adr_str key)
{
    if (!(*adr_string_map_at(&binding->written, key))++)
        adr_buffer_printf(binding->out, "{\"id\":\"%.*s\",\"deleted\":true,\"text\":\"\"}\n",
                          ADR_STR_ARG(key));
}

/* The post is this dump's own, or else the only one with the id that came in before it. */
static void bind_deletion(struct binding *binding, uint64_t id)
{
    struct adr_folder *folder = binding->folder;
    struct adr_buffer others = {.arena = &binding->arena};
    int64_t cluster = 0;
    bool is_own = false, is_shared = false;
    struct adr_post post;

    for (struct adr_rows row =
             ADR_QUERY(folder->db,
                       "SELECT copy, file, cluster FROM links JOIN copies ON number = copy "
                       "WHERE hash = ? AND form = ?",
                       ADR_SQL_INT(id), ADR_SQL_INT(ADR_FULL_RECORD));
         adr_rows_next(&row) &&
         adr_record_load(&folder->review, adr_rows_int(&row, 0), &post, &binding->arena);) {
        struct adr_copy copy = adr_copy_of(&post, &binding->arena);
        struct adr_str key = adr_copy_key(&copy, &binding->arena);

        if (adr_rows_int(&row, 1) == binding->own_file) {
            write_deletion(binding, key);
            is_own = true;
        } else if (adr_str_compare(copy.first_seen, binding->harvest->read_at) <= 0 &&
                   !numbers_its_own_rows(binding, adr_rows_int(&row, 1))) {
            is_shared |= cluster && cluster != adr_rows_int(&row, 2);
            cluster = adr_rows_int(&row, 2);
            adr_buffer_printf(&others, "%s%s", others.size ? " " : "", key.data);
        }
    }
    if (is_shared && !is_own)
        adr_report(folder, ADR_OK,
                   "a dump deletes a post whose id several have, so they all stay; put the key of "
                   "the right one in suppress.txt: %s",
                   others.data);
    for (struct adr_str rest = adr_buffer_str(&others), key;
         cluster && !is_shared && !is_own && adr_str_cut(&rest, ' ', &key);)
        write_deletion(binding, key);
}

void adr_bind_deletions(struct adr_folder *folder, const char *cases, const char *versions,
                        const struct adr_harvest *harvest, struct adr_buffer *out)
{
    struct binding binding = {folder, harvest, adr_stored_number(folder, cases), .out = out};
    struct adr_local_post local;
    struct adr_post post;
    uint64_t id;

    if (!harvest->local_deletions.size)
        return;
    binding.own_texts.arena = binding.renumbers.arena = binding.written.arena = &binding.arena;
    for (size_t at = 0; at < harvest->local_posts.size; at += sizeof local) {
        memcpy(&local, harvest->local_posts.data + at, sizeof local);
        *adr_map_at(&binding.own_texts, local.id) = short_hash(local.text);
    }
    for (struct adr_rows row =
             ADR_QUERY(folder->db, "SELECT number FROM copies WHERE file = ? AND form = ?",
                       ADR_SQL_INT(adr_stored_number(folder, versions)), ADR_SQL_INT(ADR_DELETION));
         adr_rows_next(&row) &&
         adr_record_load(&folder->review, adr_rows_int(&row, 0), &post, &binding.arena);)
        if (adr_is_post_key(post.id))
            write_deletion(&binding, post.id);
    for (size_t at = 0; at < harvest->local_deletions.size; at += sizeof id) {
        memcpy(&id, harvest->local_deletions.data + at, sizeof id);
        bind_deletion(&binding, id);
    }
    adr_arena_release(&binding.arena);
}
