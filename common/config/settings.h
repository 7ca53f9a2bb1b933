/* settings.h - the settings that conf/settings.yaml declares, and what each accepts. */
#ifndef ADR_CONFIG_SETTINGS_H
#define ADR_CONFIG_SETTINGS_H
#include "base/arena.h"
#include "base/error.h"

enum adr_setting_type {
    ADR_FLAG,
    ADR_INTEGER,
    ADR_REAL,
    ADR_REAL_OR_AUTO,
    ADR_WORD,
    ADR_ENCODING,
    ADR_WORDS,
    ADR_PATHS,
};

struct adr_setting {
    const char *key; /* Sections are joined by dots. */
    enum adr_setting_type type;
    double min, max;
    const char *choices;    /* Separated by spaces; NULL allows any word. */
    struct adr_list values; /* The default, until a profile or an option replaces it. */
};

struct adr_settings {
    struct adr_setting *items;
    size_t count;
};

/* Reads the declarations. The defaults are as the file spells them, and not yet checked. */
int adr_settings_read(struct adr_settings *settings, struct adr_arena *arena,
                      struct adr_error *err);

struct adr_setting *adr_setting_find(struct adr_settings settings, const char *key);
bool adr_setting_is_section(struct adr_settings settings, const char *key);
const char *adr_setting_nearest(struct adr_settings settings, const char *key);

static inline bool adr_setting_is_list(const struct adr_setting *setting)
{
    return setting->type == ADR_WORDS || setting->type == ADR_PATHS;
}

/* VALUE in its standard spelling, or NULL if the setting cannot take it. */
const char *adr_setting_accept(const struct adr_setting *setting, const char *value,
                               struct adr_arena *arena);

/* What the setting takes, such as "a number from 0 to 1". */
const char *adr_setting_expects(const struct adr_setting *setting, struct adr_arena *arena);

#endif
