/* tokenizer_file.h - what both kinds of subwords read from a Hugging Face folder. */
#ifndef ADR_TRUNK_TOKENIZER_FILE_H
#define ADR_TRUNK_TOKENIZER_FILE_H
#include "trunk/subwords.h"

struct adr_tokenizer_file { /* Parts of tokenizer.json, as JSON. */
    const char *path;
    struct adr_str vocabulary, merges, normaliser;
};

/* Whether FOLDER has tokenizer.json in place of the file OLDER, as transformers 5 saves it. */
bool adr_has_tokenizer_file_alone(const char *folder, const char *older, struct adr_arena *arena);

/* Fails unless the file's steps have these types. A NORMALISER of "" means none. */
int adr_tokenizer_file_read(struct adr_tokenizer_file *file, const char *folder,
                            const char *normaliser, const char *pre_tokenizer, const char *model,
                            struct adr_arena *arena, struct adr_error *err);

/* Fills `ids` and `size` from a JSON object that gives each subword's id. */
void adr_splitter_add_vocabulary(struct adr_splitter *splitter, struct adr_str json,
                                 struct adr_arena *arena);

#endif
