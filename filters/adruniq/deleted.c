#include "adruniq/deleted.h"

#include "base/hash.h"

/* The entry, plus one, that names the copy itself. */
static uint32_t entry_of(const struct adr_deleted_list *list, const struct adr_copy *copy)
{
    uint32_t entry = adr_map_get(&list->by_name, copy->print.id);

    return entry ? entry : adr_map_get(&list->by_name, adr_hash(copy->key));
}

/* Such an id is a network's, and names one post even if dumps differ over its text. */
static bool is_long_number(struct adr_str id)
{
    enum { DIGITS = 15 };

    return id.size >= DIGITS && strspn(id.data, "0123456789") == id.size;
}

static const char *describe(const struct adr_copy *copy, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};
    struct adr_post post;

    adr_post_parse(&post, copy->record, arena);
    adr_buffer_printf(&out, "%.*s (%.*s", ADR_STR_ARG(copy->key),
                      ADR_STR_ARG(copy->form == ADR_DELETED_TRACE ? ADR_STR("already removed")
                                  : copy->created_at.size         ? copy->created_at
                                                                  : ADR_STR("no date")));
    if (post.found.drug_count)
        adr_buffer_printf(&out, ", %.*s", ADR_STR_ARG(post.found.drugs->substance));
    adr_buffer_printf(&out, ")");
    return out.data;
}

static int refuse_shared_id(const struct adr_deleted_list *list, uint32_t number,
                            struct adr_copies copies, struct adr_error *err)
{
    const struct adr_deleted_entry *entry = &list->entries[number - 1];
    struct adr_buffer posts = {.arena = list->by_name.arena};
    struct adr_map seen = {.arena = posts.arena};

    for (const struct adr_copy *copy = copies.items; copy < copies.items + copies.count; copy++)
        if (entry_of(list, copy) == number && !(*adr_map_at(&seen, adr_hash(copy->key)))++)
            adr_buffer_printf(&posts, "\n    %s", describe(copy, posts.arena));
    return ADR_MISUSE(err,
                      "%s:%zu: the id %.*s names different posts; in its place, put the key of "
                      "each that was deleted, from the listing or from these:%s",
                      entry->path, entry->line, ADR_STR_ARG(entry->name), posts.data);
}

static int check_entries(const struct adr_deleted_list *list, struct adr_copies copies,
                         struct adr_error *err)
{
    const struct adr_copy **named =
        ADR_NEW(list->by_name.arena, const struct adr_copy *, list->count + 1);

    for (const struct adr_copy *copy = copies.items; copy < copies.items + copies.count; copy++) {
        uint32_t number = entry_of(list, copy);
        const struct adr_copy *other = named[number];

        if (number && other && other->version != copy->version &&
            !adr_str_equal(other->key, copy->key) &&
            !is_long_number(list->entries[number - 1].name))
            return refuse_shared_id(list, number, copies, err);
        named[number] = copy;
    }
    for (size_t i = 0; i < list->count; i++)
        if (list->entries[i].is_doubtful && !named[i + 1])
            return ADR_MISUSE(err,
                              "%s:%zu: cannot read '%.*s' as a post's id or key; put one on each "
                              "line, or head their column 'id'",
                              list->entries[i].path, list->entries[i].line,
                              ADR_STR_ARG(list->entries[i].name));
    return 0;
}

static bool takes_its_family(const struct adr_deleted_list *list, const struct adr_copy *copy)
{
    return adr_map_get(&list->by_name, copy->print.repost_of) ||
           (!copy->print.is_repost &&
            (entry_of(list, copy) || adr_map_get(&list->by_name, copy->print.edit_of)));
}

/* A typed repost goes with a deleted post's words, even if another post has them too. */
static bool repeats_any(const struct adr_fingerprint *print, const struct adr_map *words)
{
    return print->is_repost && !print->repost_of &&
           ((print->gist && adr_map_get(words, print->gist)) ||
            (print->is_cut && print->start && adr_map_get(words, print->start)));
}

int adr_take_deleted(const struct adr_deleted_list *list, struct adr_copies *copies,
                     struct adr_copies *deleted, struct adr_error *err)
{
    struct adr_arena *arena = list->by_name.arena;
    struct adr_copies all = *copies;
    const struct adr_copy *end = all.items + all.count;
    bool *is_deleted = ADR_NEW(arena, bool, all.count);
    struct adr_map words = {.arena = arena};

    adr_group_copies(all, arena);
    if (check_entries(list, all, err) < 0)
        return -1;
    for (const struct adr_copy *copy = all.items; copy < end; copy++)
        is_deleted[copy->family] |= takes_its_family(list, copy);
    for (const struct adr_copy *copy = all.items; copy < end; copy++) {
        if (is_deleted[copy->family]) {
            *adr_map_at(&words, copy->print.gist) = 1;
            *adr_map_at(&words, copy->print.start) = 1;
        }
    }
    copies->count = 0;
    for (const struct adr_copy *copy = all.items; copy < end; copy++) {
        if (is_deleted[copy->family] || entry_of(list, copy) || repeats_any(&copy->print, &words))
            ADR_APPEND(arena, deleted->items, deleted->count, *copy);
        else
            copies->items[copies->count++] = *copy;
    }
    return 0;
}
