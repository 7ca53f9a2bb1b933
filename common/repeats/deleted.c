#include "repeats/deleted.h"

uint32_t adr_entry_naming(const struct adr_deleted_list *list, const struct adr_copy *copy,
                          struct adr_arena *scratch)
{
    uint32_t entry = adr_deleted_list_find(list, copy->id, copy->print.id);

    if (!entry)
        entry = adr_deleted_list_find(list, (struct adr_str){0}, copy->print.status_id);
    if (!entry && list->count)
        entry = adr_string_map_get(&list->by_name, adr_copy_key(copy, scratch));
    return entry;
}

static bool takes_its_family(const struct adr_deleted_list *list, const struct adr_copy *copy)
{
    return adr_deleted_list_find(list, copy->repost_of, copy->print.repost_of) ||
           (!copy->print.is_repost &&
            (copy->is_deleted || adr_deleted_list_find(list, copy->edit_of, copy->print.edit_of)));
}

/* A typed repost goes with a deleted post's words, even if another post has them too. */
static bool repeats_any(const struct adr_fingerprint *print, const struct adr_map *words)
{
    return adr_is_typed_repost(print) &&
           ((print->gist && adr_map_get(words, print->gist)) ||
            (print->is_cut && print->start && adr_map_get(words, print->start)));
}

void adr_mark_deleted(struct adr_copies copies, const struct adr_deleted_list *list)
{
    struct adr_arena arena = {0}, scratch = {0};
    struct adr_copy *end = copies.items + copies.count;
    bool *is_deleted = ADR_NEW(&arena, bool, copies.count); /* By family. */
    struct adr_deleted_list stated = {.by_name = {.arena = &arena}};
    struct adr_map words = {.arena = &arena};

    for (const struct adr_copy *copy = copies.items; copy < end; copy++)
        if (copy->form == ADR_DELETION)
            adr_deleted_list_add(&stated, (struct adr_deleted_entry){.name = copy->id});
    for (struct adr_copy *copy = copies.items; copy < end; copy++, adr_arena_reset(&scratch)) {
        if (copy->form == ADR_DELETION)
            continue;
        copy->is_deleted =
            adr_entry_naming(list, copy, &scratch) || adr_entry_naming(&stated, copy, &scratch);
        is_deleted[copy->family] |= takes_its_family(list, copy) || takes_its_family(&stated, copy);
    }
    for (const struct adr_copy *copy = copies.items; copy < end; copy++) {
        if (is_deleted[copy->family]) {
            *adr_map_at(&words, copy->print.gist) = 1;
            *adr_map_at(&words, copy->print.start) = 1;
        }
    }
    for (struct adr_copy *copy = copies.items; copy < end; copy++)
        copy->is_deleted |= copy->form != ADR_DELETION &&
                            (is_deleted[copy->family] || repeats_any(&copy->print, &words));
    adr_arena_release(&scratch);
    adr_arena_release(&arena);
}
