/* smm4h.c - the shared tasks' tables: one with a header, or the later years' files of tweets,
 * classes and spans without. Rows join by tweet id. formats.h declares this. */
#include "adrconv/formats.h"
#include "base/hash.h"
#include "base/string_map.h"
#include "text/csv.h"

#include "json/reader.h"

enum column { ID, TEXT, CLASS, BEGIN, END, TYPE, SPAN, DRUG, CODE, TERM, COLUMN_COUNT };

static const char *const HEADERS[COLUMN_COUNT] = {
    "tweet_id tweetid id",
    "tweet text",
    "class label",
    "begin start begin_offset start_offset span_start",
    "end end_offset span_end",
    "type",
    "extraction span",
    "drug",
    "meddra_code",
    "meddra_term"};

struct row {
    struct adr_str cells[COLUMN_COUNT];
    const char *path;
    size_t line;
};

struct tweets {
    struct adr_conversion *conversion;
    struct adr_string_map by_id;
    struct tweet {
        struct row *rows;
        size_t count;
    } * items;
    size_t count;
    bool has_spans;
};

static bool is_negative(const struct adr_config *config, struct adr_str label)
{
    return adr_is_listed(config, "adrconv.no_report", label);
}

static bool is_label(const struct adr_config *config, struct adr_str cell)
{
    return adr_class_of(config, adr_str_trim(cell), &(bool){false});
}

/* The column of each cell, if ROW is a header; else NULL. */
static const enum column *header_in(struct adr_row row, struct adr_arena *arena)
{
    enum column *layout = ADR_NEW(arena, enum column, row.count + 1);
    bool has_id = false;

    for (size_t i = 0; i < row.count; i++) {
        while (layout[i] < COLUMN_COUNT &&
               !adr_str_among(adr_column_key(row.cells[i], arena), HEADERS[layout[i]]))
            layout[i]++;
        has_id |= layout[i] == ID;
    }
    return has_id ? layout : NULL;
}

static const enum column *layout_of(const struct adr_config *config, struct adr_row row,
                                    size_t *width)
{
    static const enum column SPANS[] = {ID, TYPE, BEGIN, END, SPAN, CODE},
                             CLASSES[] = {ID, CLASS, TEXT}, TEXTS[] = {ID, TEXT};
    size_t offset;

    if (row.count >= 5 && adr_json_index(row.cells[2], &offset)) {
        *width = ADR_COUNT(SPANS);
        return SPANS;
    }
    *width = row.count > 1 && is_label(config, row.cells[1]) ? ADR_COUNT(CLASSES)
             : row.count == 2                                ? ADR_COUNT(TEXTS)
                                                             : 0;
    return *width == ADR_COUNT(CLASSES) ? CLASSES : TEXTS;
}

/* Even without offsets: such a row must not pass for a tweet with no reaction. */
static bool marks_a_span(const struct adr_config *config, const struct row *row)
{
    const struct adr_str *cells = row->cells;

    if (cells[BEGIN].data || cells[END].data || cells[SPAN].data)
        return true;
    return !cells[CLASS].data && ((cells[TYPE].data && !is_negative(config, cells[TYPE])) ||
                                  cells[CODE].data || cells[TERM].data);
}

static void add_row(struct tweets *tweets, struct row row)
{
    struct adr_arena *arena = tweets->conversion->cli->arena;
    uint32_t *place = adr_string_map_at(&tweets->by_id, row.cells[ID]);

    if (!*place) {
        ADR_APPEND(arena, tweets->items, tweets->count, (struct tweet){0});
        *place = (uint32_t)tweets->count;
    }
    ADR_APPEND(arena, tweets->items[*place - 1].rows, tweets->items[*place - 1].count, row);
    tweets->has_spans |= row.cells[BEGIN].data != NULL;
}

/* A spreadsheet may have saved the table with another delimiter, which its header shows. */
static char delimiter_of(struct adr_str text, struct adr_arena *arena)
{
    struct adr_row row = {0};

    for (const char *delimiter = ADR_DELIMITERS; *delimiter; delimiter++)
        if (adr_csv_take((struct adr_dialect){*delimiter, 0},
                         &(struct adr_str){text.data, text.size}, &row, arena) &&
            header_in(row, arena))
            return *delimiter;
    return '\t';
}

static int read_file(struct tweets *tweets, const char *path, struct adr_error *err)
{
    struct adr_arena *arena = tweets->conversion->cli->arena;
    const enum column *header = NULL;

    struct adr_str rest, before;
    struct adr_row cells = {0};

    if (adr_conversion_slurp(tweets->conversion, path, arena, &rest, err) < 0)
        return -1;
    struct adr_dialect dialect = {delimiter_of(rest, arena), 2};

    for (size_t line = 1; before = rest, adr_csv_take(dialect, &rest, &cells, arena);) {
        struct row row = {.path = path, .line = line};
        const enum column *layout = header_in(cells, arena);
        size_t width = dialect.columns;

        line += adr_str_count(adr_str_slice(before, 0, before.size - rest.size), '\n');
        if (layout) {
            header = layout;
            dialect.columns = cells.count;
            for (size_t i = 0; i < cells.count; i++)
                tweets->has_spans |= header[i] == BEGIN;
        }
        if (layout || adr_row_is_blank(cells))
            continue;
        layout = header ? header : layout_of(tweets->conversion->config, cells, &width);
        for (size_t i = 0; i < ADR_MIN(width, cells.count); i++)
            if (layout[i] < COLUMN_COUNT && adr_str_trim(cells.cells[i]).size &&
                !adr_str_is(cells.cells[i], "-"))
                row.cells[layout[i]] =
                    layout[i] == TEXT ? cells.cells[i] : adr_str_trim(cells.cells[i]);
        if (!row.cells[ID].data || memmem(row.cells[ID].data, row.cells[ID].size, "E+", 2))
            adr_conversion_refuse(tweets->conversion, path, row.line,
                                  "not a row of an SMM4H table, or its id was saved as a number");
        else
            add_row(tweets, row);
    }
    return 0;
}

static const char *add_span(struct adr_conversion *conversion, struct adr_annotated *annotated,
                            const struct row *row)
{
    const struct adr_str *cells = row->cells;
    struct adr_findings *found = &annotated->gold.found;
    int type = cells[TYPE].data ? adr_type_of(conversion->config, cells[TYPE]) : ADR_REACTION;
    size_t start, end;

    if (!type || type == ADR_IGNORED_TYPE)
        return type ? NULL : ADR_NO_SUCH_TYPE;
    if (!cells[BEGIN].data || !cells[END].data)
        return "an annotation lacks its offsets, in the columns begin and end";
    if (!adr_json_index(adr_arena_copy(&conversion->scratch, cells[BEGIN]), &start) ||
        !adr_json_index(adr_arena_copy(&conversion->scratch, cells[END]), &end) || start >= end ||
        end > annotated->post->length)
        return "the offsets do not lie within the text";
    struct adr_span span = adr_post_span(annotated->post, (uint32_t)start, (uint32_t)end);

    if (cells[SPAN].data && !adr_str_same(adr_str_trim(span.text), cells[SPAN]))
        return "the offsets do not match the annotation's text";
    size_t place = adr_annotated_add(annotated, type, span).place, drug = 0;

    if (type == ADR_DRUG_TYPE)
        return NULL;
    found->events[place].term = cells[TERM];
    found->events[place].llt = cells[CODE];
    if (!cells[DRUG].data || type != ADR_REACTION)
        return NULL;
    while (drug < found->drug_count && !adr_str_equal(found->drugs[drug].substance, cells[DRUG]))
        drug++;
    if (drug == found->drug_count)
        adr_annotated_add(annotated, ADR_DRUG_TYPE, (struct adr_span){0});
    found->drugs[drug].substance = cells[DRUG];
    ADR_APPEND(&conversion->scratch, found->relations.items, found->relations.count,
               (struct adr_relation){drug, place, -1});
    return NULL;
}

/* Sets *AT to the row that is at fault. */
static const char *join_rows(const struct tweets *tweets, const struct tweet *tweet,
                             struct adr_annotated *annotated, const struct row **at)
{
    const struct row *end = tweet->rows + tweet->count;
    const struct adr_config *config = tweets->conversion->config;
    struct adr_gold *gold = &annotated->gold;
    struct adr_str text = {0};
    const char *fault;

    for (*at = tweet->rows; *at < end; ++*at) {
        struct adr_str given = (*at)->cells[TEXT];

        if (given.data && text.data && !adr_str_equal(given, text))
            return "an earlier row gives this id another text";
        if ((*at)->cells[CLASS].data && !is_label(config, (*at)->cells[CLASS]))
            return ADR_NO_SUCH_CLASS;
        text = given.data ? given : text;
    }
    *at = tweet->rows;
    if (!text.data)
        return "no file has the text of this tweet";
    if ((fault = adr_annotated_begin(annotated, tweet->rows->cells[ID], text,
                                     &tweets->conversion->scratch)))
        return fault;
    for (; *at < end; ++*at) {
        struct adr_str label = (*at)->cells[CLASS];

        if (marks_a_span(config, *at) && (fault = add_span(tweets->conversion, annotated, *at)))
            return fault;
        gold->has_ae |= label.data || tweets->has_spans;
        gold->ae |= label.data && !is_negative(config, label);
    }
    *at = tweet->rows;
    if (!gold->has_ae)
        return "no file has a class or spans for this tweet; adrconv(1) lists the columns";
    gold->found.has_events |= tweets->has_spans && !gold->ae;
    gold->found.has_relations =
        gold->found.relations.count || (gold->found.has_events && !gold->ae);
    return NULL;
}

int adr_smm4h_read(struct adr_conversion *conversion, struct adr_error *err)
{
    struct tweets tweets = {conversion, .by_id = {.arena = conversion->cli->arena}};

    for (size_t i = 0; i < conversion->cli->operand_count; i++)
        if (read_file(&tweets, conversion->cli->operands[i], err) < 0)
            return -1;
    for (size_t i = 0; i < tweets.count; i++) {
        struct adr_annotated annotated;
        const struct row *at;
        const char *fault = join_rows(&tweets, &tweets.items[i], &annotated, &at);

        if (fault)
            adr_conversion_refuse(conversion, at->path, at->line, fault);
        else if (adr_conversion_keep(conversion, &annotated, err) < 0)
            return -1;
    }
    return 0;
}
