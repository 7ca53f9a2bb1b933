/* formats.h - the annotation formats that adrconv reads and writes. */
#ifndef ADR_ADRCONV_FORMATS_H
#define ADR_ADRCONV_FORMATS_H
#include "cli/cli.h"
#include "record/corpus.h"

/* An annotated post, as a reader builds it. */
struct adr_annotated {
    struct adr_post *post;
    struct adr_gold gold;
    struct adr_str *tags; /* Parts of speech, if the post's tokens are the gold's own. */
};

struct adr_conversion {
    struct adr_cli *cli;
    struct adr_arena *arena;
    struct adr_annotated *items;
    size_t count;
};

enum adr_type {
    ADR_UNKNOWN_TYPE = ADR_ROLE_NONE,
    ADR_DRUG_TYPE = ADR_OTHER + 1,
    ADR_IGNORED_TYPE
}; /* Or a role. */

/* What the settings make of an annotation's type. */
int adr_type_of(const struct adr_conversion *conversion, struct adr_str name);

#define ADR_NO_SUCH_TYPE                                                                           \
    "a type that is in none of adrconv.drug, .adr, .indication, .other and .ignore"

/* A whole file as UTF-8. */
int adr_conversion_slurp(struct adr_conversion *conversion, const char *path, struct adr_str *text,
                         struct adr_error *err);

/* Starts a post with no gold. ID may be absent. Returns what is wrong, or NULL. */
const char *adr_annotated_begin(struct adr_annotated *annotated, struct adr_str id,
                                struct adr_str text, struct adr_arena *arena);

/* Adds a drug or an event, and returns its place among those. */
size_t adr_annotated_add(struct adr_annotated *annotated, int type, struct adr_span span);

void adr_conversion_keep(struct adr_conversion *conversion, struct adr_annotated annotated);
void adr_conversion_refuse(struct adr_conversion *conversion, const char *path, size_t line,
                           const char *fault);

/* Readers report and skip a post that is wrong, and fail only if a file cannot be read. */
int adr_brat_read(struct adr_conversion *conversion, const char *path, struct adr_error *err);
int adr_conll_read(struct adr_conversion *conversion, const char *path, struct adr_error *err);
int adr_smm4h_read(struct adr_conversion *conversion, char *const *paths, size_t count,
                   struct adr_error *err);

int adr_brat_write(const struct adr_conversion *conversion, const char *folder,
                   struct adr_error *err);
void adr_conll_write(const struct adr_annotated *annotated, struct adr_buffer *out);
void adr_gold_write(const struct adr_annotated *annotated, struct adr_buffer *out);

/* The name under which each role, and then a drug, is written. */
extern const char *const adr_type_names[ADR_IGNORED_TYPE];

#endif
