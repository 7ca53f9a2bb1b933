/* entries.c - refusing a list of deleted posts that could remove the wrong ones.
 * uniq.h declares this. */
#include "adruniq/uniq.h"

static void describe(struct adr_uniq *uniq, const struct adr_copy *copy, struct adr_buffer *out)
{
    uint64_t place = copy->place;
    struct adr_str record;
    struct adr_post post;

    adr_buffer_printf(out, "\n    %s (%s", adr_copy_key(copy, out->arena).data,
                      copy->form == ADR_DELETED_TRACE ? "already removed"
                      : copy->created_at.size         ? copy->created_at.data
                                                      : "no date");
    if (adr_spool_read(&uniq->spool, &place, &record, out->arena, &(struct adr_error){0}) > 0 &&
        !adr_post_parse(&post, record, out->arena) && post.found.drug_count)
        adr_buffer_printf(out, ", %.*s", ADR_STR_ARG(post.found.drugs->substance));
    adr_buffer_printf(out, ")");
}

static int refuse_shared_id(struct adr_uniq *uniq, uint32_t number, struct adr_error *err)
{
    const struct adr_deleted_entry *entry = &uniq->list.entries[number - 1];
    struct adr_buffer posts = {.arena = uniq->cli->arena};
    struct adr_string_map seen = {.arena = posts.arena};

    for (size_t i = 0; i < uniq->copies.count; i++) {
        const struct adr_copy *copy = &uniq->copies.items[i];

        if (copy->form != ADR_DELETION &&
            adr_entry_naming(&uniq->list, copy, posts.arena) == number &&
            !(*adr_string_map_at(&seen, adr_copy_key(copy, posts.arena)))++)
            describe(uniq, copy, &posts);
    }
    return ADR_MISUSE(err, ADR_SHARED_ENTRY "%s", entry->path, entry->line,
                      ADR_STR_ARG(entry->name), posts.data);
}

static bool are_different_posts(const struct adr_copy *a, const struct adr_copy *b)
{
    return a->version != b->version &&
           (a->print.id != b->print.id || a->print.text != b->print.text);
}

int adr_uniq_check_entries(struct adr_uniq *uniq, struct adr_error *err)
{
    const struct adr_deleted_list *list = &uniq->list;
    struct adr_arena *arena = uniq->cli->arena;
    const struct adr_copy **named = ADR_NEW(arena, const struct adr_copy *, list->count + 1);

    for (size_t i = 0; i < uniq->copies.count; i++) {
        const struct adr_copy *copy = &uniq->copies.items[i];
        uint32_t number = copy->form == ADR_DELETION ? 0 : adr_entry_naming(list, copy, arena);

        /* A network's id names one post even if dumps differ over its text. */
        if (number && named[number] && are_different_posts(named[number], copy) &&
            !adr_is_network_id(list->entries[number - 1].name))
            return refuse_shared_id(uniq, number, err);
        named[number] = copy;
    }
    for (size_t i = 0; i < list->count; i++)
        if (list->entries[i].is_doubtful && !named[i + 1])
            return ADR_MISUSE(err, ADR_DOUBTFUL_ENTRY, list->entries[i].path, list->entries[i].line,
                              ADR_STR_ARG(list->entries[i].name));
    return 0;
}
