#include "record/candidates.h"

#include "base/hash.h"

static uint64_t with_span(uint64_t hash, const struct adr_span *span)
{
    return adr_hash_pair(adr_hash_pair(hash, span->start), span->end);
}

static struct adr_str digest_of(const struct adr_post *post, uint32_t checksum)
{
    const struct adr_findings *found = &post->found;
    uint64_t hash = adr_hash_more(adr_hash_pair(checksum, found->drug_count), post->text);

    for (size_t i = 0; i < found->drug_count; i++)
        hash = adr_hash_more(with_span(hash, &found->drugs[i].span), found->drugs[i].substance);
    for (size_t i = 0; i < found->event_count; i++)
        hash = with_span(hash, &found->events[i].span);
    return adr_str_of(adr_arena_printf(post->arena, "\"%016llx\"", (unsigned long long)hash));
}

void adr_vouch_for_candidates(struct adr_post *post, uint32_t checksum)
{
    post->fields[ADR_CANDIDATES_DIGEST] = digest_of(post, checksum);
}

bool adr_take_candidates(struct adr_post *post, uint32_t checksum, struct adr_relations *pairs)
{
    return post->fields[ADR_CANDIDATES].data &&
           adr_str_equal(post->fields[ADR_CANDIDATES_DIGEST], digest_of(post, checksum)) &&
           !adr_relations_parse(post->fields[ADR_CANDIDATES], post, &post->found, pairs);
}

void adr_clear_candidates(struct adr_post *post)
{
    for (enum adr_field field = ADR_CANDIDATES; field <= ADR_CANDIDATES_DIGEST; field++)
        post->fields[field] = (struct adr_str){0};
}
