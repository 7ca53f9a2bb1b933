#include "fuzz.h"

#include "adrconv/exports.h"
#include "text/utf8.h"
#include "json/reader.h"

/* A post of an annotation tool's export is refused, or gives gold that says something and whose
 * spans lie in its text. */
void fuzz_exports(struct adr_str input, struct adr_arena *arena)
{
    static struct adr_arena settings;
    static struct adr_config config;
    struct adr_annotated annotated;

    if (!config.arena)
        REQUIRE(adr_config_load(&config, "default", &settings, &(struct adr_error){0}) == 0);
    if (!adr_utf8_valid(input) || adr_json_pick(input, NULL, 0, NULL))
        return;
    struct adr_export export =
        adr_export_parse(input, adr_export_mentions_spans(input), &config, arena);

    if (export.fault || adr_labels_to_gold(&export.labels, &config, &annotated, arena))
        return;
    const struct adr_findings *gold = &annotated.gold.found;
    struct adr_findings again = {0};

    REQUIRE(annotated.gold.has_ae);
    REQUIRE(!adr_drugs_parse(adr_drugs_json(gold, arena), annotated.post, &again) &&
            !adr_events_parse(adr_events_json(gold, arena), annotated.post, &again) &&
            !adr_relations_parse(adr_relations_json(gold->relations, arena), annotated.post, &again,
                                 &again.relations));
}
