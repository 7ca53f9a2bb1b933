/* config.h - the settings in force: a profile, what it extends, and overrides. */
#ifndef ADR_CONFIG_CONFIG_H
#define ADR_CONFIG_CONFIG_H
#include "base/buffer.h"
#include "config/settings.h"

#include <stdint.h>

struct adr_config { /* Read-only once built: threads may share it. */
    struct adr_arena *arena;
    struct adr_settings settings;
};

/* PROFILE is the name of a shipped profile, or a YAML file. */
int adr_config_load(struct adr_config *config, const char *profile, struct adr_arena *arena,
                    struct adr_error *err);

/* Where a value came from: for messages, and as the base of relative paths. */
struct adr_origin {
    const char *place;  /* "file:line", or an option. */
    const char *folder; /* NULL for the working directory. */
};

/* Replaces the values of KEY, or with ADD extends its list. */
int adr_config_assign(struct adr_config *config, const char *key, struct adr_list values, bool add,
                      struct adr_origin origin, struct adr_error *err);

/* The same from a command line, where a list is "a,b" or "[a, b]". */
int adr_config_override(struct adr_config *config, const char *key, const char *value, bool add,
                        const char *option, struct adr_error *err);

/* As YAML that loads to the same settings from any directory. */
void adr_config_print(const struct adr_config *config, struct adr_buffer *out);

/* A hash of what can change PROGRAM's output: the shared settings and its own, the contents of the
 * files that they name, and the package's dictionaries and shapes. */
uint64_t adr_config_digest(const struct adr_config *config, const char *program);

/* KEY must be a setting of the right type. */
struct adr_list adr_config_list(const struct adr_config *config, const char *key);
const char *adr_config_word(const struct adr_config *config, const char *key);
bool adr_config_has(const struct adr_config *config, const char *key, const char *word);
bool adr_config_flag(const struct adr_config *config, const char *key);
size_t adr_config_whole(const struct adr_config *config, const char *key);
double adr_config_real(const struct adr_config *config, const char *key);
double adr_config_real_or(const struct adr_config *config, const char *key, double automatic);

#endif
