#include "stream/document.h"

#include "stream/text_file.h"

static struct adr_piece cut_at(char end, struct adr_str text, size_t seen, bool ended)
{
    const char *found = memchr(text.data + seen, end, text.size - seen);

    return (struct adr_piece){.size = found   ? (size_t)(found - text.data) + 1
                                      : ended ? text.size
                                              : 0,
                              .is_one_line = found && end == '\n'};
}

static struct adr_piece cut_line(struct adr_framer *framer, struct adr_str text, size_t seen,
                                 bool ended)
{
    (void)framer;
    return cut_at('\n', text, seen, ended);
}

static struct adr_piece cut_mac_line(struct adr_framer *framer, struct adr_str text, size_t seen,
                                     bool ended)
{
    (void)framer;
    return cut_at('\r', text, seen, ended);
}

struct adr_framer *adr_line_framer(struct adr_str start)
{
    static struct adr_framer lines = {.cut = cut_line},
                             mac_lines = {.cut = cut_mac_line}; /* Never changed. */

    return !memchr(start.data, '\n', start.size) &&
                   memchr(start.data, '\r', start.size - !!start.size)
               ? &mac_lines
               : &lines;
}

static void open_lines(struct adr_source *source, const char *path, struct adr_document *document)
{
    enum { SAMPLE = 512 };
    struct adr_input *input =
        adr_input_open(path, ((struct adr_line_source *)source)->encoding, &document->fault);

    if (!input)
        return;
    struct adr_str start = adr_input_peek(input, SAMPLE);
    const char *newline = memchr(start.data, '\n', start.size);

    /* Read as lines, it would give thousands of complaints and no cause. */
    if (memchr(start.data, '\0', newline ? (size_t)(newline - start.data) : start.size)) {
        adr_error_set(&document->fault, ADR_FAILURE,
                      "%s: not text, plain or gzipped; twtok reads other containers", input->name);
        adr_input_close(input);
        return;
    }
    document->input = input;
    document->framer = adr_line_framer(start);
}

struct adr_line_source adr_line_source_of(const char *encoding)
{
    return (struct adr_line_source){{.open = open_lines}, encoding};
}
