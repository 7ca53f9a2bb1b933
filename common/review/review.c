#include "review/review.h"

#include "review/casebook.h"
#include "review/verdicts.h"

int adr_review_load(struct adr_review *review, const struct adr_config *config,
                    struct adr_model_store *store, struct adr_error *err)
{
    *review = (struct adr_review){config, .arena = store->arena};
    if (adr_counting_load(&review->counting, config, store, err) < 0)
        return -1;
    return adr_term_set_load(&review->serious, config, "terms.serious", store->arena, err);
}

void adr_review_create_tables(struct adr_review *review)
{
    adr_db_script(&review->db, adr_verdicts_schema);
    adr_db_script(&review->db, adr_casebook_schema);
}

int adr_review_open(struct adr_review *review, const struct adr_config *config,
                    struct adr_model_store *store, struct adr_error *err)
{
    if (adr_review_load(review, config, store, err) < 0)
        return -1;
    adr_db_open(&review->db, NULL, review->arena);
    adr_db_script(&review->db, "PRAGMA temp_store = FILE; PRAGMA journal_mode = OFF; BEGIN");
    adr_review_create_tables(review);
    return adr_db_check(&review->db, 0, err);
}

void adr_review_close(struct adr_review *review)
{
    adr_db_close(&review->db);
    adr_arena_release(&review->uncommitted);
    review->changes = NULL;
}

void adr_review_check_products(struct adr_review *review)
{
    const struct adr_products *products = &review->counting.products;

    adr_casebook_settle(review);
    for (size_t i = 0; i < products->count; i++)
        if (products->items[i].is_unknown &&
            !ADR_RUN(&review->db, "SELECT 1 FROM counts WHERE kind = ? AND substance = ?",
                     ADR_SQL_INT(ADR_WITH_SUBSTANCE),
                     ADR_SQL_TEXT(products->items[i].substances.items[0])))
            ADR_NOTICE(review,
                       "terms.products: no dictionary has '%s', so no post can be found to "
                       "name it; check its spelling, or add it to terms.drugs",
                       products->items[i].name);
}
