/* whodrug.c - WHODrug Global, B3 and C3, as fixed-width text or CSV. release.h declares these. */
#include "adrdict/release.h"

enum { RECORD, SALT, TRADE_NAME, NAME, PRODUCT };

struct whodrug {
    struct adr_release *release;
    struct adr_index bases;       /* By record number: the substances, without their salts. */
    struct adr_index substances;  /* By id. */
    struct adr_index ingredients; /* By product. */
    bool has_products;
};

/* A spreadsheet drops leading zeros. */
static struct adr_str without_zeros(struct adr_str code)
{
    while (code.size > 1 && code.data[0] == '0')
        code = adr_str_from(code, 1);
    return code;
}

/* A trade name that several products share has "[its substances]" or "/its code/" after it. */
static struct adr_str plain_name(struct adr_str name)
{
    char last = (char)(name.size ? name.data[name.size - 1] : ' ');
    const char *note = adr_is_one_of(last, "]/")
                           ? memmem(name.data, name.size, last == ']' ? " [" : " /", 2)
                           : NULL;

    return adr_str_trim(note ? (struct adr_str){name.data, (size_t)(note - name.data)} : name);
}

static void take_base(void *context, const struct adr_str *fields)
{
    struct whodrug *whodrug = context;
    struct adr_str record = without_zeros(fields[RECORD]);

    if (adr_str_is(without_zeros(fields[SALT]), "1") &&
        adr_str_is(without_zeros(fields[TRADE_NAME]), "1") &&
        !adr_index_get(&whodrug->bases, record).data)
        adr_index_add(&whodrug->bases, record, fields[NAME]);
}

static void take_name(void *context, const struct adr_str *fields)
{
    struct whodrug *whodrug = context;
    struct adr_str substances = adr_index_get(&whodrug->bases, without_zeros(fields[RECORD])),
                   name = plain_name(fields[NAME]);

    if (!substances.data && whodrug->has_products)
        substances = adr_index_get(&whodrug->ingredients, without_zeros(fields[PRODUCT]));
    adr_release_name(whodrug->release, name,
                     adr_release_substance(whodrug->release, substances.data ? substances : name));
}

static void take_substance(void *context, const struct adr_str *fields)
{
    struct adr_index *substances = &((struct whodrug *)context)->substances;

    if (!adr_index_get(substances, without_zeros(fields[0])).data)
        adr_index_add(substances, without_zeros(fields[0]), fields[1]);
}

static void take_ingredient(void *context, const struct adr_str *fields)
{
    struct whodrug *whodrug = context;
    struct adr_str substance = adr_index_get(&whodrug->substances, without_zeros(fields[0]));

    if (substance.data)
        adr_index_add(&whodrug->ingredients, without_zeros(fields[1]), substance);
}

static struct whodrug whodrug_of(struct adr_release *release)
{
    struct adr_index empty = {.places = {.arena = release->arena}};

    return (struct whodrug){release, empty, empty, empty, false};
}

static int read_names(struct whodrug *whodrug, const struct adr_layout *layout,
                      struct adr_error *err)
{
    if (adr_release_read(whodrug->release, layout, take_base, whodrug, err) < 0)
        return -1;
    return adr_release_read(whodrug->release, layout, take_name, whodrug, err);
}

int adr_whodrug_b3_read(struct adr_release *release, struct adr_error *err)
{
    static const struct adr_layout DRUGS = {
        "DD.txt DD.csv", 0, 4, {{1, 1, 6}, {2, 7, 8}, {3, 9, 11}, {-1, 31, 1530}}};
    struct whodrug whodrug = whodrug_of(release);

    return read_names(&whodrug, &DRUGS, err);
}

int adr_whodrug_c3_read(struct adr_release *release, struct adr_error *err)
{
    static const struct adr_layout PRODUCTS = {
        "MP.txt MP.csv", 0, 5, {{3, 46, 51}, {4, 52, 53}, {5, 54, 56}, {9, 78, 1577}, {1, 1, 10}}};
    /* The name has been 250 wide since 2022. The first 110 suit either layout. */
    static const struct adr_layout SUBSTANCES = {
        "SUN.txt SUN.csv", 0, 2, {{1, 1, 10}, {4, 31, 140}}};
    static const struct adr_layout INGREDIENTS = {
        "ING.txt ING.csv", 0, 2, {{3, 19, 28}, {-1, 79, 88}}};
    struct whodrug whodrug = whodrug_of(release);

    whodrug.has_products =
        adr_release_find(release, SUBSTANCES.names) && adr_release_find(release, INGREDIENTS.names);
    if (whodrug.has_products &&
        (adr_release_read(release, &SUBSTANCES, take_substance, &whodrug, err) < 0 ||
         adr_release_read(release, &INGREDIENTS, take_ingredient, &whodrug, err) < 0))
        return -1;
    return read_names(&whodrug, &PRODUCTS, err);
}
