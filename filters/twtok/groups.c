#include "twtok/groups.h"

struct adr_groups *adr_groups_new(struct adr_arena *arena)
{
    struct adr_groups *groups = ADR_NEW(arena, struct adr_groups, 1);

    groups->arena = groups->places.arena = groups->hints.names.arena = arena;
    return groups;
}

struct adr_group *adr_groups_at(struct adr_groups *groups, uint64_t signature)
{
    uint32_t *place = adr_map_at(&groups->places, signature);

    if (!*place) {
        ADR_APPEND(groups->arena, groups->items, groups->count, (struct adr_group){0});
        *place = (uint32_t)groups->count;
    }
    return &groups->items[*place - 1];
}

void adr_groups_settle(struct adr_groups *groups, const struct adr_shapes *shapes,
                       struct adr_arena *scratch)
{
    for (struct adr_group *group = groups->items; group < groups->items + groups->count; group++) {
        enum adr_text_evidence text = ADR_TEXT_BY_NAME;

        if (group->sample.count) {
            struct adr_finder finder = {&shapes->names, .given_text = shapes->given_text,
                                        .may_guess = group->sample.count > 1};

            group->layout = adr_layout_find(&finder, &group->sample, groups->arena, scratch);
            text = group->layout->text;
        }
        if (group->layout && text && group->is_in_the_open)
            adr_hints_learn(&groups->hints, group->layout);
        groups->has_named_text |= group->is_in_the_open && text == ADR_TEXT_BY_NAME;
        groups->has_posts |= group->is_in_the_open && text;
        group->sample.rows = NULL;
    }
}

const struct adr_layout *adr_groups_layout(const struct adr_groups *groups, uint64_t signature,
                                           size_t key_count)
{
    uint32_t place = adr_map_get(&groups->places, signature);
    const struct adr_layout *layout = place ? groups->items[place - 1].layout : NULL;

    return layout && layout->count == key_count ? layout : NULL;
}
