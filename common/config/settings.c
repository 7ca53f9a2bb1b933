#include "config/settings.h"

#include "stream/encoding.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

struct adr_setting *adr_setting_find(struct adr_settings settings, const char *key)
{
    for (size_t i = 0; i < settings.count; i++)
        if (!strcmp(settings.items[i].key, key))
            return &settings.items[i];
    return NULL;
}

bool adr_setting_is_section(struct adr_settings settings, const char *key)
{
    size_t size = strlen(key);

    for (size_t i = 0; i < settings.count; i++)
        if (!strncmp(settings.items[i].key, key, size) && settings.items[i].key[size] == '.')
            return true;
    return false;
}

const char *adr_setting_nearest(struct adr_settings settings, const char *key)
{
    const char *nearest = settings.items[0].key;
    size_t least = SIZE_MAX;

    for (size_t i = 0; i < settings.count; i++) {
        const char *known = settings.items[i].key, *dot = strrchr(known, '.');
        size_t distance = adr_str_distance(adr_str_of(key), adr_str_of(known));

        if (dot && !strcmp(dot + 1, key)) /* The section was left out. */
            distance = 1;
        if (distance < least) {
            least = distance;
            nearest = known;
        }
    }
    return nearest;
}

const char *adr_setting_accept(const struct adr_setting *setting, const char *value,
                               struct adr_arena *arena)
{
    struct adr_str text = adr_str_of(value);

    if (setting->type == ADR_FLAG)
        return adr_str_among(text, "true yes on")    ? "true"
               : adr_str_among(text, "false no off") ? "false"
                                                     : NULL;
    if (setting->type == ADR_REAL_OR_AUTO && adr_str_among(text, "auto"))
        return "auto";
    if (setting->type == ADR_INTEGER || setting->type == ADR_REAL ||
        setting->type == ADR_REAL_OR_AUTO) {
        char *end;
        double number = strtod(value, &end);
        bool fits = end > value && !*end && number >= setting->min && number <= setting->max;

        return fits && (setting->type != ADR_INTEGER || number == floor(number)) ? value : NULL;
    }
    if (setting->type == ADR_ENCODING)
        return !*value || adr_encoding_exists(value) ? value : NULL;
    if (!setting->choices)
        return text.size || setting->type == ADR_WORD ? value : NULL;
    struct adr_str choices = adr_str_of(setting->choices), choice;
    while (adr_str_cut(&choices, ' ', &choice))
        if (adr_str_same(choice, text))
            return adr_arena_copy(arena, choice).data;
    return NULL;
}

const char *adr_setting_expects(const struct adr_setting *setting, struct adr_arena *arena)
{
    switch (setting->type) {
    case ADR_FLAG:
        return "true or false";
    case ADR_INTEGER:
    case ADR_REAL:
    case ADR_REAL_OR_AUTO:
        return adr_arena_printf(arena, "%sa %snumber from %.10g to %.10g",
                                setting->type == ADR_REAL_OR_AUTO ? "auto, or " : "",
                                setting->type == ADR_INTEGER ? "whole " : "", setting->min,
                                setting->max);
    case ADR_ENCODING:
        return "an encoding that iconv -l lists, such as windows-1252";
    case ADR_WORD:
        return setting->choices ? adr_arena_printf(arena, "one of: %s", setting->choices)
                                : "one word or phrase";
    case ADR_WORDS:
        return setting->choices ? adr_arena_printf(arena, "a list from: %s", setting->choices)
                                : "a list of words";
    default:
        return "a list of files";
    }
}
