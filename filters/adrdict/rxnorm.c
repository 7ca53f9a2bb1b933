/* rxnorm.c - RxNorm's ingredients, their salts, and brands. release.h declares this. */
#include "adrdict/release.h"

enum { CONCEPT, SOURCE, TYPE, NAME };

struct rxnorm {
    struct adr_release *release;
    struct adr_index ingredients; /* By RXCUI, their names. */
    struct adr_index made_of;     /* By RXCUI, the names of its ingredients. */
};

static void take_ingredient(void *context, const struct adr_str *fields)
{
    struct rxnorm *rxnorm = context;

    if (adr_str_is(fields[SOURCE], "RXNORM") && adr_str_is(fields[TYPE], "IN") &&
        !adr_index_get(&rxnorm->ingredients, fields[CONCEPT]).data)
        adr_index_add(&rxnorm->ingredients, fields[CONCEPT], fields[NAME]);
}

/* A row reads from right to left: the second is a trade name, or a form, of the first. */
static void take_relation(void *context, const struct adr_str *fields)
{
    enum { FIRST, SECOND, RELATION, RELATION_SOURCE };
    struct rxnorm *rxnorm = context;
    bool inverse = adr_str_among(fields[RELATION], "has_tradename has_form");
    struct adr_str ingredient =
        adr_index_get(&rxnorm->ingredients, fields[inverse ? SECOND : FIRST]);

    if (ingredient.data && adr_str_is(fields[RELATION_SOURCE], "RXNORM") &&
        (inverse || adr_str_among(fields[RELATION], "tradename_of form_of")))
        adr_index_add(&rxnorm->made_of, fields[inverse ? FIRST : SECOND], ingredient);
}

/* Obsolete brands stay, since old posts name them. */
static void take_name(void *context, const struct adr_str *fields)
{
    struct rxnorm *rxnorm = context;
    struct adr_str substances = adr_index_get(
        adr_str_is(fields[TYPE], "IN") ? &rxnorm->ingredients : &rxnorm->made_of, fields[CONCEPT]);

    if (substances.data && adr_str_is(fields[SOURCE], "RXNORM") &&
        adr_str_among(fields[TYPE], "IN PIN BN"))
        adr_release_name(rxnorm->release, fields[NAME],
                         adr_release_substance(rxnorm->release, substances));
}

int adr_rxnorm_read(struct adr_release *release, struct adr_error *err)
{
    static const struct adr_layout NAMES = {
        "RXNCONSO.RRF", '|', 4, {{.number = 1}, {.number = 12}, {.number = 13}, {.number = 15}}};
    static const struct adr_layout RELATIONS = {
        "RXNREL.RRF", '|', 4, {{.number = 1}, {.number = 5}, {.number = 8}, {.number = 11}}};
    struct adr_index empty = {.places = {.arena = release->arena}};
    struct rxnorm rxnorm = {release, empty, empty};

    if (adr_release_read(release, &NAMES, take_ingredient, &rxnorm, err) < 0 ||
        adr_release_read(release, &RELATIONS, take_relation, &rxnorm, err) < 0)
        return -1;
    return adr_release_read(release, &NAMES, take_name, &rxnorm, err);
}
