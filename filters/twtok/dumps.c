#include "twtok/dumps.h"

#include "stream/encoding.h"
#include "text/log_lines.h"
#include "twtok/codecs.h"
#include "twtok/items.h"
#include "twtok/markers.h"
#include "twtok/survey.h"

enum { FEW_ROWS = 8, LARGE_SAMPLE = 2 << 20 }; /* A table of long rows needs a longer look. */

static const struct adr_format PLAIN_TEXT = {.kind = ADR_PLAIN_TEXT};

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

    return !stem.size ||
           adr_str_among(stem, "readme license licence md5sums sha256sums mimetype") ||
           adr_str_among(extension_of(base),
                         "md html css xml rels svg ico png jpg jpeg gif webp "
                         "mp4 pdf ttf woff woff2 eot md5 sha256 bin vml emf rdf");
}

static const char *choose_table(struct adr_dumps *dumps, struct adr_document *document,
                                const struct adr_header *header, struct adr_arena *arena)
{
    adr_table_framer_release(&dumps->table);
    dumps->table = adr_table_framer_of(header, dumps->drafting->shapes, arena);
    document->format = dumps->table.format;
    document->framer = &dumps->table.framer;
    return header->fault;
}

/* The format of a document is in use until its last chunk is written, and each thread holds one
 * chunk. So the oldest of these arenas is free. */
static struct adr_arena *next_arena(struct adr_dumps *dumps)
{
    struct adr_arena *arena = &dumps->arenas[dumps->opened++ % dumps->arena_count];

    adr_arena_reset(arena);
    return arena;
}

static void choose_json(struct adr_dumps *dumps, struct adr_document *document,
                        struct adr_str start, bool has_lines, struct adr_arena *arena)
{
    struct adr_format *format = ADR_NEW(arena, struct adr_format, 1);
    struct adr_groups *groups = adr_groups_new(arena);
    struct adr_json_framer fresh = adr_json_framer_new();

    *format = (struct adr_format){ADR_JSON, .groups = groups, .before = ADR_KEY(""),
                                  .after = ADR_KEY("")};
    dumps->fragments = adr_fragments_of(format, &dumps->drafting->shapes->names, arena);
    fresh.opener = &dumps->fragments.opener;
    dumps->json = fresh;
    document->format = format;
    document->framer = has_lines ? document->framer : &dumps->json.framer;
    adr_survey_json(groups, dumps->drafting, document, start);
    dumps->json = fresh;
}

static const char *refuse_other_file(struct adr_str start, struct adr_str first_line, bool is_auto)
{
    if (adr_str_starts(start, ADR_STR("PAR1\x15")))
        return "this is Parquet; convert it, as with: duckdb -c \"COPY (FROM 'posts.parquet') TO "
               "'posts.csv'\"";
    if (adr_str_starts(start, ADR_STR("\xd0\xcf\x11")))
        return "an old or encrypted Office file; save it as .xlsx without a password, or as CSV "
               "UTF-8";
    if (memchr(first_line.data, '\0', first_line.size) || adr_str_starts(start, ADR_STR("%PDF")))
        return "not text, nor a container that twtok knows; UTF-16 needs a byte-order mark or "
               "--encoding";
    if (is_auto &&
        (adr_str_among(adr_str_slice(start, 0, ADR_MIN(start.size, 5)), "<?xml <!doc <html")))
        return "this is HTML or XML, and not a dump";
    return NULL;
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

/* The lines of a chat have their commas in the same places, as a table's do. */
static bool has_log_lines(struct adr_str start)
{
    enum { LINES = 5 };
    struct adr_str line;

    for (size_t i = 0; i < LINES && adr_str_cut(&start, '\n', &line); i++)
        if (adr_log_line_of(line).sender.data)
            return true;
    return false;
}

/* Sets the document's format, or leaves it out to pass the document over. Returns any refusal. */
static const char *recognise(struct adr_dumps *dumps, struct adr_input *input, bool is_sheet,
                             struct adr_document *document)
{
    const char *wanted = is_sheet ? "table" : adr_config_word(dumps->config, "twtok.format"),
               *refusal;
    struct adr_arena *arena = next_arena(dumps);
    struct adr_str whole = adr_input_peek(input, ADR_SAMPLE_SIZE), first = {"", 0};

    whole.size = ADR_MIN(whole.size, ADR_SAMPLE_SIZE); /* However the bytes arrive. */
    struct adr_str start = adr_str_trim(whole);
    bool is_auto = !strcmp(wanted, "auto"),
         is_script = adr_str_starts(start, ADR_STR("window.YTD."));
    bool is_table = !strcmp(wanted, "table") ||
                    (is_auto && adr_str_among(extension_of(input->name), "csv tsv"));

    adr_str_cut(&(struct adr_str){start.data, start.size}, '\n', &first);
    document->framer = adr_line_framer(whole);
    document->format = &PLAIN_TEXT;
    if (!start.size || !strcmp(wanted, "text"))
        return NULL;
    if ((refusal = refuse_other_file(start, first, is_auto)))
        return refusal;
    if (is_script && memchr(first.data, '=', first.size)) {
        struct adr_str name = adr_str_from(first, ADR_STR("window.YTD.").size);

        name.size = strcspn(name.data, ".=");
        if (!adr_str_among(name, "tweets tweet note_tweet community_tweet"))
            return "this part of an account archive holds no posts";
        size_t skipped =
            (size_t)((const char *)memchr(first.data, '=', first.size) + 1 - whole.data);

        input->taken += skipped;
        whole = adr_str_from(whole, skipped);
    }
    if (is_script || !strcmp(wanted, "json") || (is_auto && adr_starts_as_json(start))) {
        first = adr_str_trim(first);
        choose_json(dumps, document, whole,
                    start.data[0] == '{' && first.data[first.size - 1] == '}' &&
                        first.size < ADR_SAMPLE_SIZE / 2 &&
                        !memmem(first.data, first.size, "}{", 2) &&
                        !memchr(first.data, '\r', first.size),
                    arena);
        return NULL;
    }
    bool has_json = !is_table && (adr_json_within(first).data || mentions_json(start));
    const struct adr_header *header =
        adr_header_find(whole, is_table, dumps->drafting->shapes, arena);

    if (header && header->sampled_rows < FEW_ROWS && whole.size == ADR_SAMPLE_SIZE) {
        struct adr_str more = adr_input_peek(input, LARGE_SAMPLE);

        more.size = ADR_MIN(more.size, LARGE_SAMPLE);
        header = adr_header_find(more, is_table, dumps->drafting->shapes, arena);
        start = whole = adr_str_slice(more, 0, ADR_SAMPLE_SIZE);
    }
    if (header && (header->has_text || is_table || (!has_json && !has_log_lines(start))))
        return choose_table(dumps, document, header, arena);
    if (has_json)
        choose_json(dumps, document, whole, true, arena);
    else if (is_table)
        return "a table with no known column of text; name one with --field text=NAME (or its "
               "number, if there is no header), or give --format text";
    return NULL;
}

/* As a workbook's sheets of totals do. */
static bool holds_only_figures(const struct adr_input *sheet, const struct adr_header *header)
{
    if (sheet->state == ADR_BROKEN)
        return false;
    return header ? !header->has_text && !adr_layout_has(header->layout, ADR_USE_UNREAD)
                  : !adr_is_prose(adr_input_ahead(sheet));
}

static void open_document(struct adr_dumps *dumps, struct adr_input *input, bool is_sheet,
                          struct adr_document *document)
{
    bool is_member = dumps->depth > 0;

    if (!is_sheet)
        input = adr_input_decode(input, adr_config_word(dumps->config, "twtok.encoding"));
    const char *refusal = recognise(dumps, input, is_sheet, document);
    const struct adr_format *format = document->format;

    /* An account archive's other scripts hold its owner's messages and profile. */
    bool is_script = is_member && adr_str_among(extension_of(input->name), "js");

    if ((is_script && (refusal || format->kind != ADR_JSON)) ||
        (is_sheet && refusal && holds_only_figures(input, format->header))) {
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

static void close_archive(struct adr_dumps *dumps)
{
    struct adr_open_archive *open = &dumps->archives[--dumps->depth];

    adr_workbook_free(open->workbook);
    adr_archive_close(open->archive);
}

static bool next_member(struct adr_source *source, struct adr_document *document);

static void unpack(struct adr_dumps *dumps, struct adr_input *input, size_t nesting,
                   struct adr_document *document)
{
    const struct adr_codec *codec;

    for (; nesting < ADR_MAX_NESTING && (codec = adr_codec_of(input)); nesting++)
        input = adr_codec_apply(codec, NULL, input);
    if (!adr_codec_of(input) && !adr_is_archive(input)) {
        open_document(dumps, input, false, document);
    } else if (nesting == ADR_MAX_NESTING) {
        adr_error_set(&document->fault, ADR_DAMAGED, "%s: archives nested more than 8 deep",
                      input->name);
        dumps->has_dump = true;
        adr_input_close(input);
    } else {
        dumps->archives[dumps->depth++] =
            (struct adr_open_archive){adr_archive_open(input), .nesting = nesting + 1};
        next_member(&dumps->source, document);
    }
}

static bool next_member(struct adr_source *source, struct adr_document *document)
{
    struct adr_dumps *dumps = (struct adr_dumps *)source;

    while (dumps->depth && !document->fault.status) {
        struct adr_open_archive *open = &dumps->archives[dumps->depth - 1];
        struct adr_input *member =
            open->has_ended ? NULL : adr_archive_next(open->archive, &document->fault);

        if (member && adr_is_workbook_part(member->name)) {
            adr_workbook_add(&open->workbook, member, &document->fault);
            continue;
        }
        if (member && is_bystander(member->name))
            adr_input_close(member);
        else if (member)
            unpack(dumps, member, open->nesting, document);
        if (member)
            return true;
        open->has_ended = true;
        if (!document->fault.status && (member = adr_workbook_next_sheet(open->workbook))) {
            open_document(dumps, member, true, document);
            return true;
        }
        if (document->fault.status && open->workbook)
            break;
        close_archive(dumps);
        if (!dumps->depth && !dumps->has_dump && !document->fault.status)
            adr_error_set(
                &document->fault, ADR_FAILURE,
                "%s: the archive holds no dump; a spreadsheet must be .xlsx or CSV, with a "
                "column of text",
                dumps->path);
    }
    dumps->has_dump |= document->fault.status != ADR_OK;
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

struct adr_dumps adr_dumps_of(const struct adr_config *config, const struct adr_drafting *drafting,
                              size_t threads, struct adr_arena *arena)
{
    return (struct adr_dumps){{open_path, next_member},
                              config,
                              drafting,
                              ADR_NEW(arena, struct adr_arena, threads + 1),
                              .arena_count = threads + 1};
}

void adr_dumps_release(struct adr_dumps *dumps)
{
    adr_table_framer_release(&dumps->table);
    while (dumps->depth)
        close_archive(dumps);
    for (size_t i = 0; i < dumps->arena_count; i++)
        adr_arena_release(&dumps->arenas[i]);
}
