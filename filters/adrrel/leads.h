/* leads.h - a post that may tell of something serious, or of a pregnancy, is worth a reviewer's
 * time even when no pair is sure. */
#ifndef ADR_ADRREL_LEADS_H
#define ADR_ADRREL_LEADS_H
#include "base/map.h"
#include "model/setup.h"
#include "record/post.h"

struct adr_lead_finder { /* Read-only once loaded. */
    bool is_on;
    double threshold;
    struct adr_map alarming_terms;
};

int adr_lead_finder_load(struct adr_lead_finder *finder, const struct adr_setup *setup,
                         struct adr_error *err);

/* Returns whether the post is a lead, or a case that has some. LEADS gets the best guesses among
 * the CANDIDATES that are not ACCEPTED. */
bool adr_find_leads(const struct adr_lead_finder *finder, const struct adr_post *post,
                    struct adr_relations candidates, struct adr_relations accepted,
                    struct adr_relations *leads);

#endif
