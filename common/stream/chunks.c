#include "stream/chunks.h"

#include "text/utf8.h"

enum { CHUNK_SIZE = 128 << 10, MOST_TAKEN = 4 * CHUNK_SIZE, STOP_CHECK_MS = 250 };

static void end_document(struct adr_chunker *chunker)
{
    adr_input_close(chunker->document.input);
    chunker->document = (struct adr_document){0};
    chunker->carry.size = chunker->seen = chunker->line = 0;
    chunker->skipping = false;
    chunker->ended++;
}

/* Reads a chunk's worth, or up to a pause. Only with PATIENCE does it wait for the first bytes. */
static enum adr_arrival fill(struct adr_chunker *chunker, struct adr_buffer *text, bool patience)
{
    enum adr_arrival arrival = ADR_BYTES;
    size_t before = text->size;

    while (text->size - before < CHUNK_SIZE / 2 && !chunker->stop &&
           (arrival == ADR_BYTES || (arrival == ADR_PAUSE && patience))) {
        arrival =
            adr_input_read(chunker->document.input, text, CHUNK_SIZE, patience ? STOP_CHECK_MS : 0);
        patience &= text->size == before;
    }
    return arrival;
}

static size_t count_lines(struct adr_str text)
{
    size_t count = adr_str_count(text, '\n');
    return count + (!count && text.data[text.size - 1] == '\r');
}

static void add_item(struct adr_chunker *chunker, struct adr_chunk *chunk, struct adr_str raw,
                     const char *fault)
{
    struct adr_str text = raw;

    if (adr_str_starts(text, ADR_BOM)) /* On any line: `cat` joins files that have one. */
        text = adr_str_from(text, ADR_BOM.size);
    text.size -= text.size && text.data[text.size - 1] == '\n';
    text.size -= text.size && text.data[text.size - 1] == '\r';
    if (fault || adr_str_trim(text).size)
        ADR_APPEND(
            &chunk->arena, chunk->lines, chunk->count,
            (struct adr_line){text, raw, chunker->line + 1, fault, chunker->document.format});
    chunk->refused = fault != NULL;
}

/* Takes whole pieces from the start of REST, up to a chunk's worth, and returns what is left. */
static struct adr_str cut_items(struct adr_chunker *chunker, struct adr_chunk *chunk,
                                struct adr_str rest, enum adr_arrival arrival)
{
    struct adr_framer *framer = chunker->document.framer;

    while (rest.size && !chunk->refused) {
        /* The search for a piece's end may have read far ahead, and records outgrow their text. */
        if ((size_t)(rest.data - chunk->text.data) > MOST_TAKEN) {
            adr_input_unread(chunker->document.input, rest);
            return (struct adr_str){0};
        }
        bool too_long = rest.size > ADR_MAX_LINE;
        struct adr_piece piece = framer->cut(framer, rest, chunker->seen, arrival == ADR_END);
        const char *fault = NULL;

        chunker->seen = piece.size ? 0 : rest.size;
        if (chunker->skipping || piece.size > ADR_MAX_LINE || (!piece.size && too_long))
            fault = "a line or record longer than 16 MiB";
        else if (!piece.size && arrival == ADR_BROKEN)
            fault = "a line that is cut short";
        size_t decided = rest.size - (arrival < ADR_END ? piece.undecided : 0);

        if (!piece.size && (!fault || !decided))
            break;
        struct adr_str raw = adr_str_slice(rest, 0, piece.size ? piece.size : decided);

        if (fault) {
            chunk->continues = chunker->skipping;
            chunker->skipping = arrival < ADR_END && !piece.size;
            chunk->goes_on = chunker->skipping;
            chunker->seen = 0;
        }
        if (piece.format)
            chunker->document.format = piece.format;
        if (!piece.is_gap)
            add_item(chunker, chunk, raw, fault);
        chunker->line += piece.is_one_line ? 1 : count_lines(raw);
        rest = adr_str_from(rest, raw.size);
    }
    return rest;
}

static void read_chunk(struct adr_chunker *chunker, struct adr_chunk *chunk)
{
    const struct adr_document *document = &chunker->document;
    struct adr_buffer *text = &chunk->text;
    enum adr_arrival arrival;
    struct adr_str rest;

    chunk->file = adr_arena_printf(&chunk->arena, "%s", document->input->name);
    adr_buffer_add(text, adr_buffer_str(&chunker->carry));
    do {
        arrival = fill(chunker, text, chunker->seen == text->size);
        rest = cut_items(chunker, chunk, adr_buffer_str(text), arrival);
    } while (rest.size == text->size && arrival < ADR_END && !chunker->stop);
    chunker->carry.size = 0;
    adr_buffer_add(&chunker->carry, rest);
    if (arrival < ADR_END || rest.size || adr_input_ahead(document->input).size)
        return;
    if (arrival == ADR_BROKEN)
        chunk->fault = document->input->fault;
    else if (document->framer->unfinished)
        adr_error_set(&chunk->fault, ADR_DAMAGED, "%s: %s", chunk->file,
                      document->framer->unfinished);
    end_document(chunker);
}

bool adr_chunker_next(struct adr_chunker *chunker, struct adr_chunk *chunk)
{
    struct adr_source *source = chunker->source;
    struct adr_document *document = &chunker->document;

    if (chunker->stop)
        return false;
    if (!document->input && !(source->next && source->next(source, document))) {
        if (chunker->opened == chunker->path_count)
            return false;
        source->open(source, chunker->paths[chunker->opened++], document);
    }
    adr_arena_reset(&chunk->arena);
    chunk->text.size = chunk->count = 0;
    chunk->refused = chunk->continues = chunk->goes_on = false;
    chunk->skipped = !document->input && !document->fault.status;
    chunk->fault = document->fault;
    chunk->document = chunker->ended + 1;
    if (document->input)
        read_chunk(chunker, chunk);
    else
        end_document(chunker);
    return true;
}

void adr_chunker_release(struct adr_chunker *chunker)
{
    end_document(chunker);
    adr_buffer_release(&chunker->carry);
}

void adr_chunk_release(struct adr_chunk *chunk)
{
    adr_buffer_release(&chunk->text);
    adr_arena_release(&chunk->arena);
}
