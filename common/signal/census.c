#include "signal/census.h"

#include "signal/known.h"
#include "terms/substances.h"

#include "base/string_map.h"
#include "json/reader.h"

enum { MIN_POSTS = 3 };

/* What is counted. Each has a period, and some a substance, a term or both. */
enum kind { POSTS, WITH_SUBSTANCE, WITH_TERM, WITH_PAIR, UNCODED };

struct name {
    struct adr_str text, code;
};

struct cell {
    enum kind kind;
    uint32_t period, substance, term; /* Names. */
    size_t posts, last_post;
};

struct adr_census {
    struct adr_arena *arena;
    enum adr_period period, recent;
    struct adr_grouping grouping;
    struct adr_map known, names_by_key, cells_by_key;
    struct adr_string_map seen;
    struct adr_map first_periods; /* By pair, the name of the first `recent` period with it. */
    uint32_t latest;
    struct name *names; /* The first stands for none. */
    struct cell *cells;
    size_t name_count, cell_count, posts;
};

struct adr_census *adr_census_new(const struct adr_config *config, enum adr_period period,
                                  struct adr_model_store *store, struct adr_error *err)
{
    struct adr_census *census = ADR_NEW(store->arena, struct adr_census, 1);
    struct adr_map empty = {.arena = store->arena};

    *census = (struct adr_census){
        store->arena,
        period,
        period ? period : adr_period_named(adr_config_word(config, "adrsignal.recent")),
        .known = empty,
        .seen = {.arena = empty.arena},
        .names_by_key = empty,
        .cells_by_key = empty,
        .first_periods = empty};
    ADR_APPEND(store->arena, census->names, census->name_count, (struct name){0});
    if (adr_grouping_load(&census->grouping, config, store->arena, err) < 0 ||
        adr_known_load(&census->known, &census->grouping, config, store, err) < 0)
        return NULL;
    return census;
}

static uint32_t intern(struct adr_census *census, enum kind kind, struct adr_str text,
                       struct adr_str code)
{
    if (!text.size)
        return 0;
    uint32_t *place = adr_map_at(&census->names_by_key,
                                 adr_hash_pair(kind, adr_hash_folded(code.data ? code : text)));

    if (!*place) {
        *place = (uint32_t)census->name_count;
        ADR_APPEND(census->arena, census->names, census->name_count,
                   (struct name){adr_arena_copy(census->arena, text),
                                 code.data ? adr_arena_copy(census->arena, code) : code});
    }
    return *place;
}

static uint64_t key_of(struct cell cell)
{
    return adr_hash_pair(
        adr_hash_pair(adr_hash_pair(cell.kind, cell.period),
                      cell.kind == POSTS || cell.kind == WITH_TERM ? 0 : cell.substance),
        cell.kind == WITH_TERM || cell.kind == WITH_PAIR ? cell.term : 0);
}

/* A post counts once in a cell, however many of its pairs fall there. */
static void count(struct adr_census *census, struct cell cell)
{
    uint32_t *place = adr_map_at(&census->cells_by_key, key_of(cell));

    if (!*place) {
        ADR_APPEND(census->arena, census->cells, census->cell_count, cell);
        *place = (uint32_t)census->cell_count;
    }
    census->cells[*place - 1].posts += census->cells[*place - 1].last_post != census->posts;
    census->cells[*place - 1].last_post = census->posts;
}

static bool is_before(const struct adr_census *census, uint32_t period, uint32_t other)
{
    return adr_str_compare(census->names[period].text, census->names[other].text) < 0;
}

static void count_pair(struct adr_census *census, struct cell cell, uint32_t recent)
{
    uint32_t *first = adr_map_at(&census->first_periods, adr_hash_pair(cell.substance, cell.term));

    for (cell.kind = POSTS; cell.kind <= WITH_PAIR; cell.kind++)
        count(census, cell);
    if (!*first || is_before(census, recent, *first - 1))
        *first = recent + 1;
    if (is_before(census, census->latest, recent))
        census->latest = recent;
}

/* A repost has its original's text, so the two count as one. Two spreadsheets may share an id. */
static bool is_repeat(struct adr_census *census, const struct adr_post *post)
{
    struct adr_str original = adr_id_of(post->fields[ADR_REPOST_OF], post->arena);
    struct adr_buffer identity = {.arena = post->arena};
    uint64_t key =
        adr_hash(post->text); /* A hash is enough to tell apart posts that share an id. */

    for (size_t i = 0; i < post->found.drug_count; i++)
        key = adr_hash_pair(key, adr_hash(post->found.drugs[i].substance));
    if (!post->text.size) /* The aggregate-only form has a hash in its place. */
        key = adr_hash_pair(key,
                            adr_hash(adr_json_get(adr_post_member(post, "fingerprint"), "text")));
    adr_buffer_add(&identity, original.data ? original : post->id);
    adr_buffer_add(&identity, (struct adr_str){(const char *)&key, sizeof key});
    return (*adr_string_map_at(&census->seen, adr_buffer_str(&identity)))++;
}

const char *adr_census_add(struct adr_census *census, const struct adr_post *post)
{
    const struct adr_findings *found = &post->found;
    const char *reason = "uncoded";

    if (!found->relations.count)
        return "no_pair";
    if (is_repeat(census, post))
        return "repeat";
    struct cell cell = {
        UNCODED,
        .period = intern(census, POSTS, adr_period_of(post, census->period), (struct adr_str){0})};
    uint32_t recent =
        intern(census, POSTS, adr_period_of(post, census->recent), (struct adr_str){0});

    census->posts++;
    for (const struct adr_relation *pair = found->relations.items;
         pair < found->relations.items + found->relations.count; pair++) {
        struct adr_group group = adr_group_of(&census->grouping, &found->events[pair->event]);
        struct adr_str rest = adr_lower_case(found->drugs[pair->drug].substance, post->arena),
                       substance;

        cell.term = intern(census, WITH_TERM, group.name, group.code);
        while (adr_str_cut(&rest, '|', &substance)) {
            if (!(cell.substance =
                      intern(census, WITH_SUBSTANCE, adr_str_trim(substance), (struct adr_str){0})))
                continue;
            if (cell.term)
                count_pair(census, cell, recent);
            else
                count(census, cell);
            reason = cell.term ? NULL : reason;
        }
    }
    return reason;
}

static double posts_in(const struct adr_census *census, struct cell cell, enum kind kind)
{
    cell.kind = kind;
    uint32_t place = adr_map_get(&census->cells_by_key, key_of(cell));
    return place ? (double)census->cells[place - 1].posts : 0;
}

static struct adr_signal signal_of(const struct adr_census *census, struct cell cell)
{
    const struct name *names = census->names;
    double a = (double)cell.posts, b = posts_in(census, cell, WITH_SUBSTANCE) - a,
           c = posts_in(census, cell, WITH_TERM) - a;
    struct adr_signal signal = {
        .period = names[cell.period].text,
        .substance = names[cell.substance].text,
        .term = names[cell.term].text,
        .code = names[cell.term].code,
        .table = {a, b, c, posts_in(census, cell, POSTS) - a - b - c},
        .uncoded = (size_t)posts_in(census, cell, UNCODED),
        .is_new = census->latest &&
                  adr_map_get(&census->first_periods, adr_hash_pair(cell.substance, cell.term)) ==
                      census->latest + 1,
    };

    signal.measures = adr_measures_of(signal.table);
    signal.has_comparator = c + signal.table.d > 0;
    signal.is_signal = a >= MIN_POSTS && signal.measures.ic.low > 0;
    signal.is_known =
        adr_map_get(&census->known,
                    adr_known_key(signal.substance, (struct adr_group){signal.term, signal.code}));
    return signal;
}

static int strongest_first(const void *left, const void *right)
{
    const struct adr_signal *a = left, *b = right;
    int order = adr_str_compare(a->period, b->period);

    if (!order)
        order =
            (a->measures.ic.low < b->measures.ic.low) - (a->measures.ic.low > b->measures.ic.low);
    if (!order)
        order = adr_str_compare(a->substance, b->substance);
    return order ? order : adr_str_compare(a->term, b->term);
}

struct adr_signals adr_census_signals(const struct adr_census *census)
{
    struct adr_signals signals = {0};

    for (size_t i = 0; i < census->cell_count; i++)
        if (census->cells[i].kind == WITH_PAIR)
            ADR_APPEND(census->arena, signals.items, signals.count,
                       signal_of(census, census->cells[i]));
    adr_sort(signals.items, signals.count, sizeof *signals.items, strongest_first);
    return signals;
}
