#include "signal/known.h"

#include "terms/dictionary.h"

enum { SUBSTANCE, EVENT, TRUTH };

static const char COLUMNS[] =
    "substance/drug/drug_name/drug_concept_name/exposure_name "
    "term/pt_name/reaction/event/group/event_concept_name/condition_concept_name/outcome_name "
    "truth/ground_truth/control/control_type";

/* In a table that has the column, a word that is neither must not pass for a known reaction. */
static const char *take_truth(const struct adr_tsv *tsv, bool *is_negative)
{
    struct adr_str rest = tsv->cells[TRUTH], word = {0};

    if (!adr_tsv_has(tsv, TRUTH))
        return NULL;
    adr_str_cut(&rest, ' ', &word); /* "Negative control". */
    *is_negative = adr_str_among(word, "0 0.0 -1 - false no n negative neg");
    return *is_negative || adr_str_among(word, "1 1.0 + true yes y positive pos")
               ? NULL
               : "write 1 for a positive control, and 0 for a negative one";
}

int adr_listed_pairs_read(const struct adr_config *config, const char *key,
                          const struct adr_grouping *grouping, const struct adr_drugs *drugs,
                          adr_listed_pair_visitor *visit, void *context, struct adr_error *err)
{
    struct adr_list paths = adr_config_list(config, key);
    struct adr_arena scratch = {0};
    int rc = 0;

    for (size_t i = 0; rc == 0 && i < paths.count; i++) {
        struct adr_tsv tsv;
        bool has_substance = false;

        rc = adr_table_open(&tsv, paths.items[i], COLUMNS, config, config->arena, err);
        if (rc == 0 && !adr_tsv_has(&tsv, EVENT))
            rc = ADR_TSV_FAULT(&tsv, err, "the header needs a column 'term'");
        for (; rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0; adr_arena_reset(&scratch)) {
            struct adr_listed_pair pair = {.event = tsv.cells[EVENT]};
            const char *fault = NULL;

            /* After a substance, a blank may mean "the same", as merged cells are saved. */
            if (has_substance && !tsv.cells[SUBSTANCE].data && pair.event.data)
                fault = "this term has no substance; give it, or delete the row";
            has_substance |= tsv.cells[SUBSTANCE].size > 0;
            if (tsv.cells[SUBSTANCE].data && pair.event.data &&
                !(fault = take_truth(&tsv, &pair.is_negative))) {
                pair.substances = adr_substances_of(drugs, tsv.cells[SUBSTANCE], &scratch);
                pair.groups = adr_groups_named(grouping, pair.event, &scratch);
                visit(context, &pair);
            }
            rc = fault ? ADR_TSV_FAULT(&tsv, err, fault) : rc;
        }
    }
    adr_arena_release(&scratch);
    return rc;
}

static void add_known(void *known, const struct adr_listed_pair *pair)
{
    for (size_t i = 0; !pair->is_negative && i < pair->substances.count; i++)
        for (size_t k = 0; k < pair->groups.count; k++)
            *adr_map_at(known, adr_known_key(pair->substances.items[i], pair->groups.items[k])) = 1;
}

int adr_known_load(struct adr_map *known, const struct adr_config *config,
                   const struct adr_grouping *grouping, const struct adr_drugs *drugs,
                   struct adr_error *err)
{
    return adr_listed_pairs_read(config, "adrsignal.known", grouping, drugs, add_known, known, err);
}
