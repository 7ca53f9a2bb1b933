/* writer.c - a release as one of our dictionaries, less its ambiguous names. release.h declares
 * these. */
#include "adrdict/release.h"

#include "adrdict/exclusions.h"
#include "terms/drugs.h"
#include "terms/events.h"
#include "text/csv.h"

struct writer {
    const struct adr_release *release;
    const struct adr_drugs *drugs; /* For its frequencies and keep list. */
    struct adr_buffer out, *pruned;
    struct adr_words *words; /* By name. */
};

static int by_concept(const void *left, const void *right)
{
    const struct adr_name *a = left, *b = right;

    return a->concept != b->concept ? (a->concept > b->concept) - (a->concept < b->concept)
                                    : adr_str_compare(a->text, b->text);
}

static int begin(struct writer *writer, const char *header, struct adr_error *err)
{
    const struct adr_release *release = writer->release;

    writer->out.arena = release->arena;
    writer->words = ADR_NEW(release->arena, struct adr_words, release->name_count);
    adr_sort(release->names, release->name_count, sizeof *release->names, by_concept);
    for (size_t i = 0; i < release->name_count; i++)
        writer->words[i] = adr_words_of(release->names[i].text, release->arena);
    adr_buffer_printf(&writer->out, "%s\n", header);
    writer->drugs = adr_drugs_load(&release->cli->config, &release->cli->store, err);
    return writer->drugs ? 0 : -1;
}

static void prune(const struct writer *writer, const struct adr_name *name, struct adr_str reason)
{
    const struct adr_str cells[] = {name->text, writer->release->concepts[name->concept].name,
                                    reason};

    adr_csv_put_row(writer->pruned, '\t', cells, ADR_COUNT(cells));
}

int adr_write_events(const struct adr_release *release, struct adr_buffer *pruned,
                     struct adr_error *err)
{
    enum { TERM, NAME, AMBIGUOUS, FIRST_CODE };
    struct writer writer = {release, .pruned = pruned};
    double ratio = adr_config_real(&release->cli->config, "adrdict.prune_ratio");
    const struct adr_events *known = adr_events_load(&release->cli->config, release->arena, err);
    const bool *is_no_reaction = known ? adr_find_non_reactions(release, known, err) : NULL;

    if (!is_no_reaction ||
        begin(&writer, "term\tname\tambiguous\tpt\thlt\thlt_name\tsoc\tsoc_name", err) < 0)
        return -1;
    for (size_t i = 0, end; i < release->name_count; i = end) {
        const struct adr_concept *concept = &release->concepts[release->names[i].concept];
        struct adr_str cells[FIRST_CODE + ADR_CODE_COUNT] = {concept->name};

        if (adr_drugs_is_ambiguous(writer.drugs, adr_words_of(concept->name, release->arena),
                                   ratio))
            cells[AMBIGUOUS] = ADR_STR("yes");
        memcpy(cells + FIRST_CODE, concept->codes, sizeof concept->codes);
        if (!is_no_reaction[release->names[i].concept])
            adr_csv_put_row(&writer.out, '\t', cells, ADR_COUNT(cells));
        for (end = i;
             end < release->name_count && release->names[end].concept == release->names[i].concept;
             end++) {
            cells[NAME] = release->names[end].text;
            if (is_no_reaction[release->names[end].concept])
                prune(&writer, &release->names[end], ADR_STR("no reaction"));
            /* A name that is looked for anyway must stay, to tie our term to its code. */
            else if (adr_drugs_is_ambiguous(writer.drugs, writer.words[end], ratio) &&
                     !adr_phrases_get(&known->names, adr_words_key(writer.words[end]),
                                      &(uint32_t){0}))
                prune(&writer, &release->names[end], ADR_STR("everyday word"));
            else if (!adr_str_equal(cells[NAME], concept->name))
                adr_csv_put_row(&writer.out, '\t', cells, NAME + 1);
        }
    }
    return adr_cli_print(adr_buffer_str(&writer.out), err);
}

static bool is_analyte(const struct writer *writer, const struct adr_map *analytes,
                       struct adr_words name)
{
    return adr_map_get(analytes, adr_words_key(name)) &&
           !adr_map_get(&writer->drugs->keep, adr_words_key(name));
}

int adr_write_drugs(const struct adr_release *release, struct adr_buffer *pruned,
                    struct adr_error *err)
{
    const uint32_t several = UINT32_MAX;
    struct writer writer = {release, .pruned = pruned};
    struct adr_map owners = {.arena = release->arena}, analytes = owners;

    if (adr_analytes_load(&analytes, &release->cli->config, err) < 0 ||
        begin(&writer, "substance\tname\tambiguous", err) < 0)
        return -1;
    for (size_t i = 0; i < release->name_count; i++) {
        uint32_t *owner = adr_map_at(&owners, adr_words_key(writer.words[i])),
                 own = (uint32_t)release->names[i].concept + 1;

        *owner = *owner && *owner != own ? several : own;
    }
    for (size_t i = 0; i < release->name_count; i++) {
        const struct adr_name *name = &release->names[i];
        struct adr_str substance = release->concepts[name->concept].name;
        /* An analyte's brands stay, and must not bring its own name back. */
        bool is_of_analyte =
            is_analyte(&writer, &analytes, adr_words_of(substance, release->arena));
        const struct adr_str cells[] = {substance, name->text, ADR_STR("yes")};

        if (adr_map_get(&owners, adr_words_key(writer.words[i])) == several &&
            !adr_str_same(cells[0], cells[1])) {
            prune(&writer, name, ADR_STR("several substances"));
            continue;
        }
        if (is_analyte(&writer, &analytes, writer.words[i])) {
            prune(&writer, name, ADR_STR("analyte"));
            continue;
        }
        /* The stages prune these themselves, so that terms.keep and "took ..." still work. */
        if (adr_drugs_is_ambiguous(writer.drugs, writer.words[i], writer.drugs->prune_ratio))
            prune(&writer, name, ADR_STR("everyday word"));
        adr_csv_put_row(&writer.out, '\t', cells, ADR_COUNT(cells) - !is_of_analyte);
    }
    return adr_cli_print(adr_buffer_str(&writer.out), err);
}
