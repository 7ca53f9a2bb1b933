#include "adrdict/exclusions.h"

#include "terms/dictionary.h"

#include <fnmatch.h>

int adr_analytes_load(struct adr_map *keys, const struct adr_config *config, struct adr_error *err)
{
    struct adr_list paths = adr_config_list(config, "adrdict.analytes");

    for (size_t i = 0; i < paths.count; i++)
        if (adr_word_list_read(paths.items[i], keys, err) < 0)
            return -1;
    return 0;
}

static const char *in_lower_case(struct adr_str text, struct adr_arena *arena)
{
    return adr_arena_copy(arena, adr_lower_case(text, arena)).data;
}

static int load_patterns(const struct adr_release *release, struct adr_list *patterns,
                         struct adr_error *err)
{
    const struct adr_config *config = &release->cli->config;
    struct adr_list paths = adr_config_list(config, "adrdict.non_reactions");
    int rc = 0;

    for (size_t i = 0; rc == 0 && i < paths.count; i++) {
        struct adr_tsv tsv;

        rc = adr_table_open(&tsv, paths.items[i], NULL, config, release->arena, err);
        while (rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0)
            ADR_APPEND(release->arena, patterns->items, patterns->count,
                       in_lower_case(tsv.cells[0], release->arena));
    }
    return rc;
}

/* The last pattern that fits decides. */
static bool is_excluded(struct adr_list patterns, const char *name)
{
    for (size_t i = patterns.count; i-- > 0;) {
        bool is_exception = patterns.items[i][0] == '!';

        if (!fnmatch(patterns.items[i] + is_exception, name, 0))
            return !is_exception;
    }
    return false;
}

static bool has_results(const struct adr_release *release, struct adr_str name)
{
    struct adr_list results = adr_config_list(&release->cli->config, "adrdict.results");

    for (size_t i = 0; i < results.count; i++)
        if (adr_map_get(
                &release->concepts_by_name,
                adr_hash_more(adr_hash_byte(adr_hash(name), ' '), adr_str_of(results.items[i]))))
            return true;
    return false;
}

const bool *adr_find_non_reactions(const struct adr_release *release,
                                   const struct adr_events *known, struct adr_error *err)
{
    bool *is_no_reaction = ADR_NEW(release->arena, bool, release->concept_count);
    struct adr_list patterns = {0};

    if (load_patterns(release, &patterns, err) < 0)
        return NULL;
    for (size_t i = 0; i < release->concept_count; i++) {
        struct adr_str name = release->concepts[i].name;
        const struct adr_term *term = adr_events_term(known, name);

        is_no_reaction[i] = (!term || term->codes[ADR_PT].data) &&
                            (has_results(release, name) ||
                             is_excluded(patterns, in_lower_case(name, release->arena)));
    }
    return is_no_reaction;
}
