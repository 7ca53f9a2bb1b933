/* conll.c - a token to a line with its tag last, and a blank line after each post. */
#include "adrconv/formats.h"
#include "text/utf8.h"

#include "json/reader.h"
#include "json/writer.h"

enum { CONLLU_COLUMNS = 10, CONLLU_POS_COLUMN = 3 };

/* A file's items are its sentences. */
struct file {
    struct adr_framer framer;
    char line_end;
    bool is_numbered; /* The first column counts the tokens, and the second has them. */
};

struct sentence {
    struct adr_str id, text; /* From comments. */
    struct row {
        struct adr_str token, tag;
        size_t line;
        uint32_t start, end;
    } * rows;
    size_t count;
};

static struct adr_piece cut_sentence(struct adr_framer *framer, struct adr_str text, size_t seen,
                                     bool ended)
{
    char line_end = ((struct file *)framer)->line_end;
    bool is_blank = false; /* The line so far. */

    while (seen && adr_is_blank(text.data[seen - 1]))
        seen--;
    for (size_t i = seen; i < text.size; i++) {
        if (text.data[i] == line_end && is_blank)
            return (struct adr_piece){.size = i + 1};
        is_blank = text.data[i] == line_end || (is_blank && adr_is_blank(text.data[i]));
    }
    return (struct adr_piece){.size = ended ? text.size : 0};
}

/* Tabs divide the columns, or else spaces. CELLS gets the first ones, and LAST the last. */
static size_t split_line(struct adr_str line, struct adr_str cells[CONLLU_COLUMNS],
                         struct adr_str *last)
{
    char gap = memchr(line.data, '\t', line.size) ? '\t' : ' ';
    size_t count = 0;

    for (struct adr_str cell; adr_str_cut(&line, gap, &cell);) {
        if (!(cell = adr_str_trim(cell)).size)
            continue;
        if (count < CONLLU_COLUMNS)
            cells[count] = cell;
        *last = cell;
        count++;
    }
    return count;
}

static bool is_made_of(struct adr_str cell, const char *characters)
{
    for (size_t i = 0; i < cell.size; i++)
        if (!adr_is_one_of(cell.data[i], characters))
            return false;
    return true;
}

static void survey(struct adr_conversion *conversion, struct adr_str start,
                   struct adr_document *document)
{
    struct file *file = ADR_NEW(conversion->cli->arena, struct file, 1);
    size_t numbered = 0, others = 0;

    *file = (struct file){{.cut = cut_sentence},
                          .line_end = memchr(start.data, '\n', start.size) ? '\n' : '\r'};
    for (struct adr_str line, last, cells[CONLLU_COLUMNS];
         adr_str_cut(&start, file->line_end, &line);) {
        size_t count = split_line(line, cells, &last);

        if (count > 2 && is_made_of(cells[0], "0123456789.-"))
            numbered++;
        else
            others += count && cells[0].data[0] != '#' && !adr_str_is(cells[0], "-DOCSTART-");
    }
    /* A few damaged rows must not make words of all the numbers. */
    file->is_numbered = numbered > 4 * others;
    document->framer = &file->framer;
    document->format = file;
}

/* Returns whether LINE is a comment. */
static bool read_comment(struct sentence *sentence, const struct file *file, struct adr_str line,
                         struct adr_arena *arena)
{
    if (adr_str_starts(line, ADR_STR("# id = "))) {
        sentence->id = adr_str_from(line, ADR_STR("# id = ").size);
    } else if (adr_str_starts(line, ADR_STR("# text = "))) {
        const char *list = adr_arena_printf(
            arena, "[%.*s]", ADR_STR_ARG(adr_str_from(line, ADR_STR("# text = ").size)));
        struct adr_json_walk quoted = adr_json_walk(adr_str_of(list));

        sentence->text = adr_str_from(line, ADR_STR("# text = ").size);
        if (adr_json_next(&quoted) && adr_json_is_string(quoted.value) &&
            quoted.value.size == sentence->text.size)
            sentence->text = adr_json_string(quoted.value, arena);
    }
    return adr_str_starts(line, ADR_STR("-DOCSTART-")) ||
           (file->is_numbered && line.data[0] == '#') ||
           (adr_str_starts(line, ADR_STR("# ")) && memmem(line.data, line.size, " = ", 3));
}

static struct sentence read_sentence(const struct adr_line *item, bool wants_pos,
                                     struct adr_arena *arena)
{
    const struct file *file = item->format;
    struct sentence sentence = {0};
    struct adr_str rest = item->text, line, last, cells[CONLLU_COLUMNS];

    for (size_t number = item->number; adr_str_cut(&rest, file->line_end, &line); number++) {
        if (adr_str_starts(line, ADR_BOM)) /* `cat` joins files that have one. */
            line = adr_str_from(line, ADR_BOM.size);
        size_t count = split_line(line, cells, &last), token = file->is_numbered && count > 1;

        /* CoNLL-U numbers a contraction 1-2, and a word that is understood 1.1. */
        if (!count || read_comment(&sentence, file, adr_str_trim(line), arena) ||
            (file->is_numbered && is_made_of(cells[0], "0123456789.-") &&
             !is_made_of(cells[0], "0123456789")))
            continue;
        if (wants_pos && file->is_numbered && count == CONLLU_COLUMNS)
            last = cells[CONLLU_POS_COLUMN];
        ADR_APPEND(
            arena, sentence.rows, sentence.count,
            (struct row){cells[token], count > token + 1 ? last : ADR_STR(""), .line = number});
    }
    return sentence;
}

/* Places each token in the text, which is made of them if no comment gave it. Returns the first
 * that is not there. */
static const struct row *align(struct sentence *sentence, struct adr_arena *arena)
{
    struct adr_buffer joined = {.arena = arena};
    size_t at = 0, position = 0;

    for (size_t i = 0; !sentence->text.data && i < sentence->count; i++)
        adr_buffer_printf(&joined, "%s%.*s", i ? " " : "", ADR_STR_ARG(sentence->rows[i].token));
    if (!sentence->text.data)
        sentence->text = adr_buffer_str(&joined);
    for (struct row *row = sentence->rows; row < sentence->rows + sentence->count; row++) {
        struct adr_str rest = adr_str_from(sentence->text, at);
        const char *found = memmem(rest.data, rest.size, row->token.data, row->token.size);

        if (!found || !row->tag.size)
            return row;
        row->start = (uint32_t)(position += adr_utf8_length(
                                    (struct adr_str){rest.data, (size_t)(found - rest.data)}));
        row->end = (uint32_t)(position += adr_utf8_length(row->token));
        at = (size_t)(found - sentence->text.data) + row->token.size;
    }
    return NULL;
}

static void take_parts_of_speech(struct adr_annotated *annotated, const struct sentence *sentence)
{
    struct adr_post *post = annotated->post;
    struct adr_buffer tokens = {.arena = post->arena};

    annotated->tags = ADR_NEW(post->arena, struct adr_str, sentence->count);
    for (size_t i = 0; i < sentence->count; i++) {
        adr_buffer_printf(&tokens, "%c[%u,%u]", i ? ',' : '[', sentence->rows[i].start,
                          sentence->rows[i].end);
        annotated->tags[i] = sentence->rows[i].tag;
    }
    adr_buffer_byte(&tokens, ']');
    post->fields[ADR_TOKENS] = adr_buffer_str(&tokens);
    post->tokens.count = 0;
    adr_post_complete(post);
}

static struct adr_str type_in(struct adr_str tag)
{
    return tag.size > 2 && adr_is_one_of(tag.data[1], "-_") ? adr_str_from(tag, 2) : tag;
}

/* The tags may be IO, BIO or BIOES. Returns the first row whose type is unknown. */
static const struct row *take_spans(const struct adr_config *config,
                                    struct adr_annotated *annotated,
                                    const struct sentence *sentence)
{
    const struct row *end = sentence->rows + sentence->count;

    annotated->gold.has_ae = annotated->gold.found.has_events = true;
    for (const struct row *first = sentence->rows, *last; first < end; first = last + 1) {
        struct adr_str name = type_in(first->tag);
        int type = adr_str_is(first->tag, "O") ? ADR_IGNORED_TYPE : adr_type_of(config, name);

        last = first;
        while (last + 1 < end && adr_str_equal(type_in(last[1].tag), name) &&
               (name.size == last[1].tag.size || (!adr_is_one_of(last[1].tag.data[0], "BSU") &&
                                                  !adr_is_one_of(last->tag.data[0], "ESLU"))))
            last++;
        if (!type)
            return first;
        adr_annotated_add(annotated, type, adr_post_span(annotated->post, first->start, last->end));
    }
    return NULL;
}

static const char *read_item(struct adr_conversion *conversion, struct adr_line *item,
                             struct adr_annotated *annotated)
{
    struct adr_arena *arena = &conversion->scratch;
    bool wants_pos = adr_cli_option(conversion->cli, "pos");
    struct sentence sentence = read_sentence(item, wants_pos, arena);

    if (!sentence.count)
        return "no tokens";
    const struct row *wrong = align(&sentence, arena);

    if (memchr(item->text.data, '\0', item->text.size))
        item->fault = ADR_NOT_UTF8;
    else if (wrong)
        item->fault = "the token has no tag, or is not in the text";
    else
        item->fault = adr_annotated_begin(annotated, sentence.id, sentence.text, arena);
    if (!item->fault && wants_pos)
        take_parts_of_speech(annotated, &sentence);
    else if (!item->fault && (wrong = take_spans(conversion->config, annotated, &sentence)))
        item->fault = ADR_NO_SUCH_TYPE;
    item->number = (wrong ? wrong : sentence.rows)->line;
    return NULL;
}

int adr_conll_read(struct adr_conversion *conversion, struct adr_error *err)
{
    return adr_conversion_stream(conversion, &(struct adr_item_format){survey, read_item}, err);
}

static void tag_span(const char **tags, const struct adr_span *span, int type,
                     struct adr_arena *arena)
{
    for (size_t i = span->first_word; i < span->end_word; i++)
        if (tags[i]) /* A token has room for one tag. */
            return;
    for (size_t i = span->first_word; i < span->end_word; i++)
        tags[i] = adr_arena_printf(arena, "%c-%s", i == span->first_word ? 'B' : 'I',
                                   adr_type_names[type]);
}

void adr_conll_write(struct adr_conversion *conversion, const struct adr_annotated *annotated)
{
    struct adr_buffer *out = &conversion->out;
    const struct adr_post *post = annotated->post;
    const struct adr_findings *found = &annotated->gold.found;
    const char **tags = ADR_NEW(post->arena, const char *, post->tokens.count);
    struct adr_buffer text = {.arena = post->arena};
    struct adr_str id = {"", 0};

    for (size_t i = 0; i < found->event_count; i++)
        tag_span(tags, &found->events[i].span, (int)found->events[i].role, post->arena);
    for (size_t i = 0; i < found->drug_count; i++)
        tag_span(tags, &found->drugs[i].span, ADR_DRUG_TYPE, post->arena);
    adr_json_put_string(&text, post->text);
    adr_str_cut(&(struct adr_str){post->id.data, post->id.size}, '\n', &id);
    adr_buffer_printf(out, "# id = %.*s\n# text = %.*s\n", ADR_STR_ARG(id),
                      ADR_STR_ARG(adr_buffer_str(&text)));
    for (size_t i = 0; i < post->tokens.count; i++) {
        adr_buffer_add(out, adr_str_slice(post->text, post->tokens.items[i].byte_start,
                                          post->tokens.items[i].byte_end));
        adr_buffer_byte(out, '\t');
        adr_buffer_add(out, adr_str_of(tags[i] ? tags[i] : "O"));
        adr_buffer_byte(out, '\n');
    }
    adr_buffer_byte(out, '\n');
}
