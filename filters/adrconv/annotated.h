/* annotated.h - a post with its gold, as a reader builds it. */
#ifndef ADR_ADRCONV_ANNOTATED_H
#define ADR_ADRCONV_ANNOTATED_H
#include "base/map.h"
#include "config/config.h"
#include "record/corpus.h"

struct adr_annotated {
    struct adr_post *post;
    struct adr_gold gold;
    struct adr_str *tags; /* Parts of speech, if the post's tokens are the gold's own. */
    struct adr_map pairs; /* Those in the gold's relations. */
};

enum adr_type {
    ADR_UNKNOWN_TYPE = ADR_ROLE_NONE,
    ADR_DRUG_TYPE = ADR_OTHER + 1,
    ADR_IGNORED_TYPE
}; /* Or a role. */

/* An annotation's type, and its place among the gold's drugs or events. */
struct adr_entity {
    int type;
    size_t place;
};

/* The name under which each role, and then a drug, is written. */
extern const char *const adr_type_names[ADR_IGNORED_TYPE];

/* Whether a setting, such as adrconv.negations, has NAME in any case. */
bool adr_is_listed(const struct adr_config *config, const char *key, struct adr_str name);

/* What the settings make of an annotation's type. */
int adr_type_of(const struct adr_config *config, struct adr_str name);

/* What they make of a whole post's class. False if it says neither that it is a report nor not. */
bool adr_class_of(const struct adr_config *config, struct adr_str name, bool *is_report);

#define ADR_NO_SUCH_TYPE                                                                           \
    "a type that is in none of adrconv.drug, .adr, .indication, .other and .ignore"
#define ADR_NO_SUCH_CLASS "a class that is in neither adrconv.report nor adrconv.no_report"
#define ADR_NOT_UTF8 "not UTF-8; name its encoding, as in --encoding windows-1252"

/* Starts a post with no gold. ID may be absent. Returns what is wrong, or NULL. */
const char *adr_annotated_begin(struct adr_annotated *annotated, struct adr_str id,
                                struct adr_str text, struct adr_arena *arena);

/* Adds a drug or an event, unless its type is ignored. */
struct adr_entity adr_annotated_add(struct adr_annotated *annotated, int type,
                                    struct adr_span span);

/* Takes the role from an event that did not happen. */
void adr_annotated_deny(struct adr_annotated *annotated, struct adr_entity entity);

/* Pairs each drug among the ENTITIES with each reaction among them. */
void adr_annotated_relate(struct adr_annotated *annotated, const struct adr_entity *entities,
                          size_t count);

/* Ends a post in which every reaction has been marked. */
void adr_annotated_end(struct adr_annotated *annotated);

#endif
