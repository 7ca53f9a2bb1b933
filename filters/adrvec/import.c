#include "adrvec/import.h"

#include "base/hash.h"
#include "base/map.h"
#include "stream/text_file.h"
#include "text/utf8.h"
#include "text/words.h"

#include <math.h>
#include <stdlib.h>

enum { READ_SIZE = 1 << 20, MAX_WIDTH = 8192, MAX_ROW_SIZE = 64 * MAX_WIDTH };

struct reader {
    struct adr_input *input;
    struct adr_buffer buffer;
    struct adr_str rest; /* The unread part of the buffer. A NUL follows it. */
    bool ended, binary;
    size_t width, row, promised_rows;
};

/* Makes `rest` hold a whole row, unless the file ends first. */
static int top_up(struct reader *reader, struct adr_error *err)
{
    struct adr_buffer *buffer = &reader->buffer;

    if (reader->ended || reader->rest.size >= MAX_ROW_SIZE)
        return 0;
    buffer->size = reader->rest.size;
    if (buffer->size)
        memmove(buffer->data, reader->rest.data, buffer->size);
    while (!reader->ended && buffer->size < MAX_ROW_SIZE + READ_SIZE) {
        enum adr_arrival arrival = adr_input_read(reader->input, buffer, READ_SIZE, -1);

        if (arrival == ADR_BROKEN)
            return ADR_FAIL(err, "%s", reader->input->fault.message);
        reader->ended = arrival == ADR_END;
    }
    *adr_buffer_room(buffer, 1) = '\0';
    reader->rest = adr_buffer_str(buffer);
    return 0;
}

/* Takes the last field of LINE if it is a number. From the end, since GloVe has words that hold
 * spaces. */
static bool take_last_number(struct adr_str *line, float *number)
{
    size_t start = line->size;
    char *end;

    while (start && !adr_is_blank(line->data[start - 1]))
        start--;
    if (start == line->size)
        return false;
    *number = strtof(line->data + start, &end);
    if (end != line->data + line->size || !start)
        return false;
    for (line->size = start; line->size && adr_is_blank(line->data[line->size - 1]);)
        line->size--;
    return true;
}

static size_t count_numbers(struct adr_str line)
{
    size_t count = 0;
    float number;

    for (line = adr_str_trim(line); take_last_number(&line, &number);)
        count++;
    return count;
}

/* word2vec and fastText begin "ROWS WIDTH"; GloVe begins with its first word. */
static int read_header(struct reader *reader, struct adr_error *err)
{
    struct adr_str first = {"", 0}, second = {"", 0};

    struct adr_str rest = reader->rest;
    adr_str_cut(&rest, '\n', &first);
    reader->width = count_numbers(first);
    if (reader->width == 1 && adr_is_digit(first.data[0])) {
        char *end;

        reader->promised_rows = strtoul(first.data, &end, 10);
        reader->width = strtoul(end, NULL, 10);
        reader->rest = rest;
        /* Raw floats all but surely hold a byte that no text does. */
        struct adr_str sample = adr_str_slice(rest, 0, ADR_MIN(rest.size, 4096));
        adr_str_cut(&rest, '\n', &second);
        bool raw = !adr_utf8_valid(second);
        for (size_t i = 0; i < sample.size; i++)
            raw |= (unsigned char)sample.data[i] < ' ' && !adr_is_blank(sample.data[i]);
        reader->binary = raw && count_numbers(second) < reader->width;
    }
    if (!reader->width || reader->width > MAX_WIDTH)
        return ADR_FAIL(err, "%s: not word2vec, GloVe or fastText .vec vectors of width 1 to %d",
                        reader->input->name, MAX_WIDTH);
    return 0;
}

static int read_row(struct reader *reader, struct adr_str *word, float *vector,
                    struct adr_error *err)
{
    size_t size = reader->width * sizeof *vector;
    bool whole = adr_str_cut(&reader->rest, reader->binary ? ' ' : '\n', word);

    reader->row++;
    if (reader->binary && (whole = whole && reader->rest.size >= size)) {
        memcpy(vector, reader->rest.data, size);
        reader->rest = adr_str_from(reader->rest, size);
    } else if (!reader->binary) {
        *word = adr_str_trim(*word);
        for (size_t i = reader->width; whole && i-- > 0;)
            whole = take_last_number(word, &vector[i]);
    }
    for (size_t i = 0; whole && i < reader->width; i++)
        whole = isfinite(vector[i]);
    if (!whole)
        return ADR_FAIL(err, "%s: vector %zu is not a word and %zu finite numbers",
                        reader->input->name, reader->row, reader->width);
    return 0;
}

/* The word as a post would show it; absent if no post can, as with "new_york". */
static struct adr_str folded(struct adr_str word, struct adr_arena *arena)
{
    if (adr_str_among(word, "<link> <url>"))
        return ADR_STR("<link>");
    if (adr_str_is(word, "<user>"))
        return ADR_STR("@user");
    struct adr_words words =
        adr_utf8_valid(word) ? adr_words_of(word, arena) : (struct adr_words){0};
    return words.count == 1 ? words.items[0].text : (struct adr_str){0};
}

static int read_rows(struct reader *reader, size_t max_words, struct adr_imported *out,
                     struct adr_tally *tally, struct adr_error *err)
{
    struct adr_arena *arena = out->words.arena, scratch = {0};
    struct adr_buffer numbers = {.arena = arena};
    struct adr_map seen = {.arena = arena};
    size_t row_size = reader->width * sizeof(float);
    int rc = 0;

    while (seen.count < max_words && (rc = top_up(reader, err)) == 0) {
        struct adr_str word;

        while (reader->rest.size && adr_is_blank(reader->rest.data[0]))
            reader->rest = adr_str_from(reader->rest, 1);
        if (!reader->rest.size && reader->row < reader->promised_rows)
            rc = ADR_FAIL(err, "%s: cut short at %zu vectors of %zu", reader->input->name,
                          reader->row, reader->promised_rows);
        if (!reader->rest.size ||
            (rc = read_row(reader, &word, (float *)adr_buffer_room(&numbers, row_size), err)) < 0)
            break;
        tally->read++;
        adr_arena_reset(&scratch);
        word = folded(word, &scratch);
        if (!word.size || (*adr_map_at(&seen, adr_hash(word)))++) {
            adr_reasons_add(&tally->dropped, word.size ? "repeated" : "not_a_token", 1);
            continue;
        }
        adr_buffer_add(&out->words, word);
        adr_buffer_byte(&out->words, '\n');
        numbers.size += row_size;
        tally->written++;
    }
    adr_arena_release(&scratch);
    out->vectors = adr_matrix_of((float *)numbers.data, seen.count, reader->width);
    return rc == 0 && !seen.count ? ADR_FAIL(err, "%s: no usable vectors", reader->input->name)
                                  : rc;
}

int adr_import_vectors(const char *path, size_t max_words, struct adr_arena *arena,
                       struct adr_imported *out, struct adr_tally *tally, struct adr_error *err)
{
    struct reader reader = {.input = adr_input_open(path, NULL, err)};
    int rc = -1;

    *out = (struct adr_imported){.words = {.arena = arena}};
    if (reader.input && top_up(&reader, err) == 0 && read_header(&reader, err) == 0)
        rc = read_rows(&reader, max_words, out, tally, err);
    adr_input_close(reader.input);
    adr_buffer_release(&reader.buffer);
    return rc;
}
