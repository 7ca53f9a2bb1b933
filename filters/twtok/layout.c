#include "twtok/layout.h"

#include "text/scan.h"
#include "twtok/ids.h"
#include "twtok/markers.h"

#define NONE SIZE_MAX
#define ROLE(name) (1U << ADR_ROLE_##name)

enum hint { SHARED_ID = 1, GUESSED_TEXT = 2, CODE = 4, EXACT_IDS = 8 };

struct choice {
    const struct adr_finder *finder;
    const struct adr_sample *sample;
    struct adr_layout *layout;
    struct adr_arena *arena, *scratch;
    struct adr_evidence *evidence; /* By column, like the next two. */
    unsigned *hints;
    bool *is_taken;
    bool has_prose, has_listed_text;
    bool has_other_text; /* Some text that is no comment is filled. */
    size_t own;          /* The column of the row's own text. */
    bool is_comment;     /* That one answers something. */
    bool opens_thread;   /* Each row is a thread, and its comment a mere column of it. */
};

typedef bool column_test(const struct choice *choice, size_t column);

static struct adr_name name_at(const struct choice *choice, size_t column)
{
    return choice->layout->columns[column].name;
}

static void pick(struct choice *choice, enum adr_use use, size_t column)
{
    struct adr_picks *picks = &choice->layout->picks[use];

    if (column == NONE)
        return;
    ADR_APPEND(choice->arena, picks->items, picks->count, column);
    choice->is_taken[column] = true;
}

static size_t first_pick(const struct choice *choice, enum adr_use use)
{
    return adr_layout_has(choice->layout, use) ? choice->layout->picks[use].items[0] : NONE;
}

/* The free column with the best name among ROLES that FITS. */
static size_t best(const struct choice *choice, unsigned roles, column_test *fits)
{
    size_t found = NONE;

    for (size_t i = 0; i < choice->layout->count; i++)
        if (roles >> name_at(choice, i).role & 1 && !choice->is_taken[i] &&
            (found == NONE || name_at(choice, i).rank < name_at(choice, found).rank) &&
            fits(choice, i))
            found = i;
    return found;
}

static void pick_all(struct choice *choice, enum adr_use use, unsigned roles, column_test *fits)
{
    enum { MOST = 16 };

    for (size_t count = 0, column; count < MOST && (column = best(choice, roles, fits)) != NONE;
         count++)
        pick(choice, use, column);
}

static bool is_scalar(const struct choice *choice, size_t column)
{
    return choice->evidence[column].nested <= choice->evidence[column].filled;
}

static bool is_listed(const struct choice *choice, size_t column)
{
    return name_at(choice, column).is_exact && is_scalar(choice, column);
}

static bool is_prose(const struct choice *choice, size_t column)
{
    const struct adr_evidence *evidence = &choice->evidence[column];

    return evidence->prose && 4 * evidence->prose >= evidence->filled;
}

/* A few short values, over and over. */
static bool is_category(const struct choice *choice, size_t column)
{
    enum { LONGEST = 60 };
    const struct adr_evidence *evidence = &choice->evidence[column];

    return 2 * evidence->repeats > evidence->filled && evidence->bytes < LONGEST * evidence->filled;
}

/* As a thread's fields do, in the rows of its comments. */
static bool comes_in_runs(const struct choice *choice, size_t column)
{
    return column != NONE && choice->evidence[column].runs &&
           4 * choice->evidence[column].runs >= choice->evidence[column].filled;
}

static bool is_own_prose(const struct choice *choice, size_t column)
{
    return is_prose(choice, column) &&
           2 * choice->evidence[column].repeats <= choice->evidence[column].filled;
}

static bool has_words(const struct choice *choice, size_t column)
{
    return is_scalar(choice, column) && !choice->layout->columns[column].is_code;
}

static bool may_be_text(const struct choice *choice, size_t column)
{
    /* APIs write an empty list of replies as "" or null. */
    if (!has_words(choice, column) ||
        (choice->sample->is_json && !choice->evidence[column].filled &&
         name_at(choice, column).role == ADR_ROLE_COMMENT && choice->has_other_text))
        return false;
    if (name_at(choice, column).is_exact)
        return is_prose(choice, column) || !choice->has_prose || !is_category(choice, column);
    return is_prose(choice, column) || (!choice->has_prose && !choice->has_listed_text);
}

static bool may_be_part(const struct choice *choice, size_t column)
{
    if (name_at(choice, column).role == ADR_ROLE_PART_IF_PROSE)
        return is_own_prose(choice, column);
    return name_at(choice, column).role == ADR_ROLE_PART && has_words(choice, column) &&
           (is_prose(choice, column) || !is_category(choice, column));
}

/* The column of unknown name that holds far more prose than any other. */
static size_t guess_text(const struct choice *choice)
{
    size_t found = NONE, most = 0, runner_up = 0;

    for (size_t i = 0; i < choice->layout->count; i++) {
        size_t bytes = choice->evidence[i].bytes;

        if (choice->hints[i] & GUESSED_TEXT)
            return i;
        if (choice->is_taken[i] || name_at(choice, i).role != ADR_ROLE_UNKNOWN ||
            !is_own_prose(choice, i) ||
            (found != NONE && adr_columns_are_copies(choice->sample, found, i) && bytes <= most))
            continue;
        if (found == NONE || !adr_columns_are_copies(choice->sample, found, i))
            runner_up = ADR_MAX(runner_up, ADR_MIN(bytes, most));
        found = bytes > most ? i : found;
        most = ADR_MAX(most, bytes);
    }
    return choice->finder->may_guess && most >= 2 * runner_up ? found : NONE;
}

static bool is_copy_of_pick(const struct choice *choice, enum adr_use use, size_t column)
{
    struct adr_picks picks = choice->layout->picks[use];

    for (size_t i = 0; i < picks.count; i++)
        if (adr_columns_are_copies(choice->sample, picks.items[i], column))
            return true;
    return false;
}

/* The best name among ROLES, or a fuller copy of it. */
static size_t best_text(const struct choice *choice, unsigned roles)
{
    size_t named = best(choice, roles, may_be_text), found = named;

    for (size_t i = 0; named != NONE && i < choice->layout->count; i++)
        if (roles >> name_at(choice, i).role & 1 && is_listed(choice, i) &&
            choice->evidence[i].bytes > choice->evidence[found].bytes * 3 / 2 &&
            adr_columns_are_copies(choice->sample, named, i))
            found = i;
    return found;
}

/* A review may stand in several columns, which are joined in their order. */
static bool find_parts(struct choice *choice, const size_t named[3])
{
    if (best(choice, ROLE(PART) | ROLE(PART_IF_PROSE), may_be_part) == NONE)
        return false;
    for (size_t i = 0; i < choice->layout->count; i++)
        if (i == named[0] || i == named[1] || i == named[2] ||
            (may_be_part(choice, i) &&
             (name_at(choice, i).is_exact || !is_copy_of_pick(choice, ADR_USE_TEXT, i))))
            pick(choice, ADR_USE_TEXT, i);
    choice->own = first_pick(choice, ADR_USE_TEXT);
    return true;
}

static void find_unnamed_text(struct choice *choice)
{
    size_t weak = best(choice, ROLE(WEAK_TEXT), is_own_prose), guess = guess_text(choice);

    if (weak == NONE && !choice->has_prose)
        weak = best(choice, ROLE(WEAK_TEXT), is_listed);
    if (weak != NONE && adr_str_among(name_at(choice, weak).text, "status") &&
        !is_prose(choice, weak))
        weak = NONE;
    if (guess != NONE &&
        (weak == NONE || choice->evidence[guess].bytes > choice->evidence[weak].bytes)) {
        choice->own = guess;
        choice->layout->text = ADR_TEXT_BY_VALUES;
    } else {
        choice->own = weak;
        choice->layout->text = weak == NONE ? ADR_NO_TEXT : ADR_TEXT_BY_WEAK_NAME;
    }
}

static enum adr_field_role listed_role(const struct choice *choice, struct adr_str text)
{
    struct adr_name name = adr_name_of(choice->finder->names, text);

    return name.is_exact ? name.role : ADR_ROLE_UNKNOWN;
}

/* Such as "Comment 2" and "comments/0/text". */
static void find_numbered_replies(struct choice *choice)
{
    for (size_t i = 0; i < choice->layout->count; i++) {
        struct adr_str name = name_at(choice, i).text;
        size_t start = adr_span_without(name, "0123456789"), end = start;

        while (end < name.size && adr_is_digit(name.data[end]))
            end++;
        if (end > start && has_words(choice, i) &&
            listed_role(choice, adr_str_slice(name, 0, start)) == ADR_ROLE_COMMENT &&
            (end == name.size || listed_role(choice, adr_str_from(name, end)) <= ADR_ROLE_TEXT))
            pick(choice, ADR_USE_REPLY, i);
    }
}

static void find_texts(struct choice *choice)
{
    size_t comment = best_text(choice, ROLE(COMMENT)), plain = best_text(choice, ROLE(TEXT)),
           opening = best_text(choice, ROLE(OPENING_TEXT));
    size_t own = comment != NONE ? comment : plain != NONE ? plain : opening;
    size_t thread = own != opening && opening != NONE ? opening : own != plain ? plain : NONE;

    choice->layout->text = ADR_TEXT_BY_NAME;
    for (size_t i = 0; choice->finder->given_text && i < choice->layout->count; i++) {
        if (adr_name_hash(name_at(choice, i).text) == choice->finder->given_text) {
            pick(choice, ADR_USE_TEXT, choice->own = i);
            return;
        }
    }
    if (find_parts(choice, (const size_t[]){comment, plain, opening}))
        return;
    if (thread == NONE && comes_in_runs(choice, own))
        thread = guess_text(choice);
    bool is_copy = thread != NONE && adr_columns_are_copies(choice->sample, own, thread);

    if (thread != NONE &&
        (is_copy ? choice->evidence[thread].bytes > choice->evidence[own].bytes
                 : comes_in_runs(choice, own) && !comes_in_runs(choice, thread))) {
        size_t other = own;

        own = thread;
        thread = other;
    }
    choice->own = own;
    if (own == NONE)
        find_unnamed_text(choice);
    choice->is_comment = own != NONE && (own == comment || (thread != NONE && !is_copy));
    choice->opens_thread =
        own == comment && thread != NONE && !is_copy && !comes_in_runs(choice, thread);
    pick(choice, ADR_USE_TEXT, choice->own);
    pick(choice, is_copy ? ADR_USE_SPARE_TEXT : ADR_USE_THREAD_TEXT, thread);
}

static void find_title(struct choice *choice)
{
    size_t title = best(choice, ROLE(TITLE) | ROLE(THREAD_TITLE), may_be_text);

    if (title == NONE)
        title = best(choice, ROLE(TITLE) | ROLE(THREAD_TITLE), is_listed);
    if (title == NONE)
        return;
    bool is_threads =
        adr_layout_has(choice->layout, ADR_USE_THREAD_TEXT) ||
        (choice->own != NONE && comes_in_runs(choice, title) &&
         !comes_in_runs(choice, choice->own)) ||
        (choice->is_comment && name_at(choice, title).role == ADR_ROLE_THREAD_TITLE) ||
        adr_str_among(name_at(choice, title).text, "link_title");

    pick(choice, is_threads ? ADR_USE_THREAD_TITLE : ADR_USE_TITLE, title);
    choice->is_comment |= is_threads;
    if (choice->own == NONE) {
        choice->own = title;
        choice->layout->text = ADR_TEXT_BY_WEAK_NAME;
    }
}

static bool has_thread(const struct choice *choice)
{
    return adr_layout_has_thread(choice->layout);
}

static bool has_dates(const struct choice *choice, size_t column)
{
    return adr_column_has_dates(choice->sample, column, choice->scratch);
}

static bool is_time(const struct choice *choice, size_t column)
{
    return is_listed(choice, column) || has_dates(choice, column);
}

static bool is_clock(const struct choice *choice, size_t column)
{
    return choice->sample->count ? adr_column_has_clocks(choice->sample, column)
                                 : adr_str_among(name_at(choice, column).text, "time");
}

static void find_times(struct choice *choice)
{
    pick(choice, ADR_USE_CLOCK, best(choice, ROLE(TIME) | ROLE(THREAD_TIME), is_clock));
    if (has_thread(choice))
        pick_all(choice, ADR_USE_THREAD_TIME, ROLE(THREAD_TIME), is_time);
    size_t general = best(choice, ROLE(TIME), is_time);

    if (has_thread(choice) && (choice->opens_thread || comes_in_runs(choice, general) ||
                               best(choice, ROLE(COMMENT_TIME), is_time) != NONE)) {
        pick(choice, ADR_USE_THREAD_TIME, general);
        if (general != NONE)
            choice->is_taken[general] = false;
    }
    pick_all(choice, ADR_USE_TIME, ROLE(COMMENT_TIME) | ROLE(TIME) | ROLE(THREAD_TIME), is_time);
    if (!adr_layout_has(choice->layout, ADR_USE_TIME) && choice->finder->may_guess)
        pick(choice, ADR_USE_TIME, best(choice, ROLE(UNKNOWN), has_dates));
}

/* Two texts under the plainest name for an id, with nothing else between them, may be an edit. */
static bool is_shared(const struct choice *choice, size_t column)
{
    bool is_plain = name_at(choice, column).role < ADR_ROLE_POST_ID && !choice->is_comment &&
                    !adr_column_has(choice->sample, column, adr_is_link);

    if (adr_column_has(choice->sample, column, adr_is_destroyed_id))
        return false; /* Each of them is replaced. */
    return choice->hints[column] & SHARED_ID ||
           adr_count_shared_ids(choice->sample, column, choice->own,
                                first_pick(choice, ADR_USE_TIME), choice->scratch) > is_plain;
}

static bool is_own_id(const struct choice *choice, size_t column)
{
    enum { CONVINCING_ROWS = 5 };
    enum adr_field_role role = name_at(choice, column).role;

    if (!is_listed(choice, column) || choice->layout->columns[column].is_shared)
        return false;
    if (role == ADR_ROLE_THREAD_ID && choice->own != NONE &&
        name_at(choice, choice->own).role <= ADR_ROLE_TEXT)
        return false;
    if (role >= ADR_ROLE_POST_ID && choice->is_comment)
        return !has_thread(choice) && choice->evidence[column].filled >= CONVINCING_ROWS;
    return role == ADR_ROLE_COMMENT_ID || !choice->opens_thread;
}

static bool has_long_ids(const struct choice *choice, size_t column)
{
    return adr_column_has(choice->sample, column, adr_is_exact_long_id);
}

static void find_ids(struct choice *choice)
{
    const unsigned roles = ROLE(COMMENT_ID) | ROLE(ID) | ROLE(POST_ID) | ROLE(THREAD_ID);
    struct adr_layout *layout = choice->layout;

    for (size_t i = 0; i < layout->count; i++)
        layout->columns[i].is_shared = roles >> name_at(choice, i).role & 1 && is_shared(choice, i);
    size_t own = best(choice, roles, is_own_id);

    pick(choice, ADR_USE_ID, own);
    /* Another name of the same role serves the rows that lack this one. A thread's does not. */
    if (own != NONE && name_at(choice, own).role == ADR_ROLE_ID)
        pick_all(choice, ADR_USE_ID, ROLE(ID), is_own_id);
    if (has_thread(choice)) {
        size_t thread = best(choice, ROLE(POST_ID) | ROLE(THREAD_ID), is_listed);

        pick(choice, ADR_USE_THREAD_ID,
             thread != NONE ? thread : best(choice, ROLE(ID), is_listed));
    }
    layout->has_exact_ids =
        own != NONE && (has_long_ids(choice, own) || choice->hints[own] & EXACT_IDS);
}

static bool is_drug(const struct choice *choice, size_t column)
{
    enum { LONGEST = 200 };

    return is_listed(choice, column) && has_words(choice, column) &&
           choice->evidence[column].bytes <= LONGEST * choice->evidence[column].filled;
}

static bool is_count(struct adr_str value)
{
    return adr_is_figure(value) && !adr_is_yes(value) && !adr_is_no(value);
}

/* A column called "retweet" flags reposts in some exports, and counts them in others. */
static bool is_flag(const struct choice *choice, size_t column)
{
    return is_scalar(choice, column) && !adr_column_has(choice->sample, column, is_count);
}

static bool is_spare_text(const struct choice *choice, size_t column)
{
    return is_listed(choice, column) && may_be_text(choice, column);
}

static void find_rest(struct choice *choice)
{
    pick_all(choice, ADR_USE_EDITED_AT, ROLE(EDITED_AT), is_listed);
    pick_all(choice, ADR_USE_LANG, ROLE(LANG), is_listed);
    pick_all(choice, ADR_USE_DRUG, ROLE(DRUG), is_drug);
    pick_all(choice, ADR_USE_FORUM, ROLE(FORUM), is_listed);
    pick_all(choice, ADR_USE_REPOST, ROLE(REPOST), is_flag);
    pick_all(choice, ADR_USE_REPOST_OF, ROLE(REPOST_OF), is_listed);
    pick_all(choice, ADR_USE_EDIT_OF, ROLE(EDIT_OF), is_listed);
    pick_all(choice, ADR_USE_DELETED, ROLE(DELETED), is_listed);
    pick_all(choice, ADR_USE_PRIVATE, ROLE(PRIVATE), is_scalar);
    for (size_t i = 0; i < choice->layout->count; i++) {
        enum adr_field_role role = name_at(choice, i).role;
        bool may_be_post = role < ADR_ROLE_WEAK_TEXT || role >= ADR_ROLE_LIST;

        bool is_untried =
            role <= ADR_ROLE_OPENING_TEXT && is_listed(choice, i) && !choice->evidence[i].filled;

        if (!choice->is_taken[i] && may_be_post &&
            (is_untried || (is_prose(choice, i) && !is_category(choice, i))) &&
            !is_copy_of_pick(choice, ADR_USE_TEXT, i) &&
            !is_copy_of_pick(choice, ADR_USE_TITLE, i) &&
            !is_copy_of_pick(choice, ADR_USE_THREAD_TEXT, i)) {
            pick(choice, ADR_USE_UNREAD, i);
            choice->is_taken[i] = false;
        }
    }
    pick_all(choice, ADR_USE_SPARE_TEXT, ROLE(COMMENT) | ROLE(TEXT) | ROLE(OPENING_TEXT),
             is_spare_text);
    for (size_t i = 0; i < choice->layout->count; i++)
        if (choice->evidence[i].nested)
            pick(choice, ADR_USE_NESTED, i);
}

static bool names_utc(struct adr_str name)
{
    for (size_t i = 0; i + 3 <= name.size; i++)
        if (adr_str_among(adr_str_slice(name, i, i + 3), "utc gmt"))
            return true;
    return false;
}

static void describe_columns(struct choice *choice)
{
    const struct adr_hints *hints = choice->finder->hints;

    for (size_t i = 0; i < choice->layout->count; i++) {
        struct adr_str text = adr_str_trim(choice->sample->names.cells[i]);
        struct adr_name name =
            adr_name_of(choice->finder->names, adr_arena_copy(choice->arena, text));
        struct adr_evidence *evidence = &choice->evidence[i];

        *evidence = adr_evidence_of(choice->sample, i, choice->scratch);
        choice->hints[i] = hints ? adr_map_get(&hints->names, adr_name_hash(text)) : 0;
        choice->layout->columns[i] =
            (struct adr_column){name,
                                .is_code = evidence->filled ? evidence->codes == evidence->filled
                                                            : choice->hints[i] & CODE,
                                .is_utc = name.role >= ADR_ROLE_COMMENT_TIME &&
                                          name.role <= ADR_ROLE_EDITED_AT && names_utc(text)};
        /* A post may be no more than a link or a number. */
        if (name.is_exact && name.role == ADR_ROLE_TEXT && choice->sample->count == 1 &&
            adr_str_among(text, "text full_text body content"))
            choice->layout->columns[i].is_code = false;
        choice->layout->has_author |= name.role == ADR_ROLE_AUTHOR;
        choice->has_prose |= is_own_prose(choice, i) &&
                             (adr_role_is_text(name.role) || name.role == ADR_ROLE_UNKNOWN);
        choice->has_other_text |=
            name.role != ADR_ROLE_COMMENT && name.role <= ADR_ROLE_THREAD_TITLE && evidence->filled;
        choice->has_listed_text |=
            name.role <= ADR_ROLE_OPENING_TEXT && name.is_exact && has_words(choice, i);
    }
}

struct adr_layout *adr_layout_find(const struct adr_finder *finder, const struct adr_sample *sample,
                                   struct adr_arena *arena, struct adr_arena *scratch)
{
    size_t count = sample->names.count;
    struct adr_layout *layout = ADR_NEW(arena, struct adr_layout, 1);
    struct choice choice = {finder,
                            sample,
                            layout,
                            arena,
                            scratch,
                            ADR_NEW(scratch, struct adr_evidence, count),
                            ADR_NEW(scratch, unsigned, count),
                            .is_taken = ADR_NEW(scratch, bool, count)};

    layout->columns = ADR_NEW(arena, struct adr_column, count);
    layout->count = count;
    describe_columns(&choice);
    find_numbered_replies(&choice);
    find_texts(&choice);
    find_title(&choice);
    find_times(&choice);
    find_ids(&choice);
    find_rest(&choice);
    return layout;
}

void adr_hints_learn(struct adr_hints *hints, const struct adr_layout *layout)
{
    const struct adr_picks *texts = &layout->picks[ADR_USE_TEXT], *ids = &layout->picks[ADR_USE_ID];

    for (size_t i = 0; i < layout->count; i++) {
        const struct adr_column *column = &layout->columns[i];

        *adr_map_at(&hints->names, adr_name_hash(column->name.text)) |=
            (column->is_shared ? SHARED_ID : 0U) | (column->is_code ? CODE : 0U) |
            (layout->text == ADR_TEXT_BY_VALUES && texts->items[0] == i ? GUESSED_TEXT : 0U) |
            (layout->has_exact_ids && ids->items[0] == i ? EXACT_IDS : 0U);
    }
}
