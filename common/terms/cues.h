/* cues.h - words that change what a mention means: "no", "what if", "for my", "gave me".
 * A cue reaches along its clause, in the manner of NegEx (Chapman et al. 2001).
 */
#ifndef ADR_TERMS_CUES_H
#define ADR_TERMS_CUES_H
#include "config/config.h"
#include "record/findings.h"
#include "terms/phrases.h"

enum adr_cue {
    ADR_NO_CUE,
    ADR_NEGATION,
    ADR_HYPOTHETICAL,
    ADR_PURPOSE,
    ADR_BENEFIT,
    ADR_RESOLVED,
    ADR_CAUSE,
    ADR_WORSE,
    ADR_REACTION_TALK,
    ADR_STOPPING,
    ADR_ADVERT,
    ADR_CONTRAST,
    ADR_CUE_COUNT
};

const struct adr_phrases *adr_cues_load(const struct adr_config *config, struct adr_arena *arena,
                                        struct adr_error *err);

/* The enum adr_cue of each word. A "no" within an event ("no appetite") is no cue. */
const uint8_t *adr_cues_mark(const struct adr_phrases *cues, struct adr_words words,
                             const struct adr_findings *found, struct adr_arena *arena);

struct adr_nearby_cue {
    enum adr_cue cue;
    size_t distance; /* Words between it and the mention. */
};

/* The two nearest cues on each side, within the mention's clause. */
struct adr_context {
    struct adr_nearby_cue before[2], after[2];
    bool in_question;
};

struct adr_context adr_cues_around(const uint8_t *marks, struct adr_words words,
                                   const struct adr_span *span);

/* The role that the cues alone suggest. */
enum adr_role adr_context_role(const struct adr_context *context);

#endif
