#include "config/settings.h"

#include "stream/codec.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#define RANGE(low, high) .min = (low), .max = (high)
#define COST .type = ADR_REAL, RANGE(0.0001, 100000)

#define TUNING(section)                                                                            \
    {section ".rank", ADR_WHOLE, RANGE(1, 256)},                                                   \
        {section ".frozen_layers", ADR_WHOLE, RANGE(0, 1000)},                                     \
        {section ".epochs", ADR_WHOLE, RANGE(1, 10000)},                                           \
        {section ".batch", ADR_WHOLE, RANGE(1, 4096)}, {section ".rate", ADR_REAL, RANGE(0, 1)},   \
    {                                                                                              \
        section ".dropout", ADR_REAL, RANGE(0, 0.95)                                               \
    }

/* The settings of a section stand together, as --print-config needs. */
const struct adr_setting adr_settings[] = {
    {"keep_all", .type = ADR_FLAG},
    {"kernel", ADR_WORD, .choices = "auto vnni avx2 float"},

    {"terms.starter", .type = ADR_FLAG},
    {"terms.drugs", .type = ADR_PATHS},
    {"terms.events", .type = ADR_PATHS},
    {"terms.encoding", .type = ADR_ENCODING},
    {"terms.keep", .type = ADR_WORDS},
    {"terms.stop", .type = ADR_WORDS},
    {"terms.prune_ratio", ADR_REAL, RANGE(0, 1000)},
    {"terms.misspellings", .type = ADR_FLAG},
    {"terms.cues", .type = ADR_PATHS},
    {"terms.indications", .type = ADR_PATHS},
    {"terms.serious", .type = ADR_PATHS},
    {"terms.special", .type = ADR_PATHS},
    {"terms.report_special", .type = ADR_FLAG},

    {"training.seed", ADR_WHOLE, RANGE(0, 1e9)},
    {"training.holdout", ADR_REAL, RANGE(0, 0.9)},
    {"training.data", .type = ADR_WORD},

    {"encoder.folder", .type = ADR_PATHS},
    {"encoder.base", .type = ADR_WORD},
    {"encoder.negatives", ADR_REAL, RANGE(0, 1)},
    TUNING("encoder"),
    {"encoder.coder.base", .type = ADR_WORD},
    TUNING("encoder.coder"),

    {"twtok.format", ADR_WORD, .choices = "auto json table text"},
    {"twtok.encoding", .type = ADR_ENCODING},
    {"twtok.fields", .type = ADR_WORDS},
    {"twtok.shapes", .type = ADR_PATHS},
    {"twtok.timezone", .type = ADR_WORD},
    {"twtok.date_order", ADR_WORD, .choices = "unknown dmy mdy"},
    {"twtok.keep", .type = ADR_WORDS},

    {"adrfilter.languages", .type = ADR_WORDS},
    {"adrfilter.require_drug", .type = ADR_FLAG},
    {"adrfilter.bypass", .type = ADR_FLAG},
    {"adrfilter.engine", ADR_WORD, .choices = "indicator linear encoder"},
    {"adrfilter.threshold", ADR_REAL_OR_AUTO, RANGE(0, 1)},
    {"adrfilter.window", ADR_WHOLE, RANGE(2, 1e6)},
    {"adrfilter.recall", ADR_REAL, RANGE(0, 1)},
    {"adrfilter.linear.cost", COST},

    {"adrner.engines", ADR_WORDS,
     .choices = "dictionary lexicon classifiers pos crf blstm encoder"},
    {"adrner.given_events", .type = ADR_FLAG},
    {"adrner.partial_gold", .type = ADR_FLAG},
    {"adrner.classifiers.min_examples", ADR_WHOLE, RANGE(1, 1e9)},
    {"adrner.classifiers.min_f1", ADR_REAL, RANGE(0, 1)},
    {"adrner.classifiers.cost", COST},
    {"adrner.crf.threshold", ADR_REAL_OR_AUTO, RANGE(0, 1)},
    {"adrner.crf.clusters", ADR_WHOLE, RANGE(1, 65535)},
    {"adrner.crf.penalty", ADR_REAL, RANGE(0, 1000)},
    {"adrner.crf.iterations", ADR_WHOLE, RANGE(1, 1e6)},
    {"adrner.blstm.model", .type = ADR_WORD},
    {"adrner.blstm.threshold", ADR_REAL_OR_AUTO, RANGE(0, 1)},
    {"adrner.blstm.cache", ADR_WHOLE, RANGE(0, 1e6)},
    {"adrner.blstm.variant", ADR_WORD, .choices = "M1 M2 M3"},
    {"adrner.blstm.width", ADR_WHOLE, RANGE(1, 8192)},
    {"adrner.blstm.units", ADR_WHOLE, RANGE(1, 2048)},
    {"adrner.blstm.hints", .type = ADR_FLAG},
    {"adrner.blstm.subwords", .type = ADR_FLAG},
    {"adrner.blstm.post_head", .type = ADR_FLAG},
    {"adrner.blstm.epochs", ADR_WHOLE, RANGE(1, 1e6)},
    {"adrner.blstm.patience", ADR_WHOLE, RANGE(1, 1e6)},
    {"adrner.blstm.batch", ADR_WHOLE, RANGE(1, 4096)},
    {"adrner.blstm.rate", ADR_REAL, RANGE(0, 1)},
    {"adrner.blstm.epsilon", ADR_REAL, RANGE(0, 1)},
    {"adrner.blstm.input_dropout", ADR_REAL, RANGE(0, 0.95)},
    {"adrner.blstm.output_dropout", ADR_REAL, RANGE(0, 0.95)},
    {"adrner.blstm.averaging", ADR_REAL, RANGE(0, 0.99)},
    {"adrner.blstm.negatives", ADR_REAL, RANGE(0, 1)},
    {"adrner.encoder.threshold", ADR_REAL, RANGE(0, 1)},
    {"adrner.coder.enabled", .type = ADR_FLAG},
    {"adrner.coder.engine", ADR_WORD, .choices = "vectors encoder"},
    {"adrner.coder.threshold", ADR_REAL, RANGE(0, 1)},
    {"adrner.coder.vector_share", ADR_REAL, RANGE(0, 1)},

    {"adrrel.engine", ADR_WORD, .choices = "all-pairs logistic encoder"},
    {"adrrel.threshold", ADR_REAL_OR_AUTO, RANGE(0, 1)},
    {"adrrel.calibrated", .type = ADR_FLAG},
    {"adrrel.calibrate_only", .type = ADR_FLAG},
    {"adrrel.prevalence", ADR_REAL_OR_AUTO, RANGE(1e-6, 0.99)},
    {"adrrel.recall", ADR_REAL_OR_AUTO, RANGE(0, 1)},
    {"adrrel.precision", ADR_REAL_OR_AUTO, RANGE(0, 1)},
    {"adrrel.rivalry", ADR_REAL, RANGE(0, 100)},
    {"adrrel.indication_odds", ADR_REAL, RANGE(0, 1)},
    {"adrrel.logistic.model", .type = ADR_WORD},
    {"adrrel.logistic.nearest_drugs", ADR_WHOLE, RANGE(1, 16)},
    {"adrrel.logistic.features", ADR_WORDS, .choices = "document syntax clusters cues words"},
    {"adrrel.logistic.cost", COST},

    {"adreval.match", ADR_WORD, .choices = "one-to-one cocos smm4h"},
    {"adreval.drugs", .type = ADR_WORDS},
    {"adreval.remap", .type = ADR_PATHS},
    {"adreval.prevalence", ADR_REAL_OR_AUTO, RANGE(0, 1)},

    {"adruniq.suppress", .type = ADR_PATHS},

    {"adrsignal.by", ADR_WORD, .choices = "overall day week month"},
    {"adrsignal.level", ADR_WORD, .choices = "term hlt soc"},
    {"adrsignal.recent", ADR_WORD, .choices = "day week month"},
    {"adrsignal.known", .type = ADR_PATHS},

    {"adrreport.title", .type = ADR_WORD},

    {"adrbatch.aggregate_only", .type = ADR_FLAG},
    {"adrbatch.settle_seconds", ADR_WHOLE, RANGE(0, 1e6)},
    {"adrbatch.stale_days", ADR_WHOLE, RANGE(0, 1e5)},

    {"adrconv.encoding", .type = ADR_ENCODING},
    {"adrconv.drug", .type = ADR_WORDS},
    {"adrconv.adr", .type = ADR_WORDS},
    {"adrconv.indication", .type = ADR_WORDS},
    {"adrconv.other", .type = ADR_WORDS},
    {"adrconv.ignore", .type = ADR_WORDS},

    {"adrdict.encoding", .type = ADR_ENCODING},
    {"adrdict.prune_ratio", ADR_REAL, RANGE(0, 1000)},

    {"adrvec.max_words", ADR_WHOLE, RANGE(1, 1e8)},
    {"adrvec.clusters", ADR_WHOLE, RANGE(1, 65535)},
    {"adrvec.iterations", ADR_WHOLE, RANGE(1, 10000)},
};

const size_t adr_setting_count = ADR_COUNT(adr_settings);

const struct adr_setting *adr_setting_find(const char *key)
{
    for (size_t i = 0; i < adr_setting_count; i++)
        if (!strcmp(adr_settings[i].key, key))
            return &adr_settings[i];
    return NULL;
}

bool adr_setting_is_section(const char *key)
{
    size_t size = strlen(key);

    for (size_t i = 0; i < adr_setting_count; i++)
        if (!strncmp(adr_settings[i].key, key, size) && adr_settings[i].key[size] == '.')
            return true;
    return false;
}

const char *adr_setting_nearest(const char *key)
{
    const char *nearest = adr_settings[0].key;
    size_t least = SIZE_MAX;

    for (size_t i = 0; i < adr_setting_count; i++) {
        const char *known = adr_settings[i].key, *dot = strrchr(known, '.');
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
    if (setting->type == ADR_WHOLE || setting->type == ADR_REAL ||
        setting->type == ADR_REAL_OR_AUTO) {
        char *end;
        double number = strtod(value, &end);
        bool fits = end > value && !*end && number >= setting->min && number <= setting->max;

        return fits && (setting->type != ADR_WHOLE || number == floor(number)) ? value : NULL;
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
    case ADR_WHOLE:
    case ADR_REAL:
    case ADR_REAL_OR_AUTO:
        return adr_arena_printf(arena, "%sa %snumber from %.10g to %.10g",
                                setting->type == ADR_REAL_OR_AUTO ? "auto, or " : "",
                                setting->type == ADR_WHOLE ? "whole " : "", setting->min,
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
