/* products.h - the user's own drugs, which terms.products names. */
#ifndef ADR_SIGNAL_PRODUCTS_H
#define ADR_SIGNAL_PRODUCTS_H
#include "terms/substances.h"

struct adr_products {
    struct adr_product {
        const char *name; /* As the user wrote it. */
        struct adr_substances substances;
        bool is_unknown; /* To the dictionaries. It may still head a review. */
    } * items;
    size_t count;
    struct adr_map substances;
};

struct adr_products adr_products_of(const struct adr_config *config, const struct adr_drugs *drugs,
                                    struct adr_arena *arena);

/* Whether a drug, whose substances '|' joins, has all the substances of some product. */
bool adr_products_have_drug(const struct adr_products *products, struct adr_str drug);

/* Whether some product has this single substance. */
bool adr_products_have_substance(const struct adr_products *products, struct adr_str substance);

#endif
