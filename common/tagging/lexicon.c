#include "tagging/lexicon.h"

#include "math/kernels.h"
#include "terms/substances.h"

int adr_lexicon_load(struct adr_lexicon *lexicon, const struct adr_setup *setup,
                     struct adr_error *err)
{
    const char *kernel = adr_config_word(setup->config, "kernel");

    if (!(lexicon->kernel = adr_kernel_find(kernel)))
        return ADR_MISUSE(err, "this processor cannot run the kernel %s", kernel);
    if (!(lexicon->drugs = adr_drugs_load(setup->config, setup->store, err)) ||
        !(lexicon->events = adr_events_load(setup->config, setup->arena, err)) ||
        !(lexicon->cues = adr_cues_load(setup->config, setup->arena, err)))
        return -1;
    return adr_term_set_load(&lexicon->special, setup->config, "terms.special", setup->arena, err);
}

/* twtok knows no dictionary, and gives a drug from metadata its own name as its substance. */
static struct adr_drug resolved(const struct adr_drugs *drugs, struct adr_drug drug,
                                struct adr_arena *arena)
{
    if (!drug.span.text.size || !adr_str_equal(adr_lower_case(drug.substance, arena),
                                               adr_lower_case(drug.span.text, arena)))
        return drug;
    struct adr_str substance = adr_substance_of_product(drugs, drug.span.text, arena);

    return adr_str_equal(substance, drug.substance)
               ? drug
               : (struct adr_drug){drug.span, .substance = substance};
}

struct adr_scan adr_scan_post(const struct adr_lexicon *lexicon, struct adr_post *post)
{
    struct adr_matches drugs = adr_drugs_find(lexicon->drugs, adr_post_words(post), post->arena);
    struct adr_findings earlier = post->found, *found = &post->found;

    *found = (struct adr_findings){0};
    for (size_t i = 0; i < earlier.drug_count; i++)
        if (!earlier.drugs[i].span.placed)
            ADR_APPEND(post->arena, found->drugs, found->drug_count,
                       resolved(lexicon->drugs, earlier.drugs[i], post->arena));
    for (size_t i = 0; i < drugs.count; i++) {
        struct adr_match match = drugs.items[i];

        ADR_APPEND(post->arena, found->drugs, found->drug_count,
                   (struct adr_drug){.span = adr_post_span_of_words(post, match.first, match.end),
                                     .substance = lexicon->drugs->substances[match.entry]});
    }
    return (struct adr_scan){
        post, adr_events_find(lexicon->events, post->words, drugs, post->arena), NULL};
}

static struct adr_scans scan_corpus(const struct adr_lexicon *lexicon, struct adr_corpus corpus,
                                    struct adr_arena *arena)
{
    struct adr_scans scans = {ADR_NEW(arena, struct adr_scan, corpus.count), corpus.count};
    struct adr_post *copies = ADR_NEW(arena, struct adr_post, corpus.count);

    for (size_t i = 0; i < corpus.count; i++) {
        copies[i] = *corpus.items[i].post;
        copies[i].arena = arena;
        scans.items[i] = adr_scan_post(lexicon, &copies[i]);
        scans.items[i].gold = &corpus.items[i].gold;
    }
    return scans;
}

struct adr_training_set adr_training_set_of(const struct adr_training *training,
                                            const struct adr_lexicon *lexicon)
{
    struct adr_arena *arena = training->setup.arena;

    return (struct adr_training_set){training, lexicon,
                                     scan_corpus(lexicon, training->train, arena),
                                     scan_corpus(lexicon, training->dev, arena)};
}
