/* release.h - the files of a terminology, and the names that a reader finds in them. */
#ifndef ADR_ADRDICT_RELEASE_H
#define ADR_ADRDICT_RELEASE_H
#include "base/map.h"
#include "cli/cli.h"
#include "record/findings.h"

struct adr_release {
    struct adr_cli *cli;
    struct adr_arena *arena;
    struct adr_list files;
    const char *encoding;

    struct adr_concept {
        struct adr_str name; /* A term, or substances joined by '|'. */
        struct adr_str codes[ADR_CODE_COUNT];
    } * concepts;
    struct adr_name {
        struct adr_str text;
        size_t concept;
    } * names;
    size_t concept_count, name_count;
    struct adr_map concepts_by_name, names_seen;
};

/* The path of the first file with one of these NAMES, in any case; NULL if there is none. */
const char *adr_release_find(const struct adr_release *release, const char *names);

/* Keeps only the files beside the one with these NAMES, so that releases cannot mix. Fails if
 * several files have them. */
int adr_release_narrow(struct adr_release *release, const char *names, struct adr_error *err);

/* How a file's lines divide. */
struct adr_layout {
    const char *names; /* Of the file. */
    char separator;    /* Unquoted. 0 for CSV, or for fixed widths in a .txt file. */
    size_t count;      /* Of the fields that are wanted. */
    struct {
        int number;         /* From 1; -1 is the last. */
        size_t first, last; /* Its columns in a .txt file, from 1. */
    } fields[7];
};

/* Gives VISIT the wanted fields of each line, trimmed. They live only for the call.
 * An empty file or a wrong line fails the whole, since half a terminology would mislead. */
int adr_release_read(struct adr_release *release, const struct adr_layout *layout,
                     void (*visit)(void *context, const struct adr_str *fields), void *context,
                     struct adr_error *err);

/* Each copies its text, and adds nothing twice. */
size_t adr_release_concept(struct adr_release *release, struct adr_str name);
void adr_release_name(struct adr_release *release, struct adr_str text, size_t concept);

/* The concept of substances that are joined by ';' or '|', in any order and case. */
size_t adr_release_substance(struct adr_release *release, struct adr_str substances);

/* Texts by key, such as a code. Adding to a key again appends after a '|'. */
struct adr_index {
    struct adr_map places; /* Set its arena. */
    struct adr_str *texts;
    size_t count;
};

void adr_index_add(struct adr_index *index, struct adr_str key, struct adr_str text);
struct adr_str adr_index_get(const struct adr_index *index, struct adr_str key);

int adr_meddra_read(struct adr_release *release, struct adr_error *err);
int adr_whodrug_b3_read(struct adr_release *release, struct adr_error *err);
int adr_whodrug_c3_read(struct adr_release *release, struct adr_error *err);
int adr_rxnorm_read(struct adr_release *release, struct adr_error *err);

/* Each prints the dictionary, and adds a row to PRUNED for each name that will not be looked for.
 */
int adr_write_events(const struct adr_release *release, struct adr_buffer *pruned,
                     struct adr_error *err);
int adr_write_drugs(const struct adr_release *release, struct adr_buffer *pruned,
                    struct adr_error *err);

#endif
