#include "config/config.h"

#include "json/writer.h"

#include <assert.h>
#include <stdlib.h>

static const char *absolute_path(const char *path, const char *folder, struct adr_arena *arena)
{
    char *base = path[0] == '/' ? NULL : realpath(folder ? folder : ".", NULL);

    if (base)
        path = adr_arena_printf(arena, "%s/%s", base, path);
    free(base);
    return path;
}

int adr_config_assign(struct adr_config *config, const char *key, struct adr_list values, bool add,
                      struct adr_origin origin, struct adr_error *err)
{
    struct adr_setting *setting = adr_setting_find(config->settings, key);
    struct adr_arena *arena = config->arena;

    if (!setting && adr_setting_is_section(config->settings, key))
        return ADR_MISUSE(err, "%s: %s is a section; it holds settings such as %s", origin.place,
                          key, adr_setting_nearest(config->settings, key));
    if (!setting)
        return ADR_MISUSE(err, "%s: unknown setting %s; the nearest is %s", origin.place, key,
                          adr_setting_nearest(config->settings, key));
    if (!adr_setting_is_list(setting) && values.count != 1)
        return ADR_MISUSE(err, "%s: %s takes %s", origin.place, key,
                          adr_setting_expects(setting, arena));

    struct adr_list *list = &setting->values;
    if (!add || !adr_setting_is_list(setting))
        *list = (struct adr_list){0};
    for (size_t i = 0; i < values.count; i++) {
        const char *value = adr_setting_accept(setting, values.items[i], arena);

        if (!value)
            return ADR_MISUSE(err, "%s: %s is '%s', but takes %s", origin.place, key,
                              values.items[i], adr_setting_expects(setting, arena));
        if (setting->type == ADR_PATHS)
            value = absolute_path(value, origin.folder, arena);
        ADR_APPEND(arena, list->items, list->count, value);
    }
    return 0;
}

static struct adr_str unwrap(struct adr_str text, char opener, char closer)
{
    text = adr_str_trim(text);
    if (text.size >= 2 && text.data[0] == opener && text.data[text.size - 1] == closer)
        return adr_str_trim(adr_str_slice(text, 1, text.size - 1));
    return text;
}

int adr_config_override(struct adr_config *config, const char *key, const char *value, bool add,
                        const char *option, struct adr_error *err)
{
    const struct adr_setting *setting = adr_setting_find(config->settings, key);
    struct adr_list values = {&value, 1};

    if (setting && adr_setting_is_list(setting)) {
        struct adr_str rest = unwrap(adr_str_of(value), '[', ']'), item;

        values = (struct adr_list){0};
        while (adr_str_cut(&rest, ',', &item))
            ADR_APPEND(
                config->arena, values.items, values.count,
                adr_arena_copy(config->arena, unwrap(unwrap(item, '"', '"'), '\'', '\'')).data);
    }
    return adr_config_assign(config, key, values, add, (struct adr_origin){.place = option}, err);
}

static void print_values(const struct adr_setting *setting, struct adr_list values,
                         struct adr_buffer *out)
{
    bool list = adr_setting_is_list(setting);
    bool quoted =
        !setting->choices && (list || setting->type == ADR_WORD || setting->type == ADR_ENCODING);

    adr_buffer_add(out, list ? ADR_STR(" [") : ADR_STR(" "));
    for (size_t i = 0; i < values.count; i++) {
        struct adr_buffer value = {0};

        (quoted ? adr_json_put_string : adr_buffer_add)(&value, adr_str_of(values.items[i]));
        adr_buffer_add(out, i ? ADR_STR(", ") : ADR_STR(""));
        adr_buffer_add(out, adr_buffer_str(&value));
        adr_buffer_release(&value);
    }
    adr_buffer_add(out, list ? ADR_STR("]\n") : ADR_STR("\n"));
}

void adr_config_print(const struct adr_config *config, struct adr_buffer *out)
{
    for (size_t i = 0; i < config->settings.count; i++) {
        struct adr_str rest = adr_str_of(config->settings.items[i].key), part;
        const char *previous = i ? config->settings.items[i - 1].key : "";

        for (size_t depth = 0; adr_str_cut(&rest, '.', &part); depth++) {
            size_t section_size = (size_t)(rest.data - config->settings.items[i].key);

            if (rest.size && !strncmp(previous, config->settings.items[i].key, section_size))
                continue;
            for (size_t level = 0; level < depth; level++)
                adr_buffer_add(out, ADR_STR("  "));
            adr_buffer_add(out, part);
            adr_buffer_add(out, rest.size ? ADR_STR(":\n") : ADR_STR(":"));
        }
        print_values(&config->settings.items[i], config->settings.items[i].values, out);
    }
}

struct adr_list adr_config_list(const struct adr_config *config, const char *key)
{
    const struct adr_setting *setting = adr_setting_find(config->settings, key);

    assert(setting);
    return setting->values;
}

const char *adr_config_word(const struct adr_config *config, const char *key)
{
    return adr_config_list(config, key).items[0];
}

bool adr_config_has(const struct adr_config *config, const char *key, const char *word)
{
    struct adr_list list = adr_config_list(config, key);

    for (size_t i = 0; i < list.count; i++)
        if (!strcmp(list.items[i], word))
            return true;
    return false;
}

bool adr_config_flag(const struct adr_config *config, const char *key)
{
    return adr_config_has(config, key, "true");
}

double adr_config_real(const struct adr_config *config, const char *key)
{
    return strtod(adr_config_word(config, key), NULL);
}

size_t adr_config_whole(const struct adr_config *config, const char *key)
{
    return (size_t)adr_config_real(config, key);
}

double adr_config_real_or(const struct adr_config *config, const char *key, double automatic)
{
    return adr_config_has(config, key, "auto") ? automatic : adr_config_real(config, key);
}
