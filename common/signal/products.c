#include "signal/products.h"

#include "base/hash.h"

struct adr_products adr_products_of(const struct adr_config *config, const struct adr_drugs *drugs,
                                    struct adr_arena *arena)
{
    struct adr_list names = adr_config_list(config, "terms.products");
    struct adr_products products = {ADR_NEW(arena, struct adr_product, names.count), names.count,
                                    .substances = {.arena = arena}};

    for (size_t i = 0; i < names.count; i++) {
        struct adr_product *product = &products.items[i];
        uint32_t entry;

        product->name = names.items[i];
        product->substances = adr_substances_of(
            drugs, adr_substance_of_product(drugs, adr_str_of(product->name), arena), arena);
        for (size_t k = 0; k < product->substances.count; k++) {
            struct adr_str substance = product->substances.items[k];
            uint64_t key = adr_words_key(adr_words_of(substance, arena));

            *adr_map_at(&products.substances, adr_hash_folded(substance)) = 1;
            product->is_unknown |= !adr_phrases_get(&drugs->names, key, &entry) &&
                                   !adr_phrases_get(&drugs->pruned, key, &entry);
        }
    }
    return products;
}

bool adr_products_have_drug(const struct adr_products *products, struct adr_str drug)
{
    for (size_t i = 0; i < products->count; i++) {
        struct adr_substances wanted = products->items[i].substances;
        size_t found = 0;

        for (struct adr_str rest = drug, substance; adr_str_cut(&rest, '|', &substance);)
            for (size_t k = 0; k < wanted.count; k++)
                found += adr_str_same(adr_str_trim(substance), wanted.items[k]);
        if (found && found >= wanted.count)
            return true;
    }
    return false;
}

bool adr_products_have_substance(const struct adr_products *products, struct adr_str substance)
{
    return adr_map_get(&products->substances, adr_hash_folded(substance));
}
