/* conll.c - a token to a line with its tag last, and a blank line after each post. */
#include "adrconv/formats.h"
#include "text/utf8.h"

#include "json/reader.h"
#include "json/writer.h"

struct sentence {
    struct adr_str id, text; /* From comments. */
    struct row {
        struct adr_str token, tag;
        size_t line;
        uint32_t start, end;
    } * rows;
    size_t count;
};

static void read_line(struct sentence *sentence, struct adr_str line, size_t number,
                      struct adr_arena *arena)
{
    const char *gaps = memchr(line.data, '\t', line.size) ? "\t" : " ";
    struct adr_str token = {line.data, 0}, tag = adr_str_from(line, line.size);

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
    } else if (!adr_str_starts(line, ADR_STR("-DOCSTART-")) &&
               !(adr_str_starts(line, ADR_STR("# ")) && memmem(line.data, line.size, " = ", 3))) {
        while (token.size < line.size && line.data[token.size] != *gaps)
            token.size++;
        while (tag.data > token.data + token.size && tag.data[-1] != *gaps)
            tag = (struct adr_str){tag.data - 1, tag.size + 1};
        ADR_APPEND(arena, sentence->rows, sentence->count,
                   (struct row){adr_str_trim(token), adr_str_trim(tag), .line = number});
    }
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
static const struct row *take_spans(const struct adr_conversion *conversion,
                                    struct adr_annotated *annotated,
                                    const struct sentence *sentence)
{
    const struct row *end = sentence->rows + sentence->count;

    annotated->gold.has_ae = annotated->gold.found.has_events = true;
    for (const struct row *first = sentence->rows, *last; first < end; first = last + 1) {
        struct adr_str name = type_in(first->tag);
        int type = adr_str_is(first->tag, "O") ? ADR_IGNORED_TYPE : adr_type_of(conversion, name);

        last = first;
        while (last + 1 < end && adr_str_equal(type_in(last[1].tag), name) &&
               (name.size == last[1].tag.size || (!adr_is_one_of(last[1].tag.data[0], "BSU") &&
                                                  !adr_is_one_of(last->tag.data[0], "ESLU"))))
            last++;
        if (!type)
            return first;
        if (type != ADR_IGNORED_TYPE)
            adr_annotated_add(annotated, type,
                              adr_post_span(annotated->post, first->start, last->end));
    }
    return NULL;
}

static void finish(struct adr_conversion *conversion, struct sentence *sentence, const char *path)
{
    const struct row *wrong = align(sentence, conversion->arena);
    const char *fault = wrong ? "the token has no tag, or is not in the text" : NULL;
    struct adr_annotated annotated;

    if (!fault && !(fault = adr_annotated_begin(&annotated, sentence->id, sentence->text,
                                                conversion->arena))) {
        if (adr_cli_option(conversion->cli, "pos"))
            take_parts_of_speech(&annotated, sentence);
        else if ((wrong = take_spans(conversion, &annotated, sentence)))
            fault = ADR_NO_SUCH_TYPE;
    }
    if (fault)
        adr_conversion_refuse(conversion, path, (wrong ? wrong : sentence->rows)->line, fault);
    else
        adr_conversion_keep(conversion, annotated);
}

int adr_conll_read(struct adr_conversion *conversion, const char *path, struct adr_error *err)
{
    struct sentence sentence = {0};
    struct adr_str rest, line;

    if (adr_conversion_slurp(conversion, path, &rest, err) < 0)
        return -1;
    char line_end = memchr(rest.data, '\n', rest.size) ? '\n' : '\r';

    for (size_t number = 1; adr_str_cut(&rest, line_end, &line); number++) {
        line = adr_str_trim(line);
        if (line.size)
            read_line(&sentence, line, number, conversion->arena);
        if (sentence.count && (!line.size || !rest.size))
            finish(conversion, &sentence, path);
        if (!line.size)
            sentence = (struct sentence){0};
    }
    return 0;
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

void adr_conll_write(const struct adr_annotated *annotated, struct adr_buffer *out)
{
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
    for (size_t i = 0; i < post->tokens.count; i++)
        adr_buffer_printf(out, "%.*s\t%s\n",
                          ADR_STR_ARG(adr_post_span_of_words(post, i, i + 1).text),
                          tags[i] ? tags[i] : "O");
    adr_buffer_byte(out, '\n');
}
