/* facts.h - what a post says of its case, beside the drugs and reactions. */
#ifndef ADR_RECORD_FACTS_H
#define ADR_RECORD_FACTS_H
#include "record/post.h"

/* A network has an output for each, in this order. Those from ADR_EMERGENCY on are serious. */
enum adr_fact {
    ADR_OTHER_PATIENT,
    ADR_FEMALE,
    ADR_MALE,
    ADR_STOPPED,
    ADR_DECHALLENGE,
    ADR_RECHALLENGE,
    ADR_EMERGENCY,
    ADR_HOSPITAL,
    ADR_LIFE_THREATENING,
    ADR_DISABILITY,
    ADR_DEATH,
    ADR_BIRTH_DEFECT,
    ADR_FACT_COUNT
};

/* The facts that are a stretch of the text. */
enum adr_detail { ADR_AGE, ADR_DOSE, ADR_ONSET, ADR_DETAIL_COUNT };

struct adr_fact_name {
    const char *key;
    const char *value;     /* NULL for a flag, whose value is true. */
    const char *otherwise; /* Optional: the value when the fact does not hold. */
};

extern const struct adr_fact_name adr_fact_names[ADR_FACT_COUNT];
extern const char *const adr_detail_names[ADR_DETAIL_COUNT];

struct adr_facts {
    bool given; /* An absent key is not an empty object. */
    bool holds[ADR_FACT_COUNT];
    struct adr_span details[ADR_DETAIL_COUNT]; /* Not placed if the post does not say. */
};

/* Reads a JSON object, which may be absent, and returns what is wrong with it or NULL. */
const char *adr_facts_parse(struct adr_str object, const struct adr_post *post,
                            struct adr_facts *facts);

struct adr_str adr_facts_json(const struct adr_facts *facts, struct adr_arena *arena);

bool adr_facts_are_serious(const struct adr_facts *facts);

#endif
