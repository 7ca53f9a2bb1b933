#include "twtok/dumps.h"

#include "stream/encoding.h"
#include "twtok/codecs.h"
#include "twtok/survey.h"

enum { SAMPLE_SIZE = 64 << 10 };

static const struct adr_format PLAIN_TEXT = {.kind = ADR_PLAIN_TEXT}, JSON = {.kind = ADR_JSON};

/* Whether TEXT starts as a JSON object does, or a list of them. "{sigh}" and "[1] " do not. */
static bool starts_as_json(struct adr_str text)
{
    bool is_list = false;

    for (text = adr_str_trim(text); adr_str_starts(text, ADR_STR("[")); is_list = true)
        text = adr_str_trim(adr_str_from(text, 1));
    if (!adr_str_starts(text, ADR_STR("{")))
        return is_list && (!text.size || adr_is_one_of(text.data[0], "]\""));
    text = adr_str_trim(adr_str_from(text, 1));
    return !text.size || adr_is_one_of(text.data[0], "\"}'");
}

struct adr_str adr_json_within(struct adr_str line)
{
    const char *brace = memchr(line.data, '{', line.size);
    struct adr_str rest =
        brace ? adr_str_from(line, (size_t)(brace - line.data)) : (struct adr_str){0};

    if (starts_as_json(line))
        return line;
    return brace && starts_as_json(rest) &&
                   (memmem(rest.data, rest.size, "\":", 2) || memmem(rest.data, rest.size, "':", 2))
               ? rest
               : (struct adr_str){0};
}

static struct adr_str extension_of(const char *name)
{
    struct adr_str rest = adr_str_of(name), extension = {0};

    for (const char *dot; (dot = memrchr(rest.data, '.', rest.size));
         rest.size = (size_t)(dot - rest.data))
        if (!adr_str_among(extension = adr_str_from(rest, (size_t)(dot + 1 - rest.data)),
                           "gz bz2 xz zst"))
            break;
    return extension;
}

/* What archives hold beside dumps: copies that rsync and macOS leave, notes, pages and media. */
static bool is_bystander(const char *name)
{
    const char *base = name + strlen(name);

    while (base > name && !adr_is_one_of(base[-1], "/:"))
        base--;
    struct adr_str stem = {base, strcspn(base, ".")};

    return !stem.size || adr_str_among(stem, "readme license licence md5sums sha256sums") ||
           adr_str_among(extension_of(base), "md html css xml rels svg ico png jpg jpeg gif webp "
                                             "mp4 pdf ttf woff woff2 eot md5 sha256");
}

static const char *choose_table(struct adr_dumps *dumps, struct adr_document *document,
                                const struct adr_header *header)
{
    adr_table_framer_release(&dumps->table);
    dumps->table = adr_table_framer_of(header, dumps->shapes, dumps->arena);
    document->format = dumps->table.format;
    document->framer = &dumps->table.framer;
    return header->fault;
}

/* A capture or a `split` can begin in the middle of an object, and a log with chatter. */
static bool mentions_json(struct adr_str start)
{
    enum { LINES = 5 };
    struct adr_str line;

    for (size_t i = 0; i < LINES && adr_str_cut(&start, '\n', &line); i++) {
        line = adr_str_trim(line);
        if (line.size && line.data[line.size - 1] == '}' && memmem(line.data, line.size, "\":", 2))
            return true;
    }
    return false;
}

/* Sets the document's format, or leaves it out to pass the document over. Returns any refusal. */
static const char *recognise(struct adr_dumps *dumps, struct adr_input *input,
                             struct adr_document *document)
{
    const char *wanted = adr_config_word(dumps->config, "twtok.format");
    struct adr_str whole = adr_input_peek(input, SAMPLE_SIZE), start = adr_str_trim(whole),
                   first = {"", 0};
    bool is_auto = !strcmp(wanted, "auto"),
         is_script = adr_str_starts(start, ADR_STR("window.YTD."));
    bool is_table = !strcmp(wanted, "table") ||
                    (is_auto && adr_str_among(extension_of(input->name), "csv tsv"));

    adr_str_cut(&(struct adr_str){start.data, start.size}, '\n', &first);
    document->framer = adr_line_framer(whole);
    document->format = &PLAIN_TEXT;
    if (!start.size || !strcmp(wanted, "text"))
        return NULL;
    if (memchr(first.data, '\0', first.size) || adr_str_starts(start, ADR_STR("%PDF")) ||
        adr_str_starts(start, ADR_STR("\xd0\xcf\x11")))
        return "not text, nor a container that twtok knows; UTF-16 needs a byte-order mark or "
               "--encoding";
    if (is_auto &&
        (adr_str_among(adr_str_slice(start, 0, ADR_MIN(start.size, 5)), "<?xml <!doc <html")))
        return "this is HTML or XML, and not a dump";
    if (is_script && memchr(first.data, '=', first.size)) {
        struct adr_str name = adr_str_from(first, ADR_STR("window.YTD.").size);

        name.size = strcspn(name.data, ".=");
        if (!adr_str_among(name, "tweets tweet note_tweet community_tweet"))
            return "this part of an account archive holds no posts";
        input->taken +=
            (size_t)((const char *)memchr(first.data, '=', first.size) + 1 - whole.data);
    }
    if (is_script || !strcmp(wanted, "json") || (is_auto && starts_as_json(start))) {
        document->format = &JSON;
        dumps->json = adr_json_framer_new();
        first = adr_str_trim(first);
        if (start.data[0] != '{' || first.data[first.size - 1] != '}' ||
            first.size >= SAMPLE_SIZE / 2 || memmem(first.data, first.size, "}{", 2) ||
            memchr(first.data, '\r', first.size))
            document->framer = &dumps->json.framer;
        return NULL;
    }
    const struct adr_header *header = adr_header_find(whole, is_table, dumps->shapes, dumps->arena);

    if (header)
        return choose_table(dumps, document, header);
    if (!is_table && (adr_json_within(first).data || mentions_json(start)))
        document->format = &JSON;
    else if (is_table || adr_guess_dialect(whole).columns)
        return "a table with no known column of text; name one with --field text=NAME (or its "
               "number, if there is no header), or give --format text";
    return NULL;
}

static void open_document(struct adr_dumps *dumps, struct adr_input *input,
                          struct adr_document *document)
{
    bool is_member = dumps->depth > 0;

    input = adr_input_decode(input, adr_config_word(dumps->config, "twtok.encoding"));
    const char *refusal = recognise(dumps, input, document);
    /* An account archive's other scripts hold its owner's messages and profile. */
    if (is_member && adr_str_among(extension_of(input->name), "js") &&
        (refusal || document->format != &JSON)) {
        adr_input_close(input);
        return;
    }
    dumps->has_dump = true;
    if (!refusal) {
        document->input = input;
        return;
    }
    if (input->state == ADR_BROKEN)
        document->fault = input->fault;
    else
        adr_error_set(&document->fault, is_member ? ADR_DAMAGED : ADR_FAILURE, "%s: %s",
                      input->name, refusal);
    adr_input_close(input);
}

static bool next_member(struct adr_source *source, struct adr_document *document);

static void unpack(struct adr_dumps *dumps, struct adr_input *input, size_t nesting,
                   struct adr_document *document)
{
    const struct adr_codec *codec;

    for (; nesting < ADR_MAX_NESTING && (codec = adr_codec_of(input)); nesting++)
        input = adr_codec_apply(codec, NULL, input);
    if (!adr_codec_of(input) && !adr_is_archive(input)) {
        open_document(dumps, input, document);
    } else if (nesting == ADR_MAX_NESTING) {
        adr_error_set(&document->fault, ADR_DAMAGED, "%s: archives nested more than 8 deep",
                      input->name);
        dumps->has_dump = true;
        adr_input_close(input);
    } else {
        dumps->archives[dumps->depth++] =
            (struct adr_open_archive){adr_archive_open(input), nesting + 1};
        next_member(&dumps->source, document);
    }
}

static bool next_member(struct adr_source *source, struct adr_document *document)
{
    struct adr_dumps *dumps = (struct adr_dumps *)source;

    while (dumps->depth && !document->fault.status) {
        struct adr_open_archive *open = &dumps->archives[dumps->depth - 1];
        struct adr_input *member = adr_archive_next(open->archive, &document->fault);

        if (member && is_bystander(member->name))
            adr_input_close(member);
        else if (member)
            unpack(dumps, member, open->nesting, document);
        if (member)
            return true;
        adr_archive_close(open->archive);
        if (--dumps->depth == 0 && !dumps->has_dump && !document->fault.status)
            adr_error_set(&document->fault, ADR_FAILURE,
                          "%s: the archive holds no dump; save a spreadsheet as CSV UTF-8",
                          dumps->path);
    }
    return document->fault.status;
}

static void open_path(struct adr_source *source, const char *path, struct adr_document *document)
{
    struct adr_dumps *dumps = (struct adr_dumps *)source;
    struct adr_input *input = adr_input_file(path, &document->fault);

    if (!input)
        return;
    dumps->path = input->name;
    dumps->has_dump = false;
    unpack(dumps, input, 0, document);
}

struct adr_dumps adr_dumps_of(const struct adr_config *config, const struct adr_shapes *shapes,
                              struct adr_arena *arena)
{
    return (struct adr_dumps){{open_path, next_member}, config, shapes, .arena = arena};
}

void adr_dumps_release(struct adr_dumps *dumps)
{
    adr_table_framer_release(&dumps->table);
    while (dumps->depth)
        adr_archive_close(dumps->archives[--dumps->depth].archive);
}
