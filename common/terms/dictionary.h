/* dictionary.h - reading the drug, event or cue dictionaries of a configuration. */
#ifndef ADR_TERMS_DICTIONARY_H
#define ADR_TERMS_DICTIONARY_H
#include "base/map.h"
#include "config/config.h"
#include "terms/frequencies.h"
#include "terms/tsv.h"
#include "text/words.h"

struct adr_dictionary_reader {
    /* For adr_tsv_open. They begin with the concept's column, then "name names ambiguous". */
    const char *columns;
    bool names_itself; /* Whether the concept is one of its own names. */

    /* Returns the entry of the row's concept. */
    uint32_t (*add_concept)(void *context, const struct adr_tsv *row);
    /* NAME lives only for the call. */
    void (*add_name)(void *context, struct adr_words name, uint32_t entry);
    void *context;
    /* What add_name will touch, to be made ready: a large dictionary's time is cache misses. */
    struct adr_map *names;
    const struct adr_frequencies *frequencies; /* Optional. */
    void (*end_starters)(void *context);       /* Optional: the user's own files come next. */
};

/* Reads the STARTERS, unless terms.starter is off, and then the files of the setting KEY, whose
 * names therefore win. Names on the stop lists are left out. STARTERS ends with NULL. */
int adr_dictionaries_read(const struct adr_dictionary_reader *reader,
                          const struct adr_config *config, const char *const *starters,
                          const char *key, struct adr_arena *arena, struct adr_error *err);

/* Adds to KEYS the adr_words_key of each line of a file. */
int adr_word_list_read(const char *path, struct adr_map *keys, struct adr_error *err);

/* Opens one of the user's tables, in the encoding of terms.encoding. */
int adr_table_open(struct adr_tsv *tsv, const char *path, const char *columns,
                   const struct adr_config *config, struct adr_arena *arena, struct adr_error *err);

/* The same for terms.keep or terms.stop, with the starter list of that NAME. */
int adr_name_list_read(const struct adr_config *config, const char *name, struct adr_map *keys,
                       struct adr_error *err);

#endif
