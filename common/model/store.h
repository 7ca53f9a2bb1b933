/* store.h - the models within a program's reach: those it has just trained, then the user's,
 * then the shipped ones. The file of the model NAME is NAME.model.
 */
#ifndef ADR_MODEL_STORE_H
#define ADR_MODEL_STORE_H
#include "model/model.h"

struct adr_model_store { /* Set the first two and leave the rest zero. */
    struct adr_arena *arena;
    const char *user_folder; /* Optional. */

    struct adr_stored_model {
        struct adr_model *model;
        enum { ADR_SHIPPED, ADR_USERS, ADR_TRAINED } origin;
    } * items;
    size_t count;
    const struct adr_vectors *vectors; /* Once adr_vectors_open has indexed them. */
};

/* The model lives as long as the arena. NULL on failure. */
const struct adr_model *adr_model_store_open(struct adr_model_store *store, const char *name,
                                             const char *kind, struct adr_error *err);

/* Whether the model NAME has just been trained, or is in the user's folder. */
bool adr_model_store_has_own(const struct adr_model_store *store, const char *name);
bool adr_model_store_is_shipped(const struct adr_model_store *store, const struct adr_model *model);

/* Finishes the model in BYTES, a buffer in the store's arena, and stores it as NAME. */
int adr_model_store_add(struct adr_model_store *store, const char *name, const char *kind,
                        struct adr_buffer *bytes, struct adr_error *err);

/* Writes the models that were added. */
int adr_model_store_save(const struct adr_model_store *store, const char *folder,
                         struct adr_error *err);

/* Fails if there is a user's folder and no model came from it. */
int adr_model_store_check_used(const struct adr_model_store *store, struct adr_error *err);

/* Writes the "models" member of the --stats object. */
void adr_model_store_describe(const struct adr_model_store *store, struct adr_buffer *out);

#endif
