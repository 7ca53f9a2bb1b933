#include "repeats/collapse.h"

#include "base/string_map.h"
#include "json/reader.h"
#include "json/writer.h"

static bool is_version(const struct adr_copy *copy)
{
    return copy->form == ADR_FULL_RECORD || copy->form == ADR_VERSION_TRACE;
}

/* Twitter gives each edit a greater id. Other networks keep the id and the time. */
static bool is_later_edit(const struct adr_copy *copy, const struct adr_copy *than)
{
    int order = adr_str_compare(copy->edited_at, than->edited_at);

    if (is_version(copy) != is_version(than))
        return is_version(copy);
    if (copy->print.is_repost != than->print.is_repost)
        return than->print.is_repost;
    if (!copy->print.edit_of != !than->print.edit_of)
        return copy->print.edit_of;
    if (!order)
        order = adr_str_compare(copy->created_at, than->created_at);
    if (!order && !copy->print.is_keyed) /* Keyed ids have no order. */
        order = copy->id.size != than->id.size ? (copy->id.size > than->id.size ? 1 : -1)
                                               : adr_str_compare(copy->id, than->id);
    if (order)
        return order > 0;
    return copy->print.text != than->print.text &&
           (!copy->first_seen.size || adr_str_compare(copy->first_seen, than->first_seen) >= 0);
}

/* A post without a time counts as the latest. */
static bool is_more_original(const struct adr_copy *copy, const struct adr_copy *than)
{
    if (copy->print.is_repost != than->print.is_repost)
        return than->print.is_repost;
    return copy->created_at.size &&
           (!than->created_at.size || adr_str_compare(copy->created_at, than->created_at) < 0);
}

/* For the first copy of each post's versions, the latest of them. */
static const size_t *latest_versions(struct adr_copies copies, struct adr_arena *arena)
{
    size_t *latest = ADR_NEW(arena, size_t, copies.count);

    for (size_t i = 0; i < copies.count; i++) {
        const struct adr_copy *copy = &copies.items[i];

        if (copy->version == i || is_later_edit(copy, &copies.items[latest[copy->version]]))
            latest[copy->version] = i;
    }
    return latest;
}

void adr_mark_retracted(struct adr_copies copies)
{
    struct adr_arena arena = {0};
    const size_t *latest = latest_versions(copies, &arena);
    bool *is_case = ADR_NEW(&arena, bool, copies.count);      /* By first version. */
    bool *is_retracted = ADR_NEW(&arena, bool, copies.count); /* By family. */
    const struct adr_copy *end = copies.items + copies.count;

    /* The latest version may be a trace of a post whose full record is here too. */
    for (const struct adr_copy *copy = copies.items; copy < end; copy++) {
        const struct adr_copy *last = &copies.items[latest[copy->version]];

        is_case[copy->version] |= copy->form == ADR_FULL_RECORD &&
                                  copy->print.id == last->print.id &&
                                  copy->print.text == last->print.text;
    }
    for (const struct adr_copy *copy = copies.items; copy < end; copy++)
        is_retracted[copy->family] |=
            copies.items[latest[copy->version]].form == ADR_VERSION_TRACE &&
            !is_case[copy->version];
    for (struct adr_copy *copy = copies.items; copy < end; copy++)
        copy->is_retracted = is_retracted[copy->family];
    adr_arena_release(&arena);
}

/* The group that starts at FIRST. NEXT leads through it, and is 0 at its end. */
static struct adr_collapsed collapsed(struct adr_copies copies, size_t first, const size_t *next,
                                      const size_t *latest, struct adr_arena *arena)
{
    const struct adr_copy *original = &copies.items[first];
    struct adr_collapsed group = {0};
    struct adr_buffer keys = {.arena = arena};
    struct adr_string_map seen = {.arena = arena};

    for (size_t i = next[first]; i; i = next[i])
        if (is_more_original(&copies.items[i], original))
            original = &copies.items[i];
    const struct adr_copy *chosen = &copies.items[latest[original->version]];

    *adr_string_map_at(&seen, adr_copy_key(chosen, arena)) = 1;
    adr_json_open(&keys, '[');
    for (size_t i = first; i < copies.count; i = next[i] ? next[i] : copies.count) {
        const struct adr_copy *copy = &copies.items[i];
        struct adr_json_walk earlier = adr_json_walk(copy->stands_for);
        struct adr_str key = adr_copy_key(copy, arena);

        for (; key.data; key = adr_json_next(&earlier) ? adr_json_string(earlier.value, arena)
                                                       : (struct adr_str){0})
            if (!(*adr_string_map_at(&seen, key))++)
                adr_json_put_string(&keys, key);
        if (copy->first_seen.size &&
            (!group.first_seen.size || adr_str_compare(copy->first_seen, group.first_seen) < 0))
            group.first_seen = copy->first_seen;
        group.count += copy->count;
    }
    adr_buffer_byte(&keys, ']');
    group.place = chosen->place;
    group.stands_for = keys.size > 2 ? adr_buffer_str(&keys) : (struct adr_str){0};
    return group;
}

int adr_collapse(struct adr_copies *copies, adr_collapsed_visitor *visit, void *context)
{
    struct adr_arena arena = {0}, scratch = {0};
    struct adr_copies all = *copies;
    int rc = 0;

    copies->count = 0;
    for (const struct adr_copy *copy = all.items; copy < all.items + all.count; copy++)
        if (copy->form == ADR_FULL_RECORD && !copy->is_deleted && !copy->is_retracted)
            copies->items[copies->count++] = *copy;
    if (copies->count < all.count)
        adr_group_copies(*copies);
    const size_t *latest = latest_versions(*copies, &arena);
    size_t *next = ADR_NEW(&arena, size_t, copies->count);

    for (size_t i = copies->count; i-- > 0;) {
        size_t first = copies->items[i].group;

        if (first != i) {
            next[i] = next[first];
            next[first] = i;
        }
    }
    for (size_t i = 0; rc == 0 && i < copies->count; i++, adr_arena_reset(&scratch)) {
        if (copies->items[i].group != i)
            continue;
        struct adr_collapsed group = collapsed(*copies, i, next, latest, &scratch);

        rc = visit(context, &group, &scratch);
    }
    adr_arena_release(&scratch);
    adr_arena_release(&arena);
    return rc;
}

void adr_post_set_group(struct adr_post *post, const struct adr_collapsed *group)
{
    struct adr_buffer first_seen = {.arena = post->arena};

    adr_post_set_member(post, "count",
                        adr_str_of(adr_arena_printf(post->arena, "%zu", group->count)));
    adr_post_set_member(post, "stands_for", group->stands_for);
    if (!group->first_seen.size)
        return;
    adr_json_put_string(&first_seen, group->first_seen);
    adr_post_set_member(post, "first_seen", adr_buffer_str(&first_seen));
}
