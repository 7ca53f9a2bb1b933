#include "model/model.h"

#include "stream/gzip.h"
#include "text/utf8.h"
#include "json/reader.h"

#include <stdio.h>

enum { FORMAT_VERSION = 1, NAME_SIZE = 24, ALIGNMENT = 16 };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "model files are little-endian");

static const char MAGIC[8] = {'A', 'D', 'R', 'M', 'O', 'D', 'E', 'L'};

struct header {
    char magic[sizeof MAGIC];
    uint32_t version;
    uint32_t checksum; /* CRC-32 of all that follows the header. */
};

struct section {
    char name[NAME_SIZE];
    uint64_t size; /* The data follows, padded to ALIGNMENT. */
};

static size_t padded(size_t size)
{
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static uint32_t checksum_of(struct adr_str bytes)
{
    return adr_crc32(adr_str_from(bytes, sizeof(struct header)));
}

static struct adr_str find_section(const struct adr_model *model, const char *name)
{
    struct adr_str rest = adr_str_from(model->bytes, sizeof(struct header));
    struct section section;

    while (rest.size >= sizeof section) {
        memcpy(&section, rest.data, sizeof section);
        rest = adr_str_from(rest, sizeof section);
        if (section.size > rest.size || padded(section.size) > rest.size)
            break;
        if (!strncmp(section.name, name, NAME_SIZE))
            return adr_str_slice(rest, 0, section.size);
        rest = adr_str_from(rest, padded(section.size));
    }
    return (struct adr_str){0};
}

int adr_model_parse(struct adr_model *model, const char *kind, struct adr_str bytes,
                    struct adr_error *err)
{
    struct header header;

    if (bytes.size < sizeof header || memcmp(bytes.data, MAGIC, sizeof MAGIC) != 0)
        return ADR_FAIL(err, "%s: not an adrpipe model", model->path);
    memcpy(&header, bytes.data, sizeof header);
    if (header.version != FORMAT_VERSION)
        return ADR_FAIL(err, "%s: model format %u needs a newer adrpipe; this one reads format %d",
                        model->path, header.version, FORMAT_VERSION);
    if (header.checksum != checksum_of(bytes))
        return ADR_FAIL(err, "%s: the model is damaged (wrong checksum)", model->path);
    model->bytes = bytes;
    model->checksum = header.checksum;
    if (!adr_str_is(find_section(model, "kind"), kind))
        return ADR_FAIL(err, "%s: not a model of the kind '%s'", model->path, kind);
    model->trained_on = find_section(model, "trained_on");
    if (adr_json_pick(model->trained_on, NULL, 0, NULL) || !adr_utf8_valid(model->trained_on))
        return ADR_BAD_MODEL(model, "trained_on", err);
    return 0;
}

const void *adr_model_array(const struct adr_model *model, const char *section, size_t item_size,
                            size_t *count, struct adr_error *err)
{
    struct adr_str data = find_section(model, section);

    if (!data.data || data.size % item_size || (*count && *count != data.size / item_size)) {
        (void)ADR_BAD_MODEL(model, section, err);
        return NULL;
    }
    *count = data.size / item_size;
    return data.data;
}

struct adr_str *adr_model_lines(const struct adr_model *model, const char *section, size_t *count,
                                struct adr_arena *arena, struct adr_error *err)
{
    struct adr_str text = find_section(model, section), line;

    if (!text.data || !adr_utf8_valid(text)) {
        (void)ADR_BAD_MODEL(model, section, err);
        return NULL;
    }
    *count = 0;
    for (struct adr_str rest = text; adr_str_cut(&rest, '\n', &line);)
        ++*count;
    struct adr_str *lines = ADR_NEW(arena, struct adr_str, *count);
    for (size_t i = 0; i < *count; i++)
        adr_str_cut(&text, '\n', &lines[i]);
    return lines;
}

int adr_model_value(const struct adr_model *model, const char *section, void *out, size_t size,
                    struct adr_error *err)
{
    const void *data = adr_model_array(model, section, size, &(size_t){1}, err);

    if (!data)
        return -1;
    memcpy(out, data, size);
    return 0;
}

void adr_model_begin(struct adr_buffer *out, const char *kind, struct adr_str trained_on)
{
    struct header header = {.version = FORMAT_VERSION};

    memcpy(header.magic, MAGIC, sizeof MAGIC);
    adr_buffer_add(out, (struct adr_str){(const char *)&header, sizeof header});
    adr_model_add(out, "kind", kind, strlen(kind));
    adr_model_add(out, "trained_on", trained_on.data, trained_on.size);
}

void adr_model_add(struct adr_buffer *out, const char *section, const void *data, size_t size)
{
    struct section head = {.size = size};

    snprintf(head.name, sizeof head.name, "%s", section);
    adr_buffer_room(out, sizeof head + padded(size));
    adr_buffer_add(out, (struct adr_str){(const char *)&head, sizeof head});
    adr_buffer_add(out, (struct adr_str){data, size});
    while (out->size % ALIGNMENT)
        adr_buffer_byte(out, '\0');
}

void adr_model_finish(struct adr_buffer *out)
{
    uint32_t checksum = checksum_of(adr_buffer_str(out));

    memcpy(out->data + offsetof(struct header, checksum), &checksum, sizeof checksum);
}
