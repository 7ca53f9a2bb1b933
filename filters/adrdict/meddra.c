/* meddra.c - MedDRA's ASCII files. release.h declares this. */
#include "adrdict/release.h"

#include "base/hash.h"

struct meddra {
    struct adr_release *release;
    struct adr_map by_code;
    struct adr_str missing_code; /* Of the first Preferred Term that a current term lacks. */
};

static void take_language(void *context, const struct adr_str *fields)
{
    if (!adr_str_among(fields[0], "english french german spanish italian dutch portuguese"))
        ((struct meddra *)context)->release->encoding = NULL;
}

static void take_hierarchy(void *context, const struct adr_str *fields)
{
    enum { PT, NAME, FIRST_CODE, PRIMARY = FIRST_CODE + ADR_CODE_COUNT - 1 };
    struct meddra *meddra = context;
    struct adr_release *release = meddra->release;

    /* A term may stand under several organ classes. Only its primary path counts. */
    if (!adr_str_is(fields[PRIMARY], "Y"))
        return;
    size_t place = adr_release_concept(release, fields[NAME]);

    for (size_t code = 0; code < ADR_CODE_COUNT; code++)
        release->concepts[place].codes[code] =
            adr_arena_copy(release->arena, fields[code ? FIRST_CODE + code - 1 : PT]);
    adr_release_name(release, fields[NAME], place);
    *adr_map_at(&meddra->by_code, adr_hash(fields[PT])) = (uint32_t)place + 1;
}

static void take_lowest_term(void *context, const struct adr_str *fields)
{
    enum { NAME, PT, CURRENT };
    struct meddra *meddra = context;
    uint32_t place = adr_map_get(&meddra->by_code, adr_hash(fields[PT]));

    if (!adr_str_is(fields[CURRENT], "Y"))
        return;
    if (place)
        adr_release_name(meddra->release, fields[NAME], place - 1);
    else if (!meddra->missing_code.data)
        meddra->missing_code = adr_arena_copy(meddra->release->arena, fields[PT]);
}

int adr_meddra_read(struct adr_release *release, struct adr_error *err)
{
    static const struct adr_layout LANGUAGE = {"meddra_release.asc", '$', 1, {{.number = 2}}};
    static const struct adr_layout HIERARCHY = {"mdhier.asc",
                                                '$',
                                                7,
                                                {{.number = 1},
                                                 {.number = 5},
                                                 {.number = 2},
                                                 {.number = 6},
                                                 {.number = 4},
                                                 {.number = 8},
                                                 {.number = 12}}};
    static const struct adr_layout LOWEST = {
        "llt.asc", '$', 3, {{.number = 2}, {.number = 3}, {.number = 10}}};
    struct meddra meddra = {release, .by_code = {.arena = release->arena}};

    if (!*release->encoding) { /* The format's own rule: this for western languages, else UTF-8. */
        release->encoding = "WINDOWS-1252";
        if (adr_release_find(release, LANGUAGE.names) &&
            adr_release_read(release, &LANGUAGE, take_language, &meddra, err) < 0)
            return -1;
    }
    if (adr_release_read(release, &HIERARCHY, take_hierarchy, &meddra, err) < 0 ||
        adr_release_read(release, &LOWEST, take_lowest_term, &meddra, err) < 0)
        return -1;
    if (meddra.missing_code.data)
        return ADR_FAIL(err,
                        "llt.asc names the Preferred Term %s, which has no primary path in "
                        "mdhier.asc; that is cut short, or of another release",
                        meddra.missing_code.data);
    return 0;
}
