#include "terms/indications.h"

#include "terms/dictionary.h"
#include "terms/events.h"
#include "terms/substances.h"

static uint64_t key_of(struct adr_str substance, struct adr_str term)
{
    return adr_hash_pair(adr_hash_folded(adr_str_trim(substance)),
                         adr_term_key(adr_str_trim(term)));
}

/* A substance's first term is also kept, under no term. */
static void add_use(struct adr_map *indications, struct adr_str substance, struct adr_str term)
{
    uint32_t *first = adr_map_at(indications, key_of(substance, ADR_STR("")));

    if (!*first)
        *first = (uint32_t)(adr_hash_mix(adr_term_key(adr_str_trim(term))) >> 33) + 1;
    *adr_map_at(indications, key_of(substance, term)) = 1;
}

static void add_row(struct adr_map *indications, const struct adr_drugs *drugs,
                    struct adr_str names, struct adr_str terms)
{
    for (struct adr_str name, term; adr_str_cut(&names, ';', &name);) {
        struct adr_substances parts =
            drugs ? adr_substances_of(drugs, adr_str_trim(name), indications->arena)
                  : (struct adr_substances){&name, 1};

        for (struct adr_str rest = terms; adr_str_cut(&rest, ';', &term);)
            for (size_t i = 0; i < parts.count; i++)
                add_use(indications, parts.items[i], term);
    }
}

int adr_indications_load(struct adr_map *indications, const struct adr_config *config,
                         struct adr_model_store *store, struct adr_error *err)
{
    struct adr_list paths = adr_config_list(config, "terms.indications");
    const struct adr_drugs *drugs = NULL;
    int rc = 0;

    indications->arena = store->arena;
    /* Only the user's dictionaries can give a substance another name. */
    if (paths.count && adr_config_list(config, "terms.drugs").count &&
        !(drugs = adr_drugs_load(config, store, err)))
        return -1;
    for (size_t i = 0; rc == 0 && i < paths.count; i++) {
        struct adr_tsv tsv;

        rc = adr_table_open(&tsv, paths.items[i], "substance term/pt_name", config, store->arena,
                            err);
        if (rc == 0 && !adr_tsv_has(&tsv, 1))
            rc = ADR_TSV_FAULT(&tsv, err, "the header needs a column 'term'");
        while (rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0)
            add_row(indications, drugs, tsv.cells[0], tsv.cells[1]);
    }
    return rc;
}

bool adr_is_taken_for(const struct adr_map *indications, struct adr_str substances,
                      struct adr_str term)
{
    for (struct adr_str substance; adr_str_cut(&substances, '|', &substance);)
        if (term.size && adr_map_get(indications, key_of(substance, term)))
            return true;
    return false;
}

uint32_t adr_main_indication(const struct adr_map *indications, struct adr_str substances)
{
    uint32_t hash = 0;

    for (struct adr_str substance; !hash && adr_str_cut(&substances, '|', &substance);)
        hash = adr_map_get(indications, key_of(substance, ADR_STR("")));
    return hash;
}
