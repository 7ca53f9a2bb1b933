#include "network/candidates.h"

#include "network/pair_scores.h"

void adr_set_candidates(const struct adr_reading *reading, struct adr_verdicts verdicts)
{
    struct adr_post *post = reading->input->scan->post;
    struct adr_facts facts = adr_facts_of(reading);

    post->fields[ADR_CANDIDATES] =
        adr_relations_json(adr_score_pairs(reading, verdicts), post->arena);
    post->fields[ADR_CANDIDATE_FACTS] = adr_facts_json(&facts, post->arena);
    adr_post_set_score(post, ADR_ALARM, reading->questions[ADR_IS_ALARMING]);
}
