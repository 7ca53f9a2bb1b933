#include "twtok/workbook.h"

#include "stream/document.h"
#include "twtok/entities.h"

#include <errno.h>
#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { BLOCK = 8 << 10, MAX_COLUMNS = 16384, MAX_PADDING = 1024, LONGEST_CELL = 2 << 20 };

static const off_t MOST_UNPACKED = (off_t)4 << 30;

struct adr_workbook {
    struct adr_arena arena;
    FILE *spool;
    off_t size;
    struct sheet_range {
        const char *name;
        off_t start, end;
    } * sheets;
    size_t sheet_count, next_sheet;
    off_t *string_starts; /* One more than there are shared strings. */
    size_t start_count;
    bool is_broken;
};

/* The text of a shared string or of a cell, as expat gives it piece by piece. */
struct parse {
    struct adr_workbook *workbook;
    XML_Parser parser;
    off_t fed;
    const char *fault;
    struct adr_buffer text;
    bool is_in_text, is_in_phonetics;

    struct adr_buffer rows; /* Of a sheet. */
    size_t column, cell_column, width;
    bool is_sheet, is_shared, has_cell;
};

struct sheet {
    struct adr_input input;
    struct sheet_range range;
    struct parse parse;
    size_t given; /* Of `parse.rows`. */
    bool has_ended;
};

static struct adr_str path_of(const char *name)
{
    const char *colon = strrchr(name, ':');

    return adr_str_of(colon ? colon + 1 : name);
}

static bool is_sheet(struct adr_str path)
{
    return adr_str_starts(path, ADR_STR("xl/worksheets/")) &&
           adr_str_is(adr_str_from(path, path.size - 4), ".xml");
}

bool adr_is_workbook_part(const char *name)
{
    return is_sheet(path_of(name)) ||
           adr_str_among(path_of(name), "xl/sharedStrings.xml xl/workbook.xml");
}

static void stop(struct parse *parse, const char *fault)
{
    parse->fault = parse->fault ? parse->fault : fault;
    XML_StopParser(parse->parser, XML_FALSE);
}

static const char *spool(struct adr_workbook *workbook, struct adr_str bytes)
{
    if ((workbook->size += (off_t)bytes.size) > MOST_UNPACKED)
        return "it unpacks to more than 4 GiB";
    return fwrite(bytes.data, 1, bytes.size, workbook->spool) == bytes.size ? NULL
                                                                            : strerror(errno);
}

static bool is_named(const char *name, const char *wanted)
{
    const char *colon = strchr(name, ':');

    return !strcmp(colon ? colon + 1 : name, wanted);
}

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (!strcmp(*attributes, name))
            return attributes[1];
    return "";
}

/* "AB12" is in column 28. */
static size_t column_of(const char *reference)
{
    size_t column = 0;

    for (; adr_is_letter(*reference) && column <= MAX_COLUMNS; reference++)
        column = column * 26 + (size_t)(adr_lower(*reference) - 'a' + 1);
    return column;
}

static void start_element(void *context, const char *name, const char **attributes)
{
    struct parse *parse = context;

    if (is_named(name, "t") || is_named(name, "v")) {
        parse->is_in_text = !parse->is_in_phonetics;
    } else if (is_named(name, "c") || is_named(name, "si")) {
        size_t column = column_of(attribute(attributes, "r"));

        parse->text.size = 0;
        parse->cell_column = ADR_MAX(column, parse->cell_column + 1);
        parse->is_shared = !strcmp(attribute(attributes, "t"), "s");
    } else if (is_named(name, "row")) {
        parse->cell_column = 0;
        parse->column = 1;
        parse->has_cell = false;
    } else if (is_named(name, "rPh")) {
        parse->is_in_phonetics = true;
    } else if (is_named(name, "dimension")) {
        const char *last = strrchr(attribute(attributes, "ref"), ':');

        parse->width = last ? ADR_MIN(column_of(last + 1), MAX_PADDING) : 0;
    } else if (is_named(name, "workbookPr") &&
               adr_str_among(adr_str_of(attribute(attributes, "date1904")), "1 true")) {
        stop(parse, "it counts days from 1904; save it as CSV UTF-8");
    }
}

static void add_text(void *context, const char *text, int size)
{
    struct parse *parse = context;

    if (parse->is_in_text)
        adr_buffer_add(&parse->text, (struct adr_str){text, (size_t)size});
    if (parse->text.size > LONGEST_CELL)
        stop(parse, "a cell is longer than 2 MiB");
}

static void look_up_string(struct parse *parse)
{
    const struct adr_workbook *workbook = parse->workbook;

    adr_buffer_byte(&parse->text, '\0');
    size_t index = strtoul(parse->text.data, NULL, 10);

    parse->text.size = 0;
    if (!workbook->start_count || index >= workbook->start_count - 1) {
        stop(parse, "a cell refers to a string that is missing");
        return;
    }
    off_t start = workbook->string_starts[index];
    size_t size = (size_t)(workbook->string_starts[index + 1] - start);

    if (pread(fileno(workbook->spool), adr_buffer_room(&parse->text, size), size, start) ==
        (ssize_t)size)
        parse->text.size = size;
    else
        stop(parse, "its temporary file cannot be read");
}

static void move_to_column(struct parse *parse, size_t column)
{
    for (; parse->column < column; parse->column++)
        adr_buffer_byte(&parse->rows, '\t');
}

/* Excel writes a carriage return as _x000D_. A tab becomes a space, so no cell looks like rows. */
static void put_cell(struct adr_buffer *out, struct adr_str text)
{
    adr_buffer_byte(out, '"');
    for (size_t at = 0; at < text.size; at++) {
        struct adr_str rest = adr_str_from(text, at);
        char c = text.data[at];

        if (c == '_' && rest.size >= 7 && adr_str_starts(rest, ADR_STR("_x00")) &&
            rest.data[6] == '_') {
            int code = (int)strtol(rest.data + 2, NULL, 16);

            if (code != '\r')
                adr_put_character(out, code == '\n' || (code > '"' && code < 0x100) ? code : ' ');
            at += 6;
        } else if (c == '"') {
            adr_buffer_add(out, ADR_STR("\"\""));
        } else {
            adr_buffer_byte(out, (char)(c == '\t' ? ' ' : c));
        }
    }
    adr_buffer_byte(out, '"');
}

static void end_cell(struct parse *parse)
{
    if (parse->is_shared && parse->text.size)
        look_up_string(parse);
    if (!parse->text.size || parse->fault)
        return;
    if (parse->cell_column > MAX_COLUMNS || parse->rows.size > (size_t)4 * ADR_MAX_LINE) {
        stop(parse, "a sheet has too many columns, or rows that are too long");
        return;
    }
    move_to_column(parse, parse->cell_column);
    put_cell(&parse->rows, adr_buffer_str(&parse->text));
    parse->has_cell = true;
}

static void end_element(void *context, const char *name)
{
    struct parse *parse = context;
    struct adr_workbook *workbook = parse->workbook;
    const char *fault;

    parse->is_in_text = false;
    if (is_named(name, "rPh")) {
        parse->is_in_phonetics = false;
    } else if (is_named(name, "c") && parse->is_sheet) {
        end_cell(parse);
    } else if (is_named(name, "row") && parse->is_sheet) {
        parse->width = ADR_MAX(parse->width, ADR_MIN(parse->column, MAX_PADDING));
        if (parse->has_cell)
            move_to_column(parse, parse->width);
        adr_buffer_byte(&parse->rows, '\n');
    } else if (is_named(name, "si") && !parse->is_sheet) {
        if (!workbook->start_count)
            ADR_APPEND(&workbook->arena, workbook->string_starts, workbook->start_count,
                       workbook->size);
        if ((fault = spool(workbook, adr_buffer_str(&parse->text))))
            stop(parse, fault);
        ADR_APPEND(&workbook->arena, workbook->string_starts, workbook->start_count,
                   workbook->size);
    }
}

static void refuse_doctype(void *context, const char *name, const char *system, const char *public,
                           int has_subset)
{
    (void)name, (void)system, (void)public, (void)has_subset;
    stop(context, "it has a DOCTYPE, as no workbook does");
}

static void parse_init(struct parse *parse, struct adr_workbook *workbook)
{
    *parse = (struct parse){workbook, .parser = XML_ParserCreate(NULL)};
    XML_SetUserData(parse->parser, parse);
    XML_SetElementHandler(parse->parser, start_element, end_element);
    XML_SetCharacterDataHandler(parse->parser, add_text);
    XML_SetStartDoctypeDeclHandler(parse->parser, refuse_doctype);
}

static void parse_release(struct parse *parse)
{
    XML_ParserFree(parse->parser);
    adr_buffer_release(&parse->text);
    adr_buffer_release(&parse->rows);
}

/* No bytes mean the end. Returns what is wrong, or NULL. */
static const char *parse_more(struct parse *parse, struct adr_str bytes)
{
    if (XML_Parse(parse->parser, bytes.data, (int)bytes.size, !bytes.size) == XML_STATUS_ERROR &&
        !parse->fault)
        parse->fault = XML_ErrorString(XML_GetErrorCode(parse->parser));
    /* expat holds a tag until it ends. */
    parse->fed += (off_t)bytes.size;
    if (!parse->fault && parse->fed - XML_GetCurrentByteIndex(parse->parser) > ADR_MAX_LINE)
        parse->fault = "a tag is longer than 16 MiB";
    return parse->fault;
}

static void report(struct adr_error *fault, const char *name, const char *cause)
{
    adr_error_set(fault, ADR_DAMAGED, "%s: the workbook cannot be read: %s", name, cause);
}

static const char *take_part(struct adr_workbook *workbook, struct adr_input *part)
{
    bool keeps_xml = is_sheet(path_of(part->name));
    struct sheet_range range = {adr_arena_printf(&workbook->arena, "%s", part->name),
                                .start = workbook->size};
    struct parse parse;
    const char *fault = NULL;

    parse_init(&parse, workbook);
    while (!fault && part->state < ADR_END) {
        adr_input_fetch(part, -1);
        struct adr_str bytes = adr_input_ahead(part);

        if (bytes.size || part->state == ADR_END)
            fault = keeps_xml ? spool(workbook, bytes) : parse_more(&parse, bytes);
        part->taken += bytes.size;
    }
    parse_release(&parse);
    range.end = workbook->size;
    if (keeps_xml)
        ADR_APPEND(&workbook->arena, workbook->sheets, workbook->sheet_count, range);
    return fault || fflush(workbook->spool) == 0 ? fault : strerror(errno);
}

void adr_workbook_add(struct adr_workbook **slot, struct adr_input *part, struct adr_error *fault)
{
    if (!*slot)
        *(*slot = adr_resize(NULL, sizeof **slot)) = (struct adr_workbook){.spool = tmpfile()};
    struct adr_workbook *workbook = *slot;

    if (!workbook->is_broken) {
        const char *cause =
            workbook->spool ? take_part(workbook, part) : "no temporary file can be made";

        if (part->state == ADR_BROKEN)
            *fault = part->fault;
        else if (cause)
            report(fault, part->name, cause);
        workbook->is_broken = fault->status;
    }
    adr_input_close(part);
}

static enum adr_arrival read_sheet(struct adr_input *input, char *out, size_t *size, int wait_ms)
{
    struct sheet *sheet = (struct sheet *)input;
    struct parse *parse = &sheet->parse;
    char block[BLOCK];

    (void)wait_ms;
    if (sheet->given == parse->rows.size)
        sheet->given = parse->rows.size = 0;
    while (!parse->fault && !sheet->has_ended && !parse->rows.size) {
        off_t wanted = ADR_MIN((off_t)sizeof block, sheet->range.end - sheet->range.start);
        ssize_t count =
            pread(fileno(parse->workbook->spool), block, (size_t)wanted, sheet->range.start);

        sheet->has_ended = count <= 0;
        sheet->range.start += count;
        parse_more(parse, (struct adr_str){block, (size_t)ADR_MAX(count, 0)});
    }
    *size = ADR_MIN(*size, parse->rows.size - sheet->given);
    if (*size) {
        memcpy(out, parse->rows.data + sheet->given, *size);
        sheet->given += *size;
        return ADR_BYTES;
    }
    if (parse->fault)
        report(&input->fault, input->name, parse->fault);
    return parse->fault ? ADR_BROKEN : ADR_END;
}

static void release_sheet(struct adr_input *input)
{
    parse_release(&((struct sheet *)input)->parse);
}

struct adr_input *adr_workbook_next_sheet(struct adr_workbook *workbook)
{
    if (!workbook || workbook->is_broken || workbook->next_sheet == workbook->sheet_count)
        return NULL;
    struct sheet_range range = workbook->sheets[workbook->next_sheet++];
    struct sheet *sheet = adr_resize(NULL, sizeof *sheet);

    *sheet = (struct sheet){{range.name, read_sheet, .release = release_sheet}, .range = range};
    parse_init(&sheet->parse, workbook);
    sheet->parse.is_sheet = true;
    return &sheet->input;
}

void adr_workbook_free(struct adr_workbook *workbook)
{
    if (!workbook)
        return;
    if (workbook->spool)
        fclose(workbook->spool);
    adr_arena_release(&workbook->arena);
    free(workbook);
}
