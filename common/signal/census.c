#include "signal/census.h"

#include "signal/known.h"
#include "json/reader.h"

enum { MIN_POSTS = 3, REMEMBERED_LIMITS = 256 };

/* A packed pair is one of these, then its substance, group and code, each ended by a NUL. */
enum { CODED = 'c', NOT_CODED = 'u' };

struct cell {
    enum adr_count_kind kind;
    uint32_t period, substance, term; /* Names. */
    int32_t posts;
    uint32_t last_post;
};

struct adr_census {
    const struct adr_counting *counting;
    struct adr_arena *arena;
    enum adr_period period, recent;
    struct adr_map names_by_key, cells_by_key;
    struct adr_map first_periods; /* By pair, the name of the first `recent` period with it. */
    uint32_t latest, posts;
    struct adr_group *names; /* The first stands for none. */
    struct cell *cells;
    size_t name_count, cell_count;
    struct adr_gamma_limits
        limits[REMEMBERED_LIMITS]; /* For the small counts that most pairs have. */
};

int adr_counting_load(struct adr_counting *counting, const struct adr_config *config,
                      struct adr_model_store *store, struct adr_error *err)
{
    *counting = (struct adr_counting){
        .drugs = adr_drugs_load(config, store, err),
        .known = {.arena = store->arena},
        .recent = adr_period_named(adr_config_word(config, "adrsignal.recent"))};
    if (!counting->drugs || adr_grouping_load(&counting->grouping, config, store->arena, err) < 0)
        return -1;
    counting->products = adr_products_of(config, counting->drugs, store->arena);
    return adr_known_load(&counting->known, config, &counting->grouping, counting->drugs, err);
}

static void pack(struct adr_buffer *out, char mark, struct adr_str substance,
                 struct adr_group group)
{
    const struct adr_str parts[] = {substance, group.name, group.code};

    adr_buffer_byte(out, mark);
    for (size_t i = 0; i < ADR_COUNT(parts); i++) {
        adr_buffer_add(out, parts[i]);
        adr_buffer_byte(out, '\0');
    }
}

struct adr_str adr_packed_pairs(const struct adr_counting *counting,
                                const struct adr_findings *found, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    for (size_t i = 0; i < found->relations.count; i++) {
        struct adr_relation pair = found->relations.items[i];
        struct adr_groups groups =
            adr_groups_of(&counting->grouping, &found->events[pair.event], arena);
        struct adr_str rest = adr_lower_case(found->drugs[pair.drug].substance, arena), substance;

        while (adr_str_cut(&rest, '|', &substance))
            for (size_t k = 0; adr_str_trim(substance).size && k < ADR_MAX(1, groups.count); k++)
                pack(&out, groups.is_coded ? CODED : NOT_CODED, adr_str_trim(substance),
                     groups.count ? groups.items[k] : (struct adr_group){0});
    }
    return adr_buffer_str(&out);
}

/* A repost has its original's text, so the two count as one. Two spreadsheets may share an id. */
bool adr_is_seen_again(struct adr_string_map *seen, const struct adr_post *post)
{
    struct adr_str original = adr_id_of(post->fields[ADR_REPOST_OF], post->arena);
    struct adr_buffer identity = {.arena = post->arena};
    uint64_t key = adr_hash(post->text); /* A hash is enough to tell apart posts with one id. */

    for (size_t i = 0; i < post->found.drug_count; i++)
        key = adr_hash_pair(key, adr_hash(post->found.drugs[i].substance));
    if (!post->text.size) /* The aggregate-only form has a hash in its place. */
        key = adr_hash_pair(key,
                            adr_hash(adr_json_get(adr_post_member(post, "fingerprint"), "text")));
    adr_buffer_add(&identity, original.data ? original : post->id);
    adr_buffer_add(&identity, (struct adr_str){(const char *)&key, sizeof key});
    return (*adr_string_map_at(seen, adr_buffer_str(&identity)))++;
}

struct adr_census *adr_census_new(const struct adr_counting *counting, enum adr_period period,
                                  struct adr_arena *arena)
{
    struct adr_census *census = ADR_NEW(arena, struct adr_census, 1);
    struct adr_map empty = {.arena = arena};

    *census = (struct adr_census){counting,
                                  arena,
                                  period,
                                  period ? period : counting->recent,
                                  .names_by_key = empty,
                                  .cells_by_key = empty,
                                  .first_periods = empty};
    ADR_APPEND(arena, census->names, census->name_count, (struct adr_group){0});
    return census;
}

static uint64_t name_key(enum adr_count_kind kind, struct adr_group name)
{
    return adr_hash_pair(kind, adr_hash_folded(name.code.size ? name.code : name.name));
}

static uint32_t intern(struct adr_census *census, enum adr_count_kind kind, struct adr_group name)
{
    if (!name.name.size)
        return 0;
    uint32_t *place = adr_map_at(&census->names_by_key, name_key(kind, name));

    if (!*place) {
        *place = (uint32_t)census->name_count;
        ADR_APPEND(census->arena, census->names, census->name_count,
                   (struct adr_group){adr_arena_copy(census->arena, name.name),
                                      name.code.size ? adr_arena_copy(census->arena, name.code)
                                                     : (struct adr_str){0}});
    }
    return *place;
}

/* CELL as one of KIND, without the names that do not matter there. */
static struct cell as_kind(struct cell cell, enum adr_count_kind kind)
{
    return (struct cell){kind, cell.period,
                         kind == ADR_POSTS || kind == ADR_WITH_TERM ? 0 : cell.substance,
                         .term = kind == ADR_WITH_TERM || kind == ADR_WITH_PAIR ? cell.term : 0};
}

static uint64_t key_of(struct cell cell)
{
    return adr_hash_pair(adr_hash_pair(adr_hash_pair(cell.kind, cell.period), cell.substance),
                         cell.term);
}

/* A post counts once in a cell, however many of its pairs fall there. */
static void count_in(struct adr_census *census, struct cell cell, int64_t weight)
{
    uint32_t *place = adr_map_at(&census->cells_by_key, key_of(cell));

    if (!*place) {
        ADR_APPEND(census->arena, census->cells, census->cell_count, cell);
        *place = (uint32_t)census->cell_count;
    }
    if (census->cells[*place - 1].last_post != census->posts)
        census->cells[*place - 1].posts += (int32_t)weight;
    census->cells[*place - 1].last_post = census->posts;
}

static bool is_before(const struct adr_census *census, uint32_t period, uint32_t other)
{
    return adr_str_compare(census->names[period].name, census->names[other].name) < 0;
}

static void note_period(struct adr_census *census, struct cell cell, uint32_t recent)
{
    uint32_t *first = adr_map_at(&census->first_periods, adr_hash_pair(cell.substance, cell.term));

    if (!*first || is_before(census, recent, *first - 1))
        *first = recent + 1;
}

static uint32_t period_at(struct adr_census *census, struct adr_str time, enum adr_period period,
                          struct adr_arena *scratch)
{
    return intern(census, ADR_POSTS,
                  (struct adr_group){.name = adr_period_at(time, period, scratch)});
}

bool adr_census_add(struct adr_census *census, struct adr_str pairs, struct adr_str time,
                    int weight, struct adr_arena *scratch)
{
    struct cell cell = {.period = period_at(census, time, census->period, scratch)};
    uint32_t recent = period_at(census, time, census->recent, scratch);
    struct adr_str marked;
    struct adr_group group;
    bool is_coded = false;

    census->posts++;
    while (pairs.size && adr_str_cut(&pairs, '\0', &marked) &&
           adr_str_cut(&pairs, '\0', &group.name) && adr_str_cut(&pairs, '\0', &group.code)) {
        cell.substance =
            intern(census, ADR_WITH_SUBSTANCE, (struct adr_group){.name = adr_str_from(marked, 1)});
        cell.term = intern(census, ADR_WITH_TERM, group);
        if (marked.data[0] == NOT_CODED) {
            count_in(census, as_kind(cell, ADR_UNCODED), weight);
            continue;
        }
        is_coded = true;
        for (enum adr_count_kind kind = ADR_POSTS;
             kind <= (cell.term ? ADR_WITH_PAIR : ADR_WITH_SUBSTANCE); kind++)
            count_in(census, as_kind(cell, kind), weight);
        note_period(census, cell, recent);
    }
    if (is_coded && is_before(census, census->latest, recent))
        census->latest = recent;
    return is_coded;
}

bool adr_census_count_at(const struct adr_census *census, size_t place, struct adr_count *count)
{
    if (place >= census->cell_count)
        return false;
    struct cell cell = census->cells[place];

    *count = (struct adr_count){cell.kind, census->names[cell.substance].name,
                                census->names[cell.term], cell.posts};
    return true;
}

void adr_census_reserve(struct adr_census *census, size_t counts)
{
    adr_map_reserve(&census->cells_by_key, counts);
}

void adr_census_restore(struct adr_census *census, struct adr_count count)
{
    struct cell cell = {count.kind, .term = intern(census, ADR_WITH_TERM, count.group)};

    cell.substance =
        intern(census, ADR_WITH_SUBSTANCE, (struct adr_group){.name = count.substance});
    census->posts++;
    count_in(census, cell, count.posts);
}

static double posts_in(const struct adr_census *census, struct cell cell, enum adr_count_kind kind)
{
    uint32_t place = adr_map_get(&census->cells_by_key, key_of(as_kind(cell, kind)));

    return place ? census->cells[place - 1].posts : 0;
}

static struct adr_fourfold table_of(const struct adr_census *census, struct cell cell, double a)
{
    double b = posts_in(census, cell, ADR_WITH_SUBSTANCE) - a,
           c = posts_in(census, cell, ADR_WITH_TERM) - a;

    return (struct adr_fourfold){a, b, c, posts_in(census, cell, ADR_POSTS) - a - b - c};
}

struct adr_fourfold adr_census_table(const struct adr_census *census, struct adr_str substance,
                                     struct adr_group group)
{
    struct cell cell = {.substance = adr_map_get(
                            &census->names_by_key,
                            name_key(ADR_WITH_SUBSTANCE, (struct adr_group){.name = substance})),
                        .term = adr_map_get(&census->names_by_key, name_key(ADR_WITH_TERM, group))};
    double a = posts_in(census, cell, ADR_WITH_PAIR);

    return a > 0 ? table_of(census, cell, a) : (struct adr_fourfold){0};
}

static struct adr_ranked_pair ranked(const struct adr_census *census, uint32_t place)
{
    struct cell cell = census->cells[place];
    struct adr_fourfold table = table_of(census, cell, cell.posts);
    struct adr_ranked_pair pair = {
        adr_ic_of(table).low,
        &census->names[cell.period],
        &census->names[cell.substance],
        &census->names[cell.term],
        place,
        (uint32_t)cell.posts,
        .is_new = census->latest &&
                  adr_map_get(&census->first_periods, adr_hash_pair(cell.substance, cell.term)) ==
                      census->latest + 1,
        .has_comparator = table.c + table.d > 0};

    pair.is_signal = cell.posts >= MIN_POSTS && pair.ic_low > 0;
    pair.is_product =
        census->counting->products.count &&
        adr_products_have_substance(&census->counting->products, pair.substance->name);
    return pair;
}

static int strongest_first(const void *left, const void *right)
{
    const struct adr_ranked_pair *a = left, *b = right;
    int order = a->period == b->period ? 0 : adr_str_compare(a->period->name, b->period->name);

    if (!order)
        order = b->is_product - a->is_product;
    if (!order)
        order = (a->ic_low < b->ic_low) - (a->ic_low > b->ic_low);
    if (!order)
        order = adr_str_compare(a->substance->name, b->substance->name);
    return order ? order : adr_str_compare(a->term->name, b->term->name);
}

struct adr_signals adr_census_signals(struct adr_census *census)
{
    struct adr_signals signals = {
        adr_arena_alloc(census->arena, census->cell_count, sizeof *signals.items),
        .census = census};

    for (uint32_t i = 0; i < census->cell_count; i++)
        if (census->cells[i].kind == ADR_WITH_PAIR && census->cells[i].posts > 0)
            signals.items[signals.count++] = ranked(census, i);
    adr_sort(signals.items, signals.count, sizeof *signals.items, strongest_first);
    return signals;
}

struct adr_signal adr_signal_at(struct adr_signals signals, size_t place)
{
    const struct adr_ranked_pair *pair = &signals.items[place];
    struct adr_census *census = signals.census;
    struct cell cell = census->cells[pair->cell];
    struct adr_fourfold table = table_of(census, cell, cell.posts);
    struct adr_gamma_limits *limits = cell.posts < REMEMBERED_LIMITS
                                          ? &census->limits[cell.posts]
                                          : &(struct adr_gamma_limits){0};

    if (limits->high == 0)
        *limits = adr_gamma_limits_of(cell.posts);
    return (struct adr_signal){
        .period = pair->period->name,
        .substance = pair->substance->name,
        .term = pair->term->name,
        .code = pair->term->code,
        .table = table,
        .measures = adr_measures_of(table, *limits),
        .uncoded = (size_t)posts_in(census, cell, ADR_UNCODED),
        .is_signal = pair->is_signal,
        .is_known = adr_map_get(&census->counting->known,
                                adr_known_key(pair->substance->name, *pair->term)),
        .is_new = pair->is_new,
        .has_comparator = pair->has_comparator,
        .is_product = pair->is_product,
    };
}
