#include "stream/chunks.h"

#include "text/utf8.h"

enum { CHUNK_SIZE = 128 << 10, STOP_CHECK_MS = 250 };

static const char TOO_LONG[] = "a line longer than 16 MiB";

/* Read as lines, these would give thousands of complaints and no cause. */
static const char *foreign_format(struct adr_str start)
{
    static const struct {
        const char *magic, *advice;
    } FORMATS[] = {
        {"\xff\xfe", "this is UTF-16; convert it with: iconv -f UTF-16 -t UTF-8"},
        {"\xfe\xff", "this is UTF-16; convert it with: iconv -f UTF-16 -t UTF-8"},
        {"BZh91AY", "this is bzip2; unpack it with: bzip2 -dc"},
        {"\xfd\x37zXZ", "this is xz; unpack it with: xz -dc"},
        {"\x28\xb5\x2f\xfd", "this is zstd; unpack it with: zstd -dc --long=31"},
        {"PK\x03\x04", "this is a zip archive; unpack it with: unzip -p"},
    };
    enum { TAR_MAGIC_AT = 257 };

    for (size_t i = 0; i < ADR_COUNT(FORMATS); i++)
        if (adr_str_starts(start, adr_str_of(FORMATS[i].magic)))
            return FORMATS[i].advice;
    if (start.size > TAR_MAGIC_AT && !start.data[TAR_MAGIC_AT - 1] &&
        adr_str_starts(adr_str_from(start, TAR_MAGIC_AT), ADR_STR("ustar")))
        return "this is a tar archive; unpack it first";
    return NULL;
}

static void end_file(struct adr_chunker *chunker)
{
    adr_input_close(chunker->input);
    chunker->input = NULL;
    chunker->carry.size = 0;
    chunker->fault.status = ADR_OK;
    chunker->recognised = chunker->skipping = false;
}

static void recognise(struct adr_chunker *chunker, struct adr_chunk *chunk)
{
    struct adr_str text = adr_buffer_str(&chunk->text), line;

    if (adr_str_starts(text, ADR_BOM))
        text = adr_str_from(text, ADR_BOM.size);
    text = adr_str_trim(text);
    const char *refusal = foreign_format(text);
    if (!adr_str_cut(&text, '\n', &line))
        return;
    chunker->recognised = true;
    if (!refusal && chunker->recognise)
        refusal = chunker->recognise(chunker->context, adr_str_trim(line), &chunker->format);
    if (refusal) {
        adr_error_set(&chunk->fault, ADR_FAILURE, "%s: %s", chunk->file, refusal);
        chunk->text.size = 0;
        chunk->refusal = NULL;
    }
}

/* Where the last whole line ends, given that none ends before FROM; 0 if none does. */
static size_t whole_lines(const struct adr_buffer *text, size_t from)
{
    for (size_t end = text->size; end > from; end--)
        if (text->data[end - 1] == '\n')
            return end;
    return 0;
}

/* Reads until the chunk is worth working on. WHOLE is the size of its whole lines. */
static enum adr_arrival fill(struct adr_chunker *chunker, struct adr_buffer *text, size_t *whole)
{
    enum adr_arrival arrival = chunker->fault.status ? ADR_BROKEN : ADR_BYTES;

    *whole = whole_lines(text, 0);
    while (arrival == ADR_BYTES || (arrival == ADR_PAUSE && !*whole && !chunker->stop)) {
        size_t before = text->size;

        if (before >= (*whole || chunker->skipping ? CHUNK_SIZE : ADR_MAX_LINE + 1))
            return ADR_BYTES;
        arrival =
            adr_input_read(chunker->input, text, ADR_MIN(CHUNK_SIZE, ADR_MAX_LINE + 1 - before),
                           *whole ? 0 : STOP_CHECK_MS, &chunker->fault);
        size_t end = whole_lines(text, before);
        *whole = end ? end : *whole;
    }
    return arrival;
}

static void read_chunk(struct adr_chunker *chunker, struct adr_chunk *chunk)
{
    struct adr_buffer *text = &chunk->text;
    size_t keep;

    adr_buffer_add(text, adr_buffer_str(&chunker->carry));
    chunker->carry.size = 0;
    enum adr_arrival arrival = fill(chunker, text, &keep);
    bool over = arrival == ADR_END || arrival == ADR_BROKEN;

    chunk->continues = chunker->skipping;
    if (chunker->skipping || (!keep && text->size > ADR_MAX_LINE)) {
        const char *newline = memchr(text->data, '\n', text->size);

        chunk->refusal = TOO_LONG;
        chunker->skipping = !newline;
        keep = newline ? (size_t)(newline - text->data) + 1 : text->size;
    } else if (arrival == ADR_END) {
        keep = text->size;
    } else if (arrival == ADR_BROKEN && !keep && text->size) {
        chunk->refusal = "a line that is cut short";
        keep = text->size;
    }
    adr_buffer_add(&chunker->carry, adr_str_from(adr_buffer_str(text), keep));
    text->size = keep;
    over = over && !chunker->carry.size;
    if (over && arrival == ADR_BROKEN)
        chunk->fault = chunker->fault;
    if (chunk->starts_file && arrival == ADR_END)
        adr_mend_mac_lines(text->data, text->size);
    if (!chunker->recognised)
        recognise(chunker, chunk);
    chunk->format = chunker->format;
    if (over || chunk->fault.status)
        end_file(chunker);
}

bool adr_chunker_next(struct adr_chunker *chunker, struct adr_chunk *chunk)
{
    if (chunker->stop || (!chunker->input && chunker->opened == chunker->path_count))
        return false;
    chunk->text.size = 0;
    chunk->refusal = NULL;
    chunk->fault.status = ADR_OK;
    chunk->starts_file = !chunker->input;
    if (chunk->starts_file)
        chunker->input = adr_input_open(chunker->paths[chunker->opened++], &chunk->fault);
    chunk->file = adr_input_name(chunker->paths[chunker->opened - 1]);
    if (chunker->input)
        read_chunk(chunker, chunk);
    return true;
}

void adr_chunker_release(struct adr_chunker *chunker)
{
    end_file(chunker);
    adr_buffer_release(&chunker->carry);
}
