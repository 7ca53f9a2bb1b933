#include "twtok/archives.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>

enum { TAR_MAGIC_AT = 257, TAR_BLOCK = 512, ZIP_END_SIZE = 22, ZIP_TAIL = ZIP_END_SIZE + 0xffff };

struct adr_archive {
    struct archive *reader;
    struct adr_input *input;
    struct adr_arena name;  /* Of the latest member. */
    bool broken;            /* Beyond repair, and already reported. */
    la_int64_t size, zeros; /* The bytes so far, and the NULs that they end in. */
    struct adr_buffer tail; /* The last bytes, where a zip says how many members it has. */
    size_t members;
};

struct member {
    struct adr_input input;
    struct adr_archive *archive;
    struct adr_str block; /* What is left of libarchive's latest. */
};

bool adr_is_archive(struct adr_input *input)
{
    struct adr_str start = adr_input_peek(input, TAR_BLOCK);

    return adr_str_starts(start, ADR_STR("PK\3\4")) || adr_str_starts(start, ADR_STR("PK\5\6")) ||
           (start.size > TAR_MAGIC_AT && !start.data[TAR_MAGIC_AT - 1] &&
            adr_str_starts(adr_str_from(start, TAR_MAGIC_AT), ADR_STR("ustar")));
}

static void keep_tail(struct adr_buffer *tail, struct adr_str bytes)
{
    adr_buffer_add(tail, adr_str_from(bytes, bytes.size - ADR_MIN(bytes.size, ZIP_TAIL)));
    if (tail->size > (size_t)4 * ZIP_TAIL) {
        memmove(tail->data, tail->data + tail->size - ZIP_TAIL, ZIP_TAIL);
        tail->size = ZIP_TAIL;
    }
}

static la_ssize_t supply(struct archive *reader, void *context, const void **bytes)
{
    struct adr_archive *archive = context;
    struct adr_input *input = archive->input;

    (void)reader;
    while (!adr_input_ahead(input).size && input->state < ADR_END)
        adr_input_fetch(input, -1);
    struct adr_str ahead = adr_input_ahead(input);
    size_t zeros = 0;

    while (zeros < ahead.size && !ahead.data[ahead.size - 1 - zeros])
        zeros++;
    archive->zeros = (zeros == ahead.size ? archive->zeros : 0) + (la_int64_t)zeros;
    archive->size += (la_int64_t)ahead.size;
    keep_tail(&archive->tail, ahead);
    input->taken += ahead.size;
    *bytes = ahead.data;
    return (la_ssize_t)ahead.size;
}

struct adr_archive *adr_archive_open(struct adr_input *input)
{
    struct adr_archive *archive = adr_resize(NULL, sizeof *archive);

    *archive = (struct adr_archive){archive_read_new(), .input = input};
    archive_read_support_format_tar(archive->reader);
    archive_read_support_format_zip_streamable(archive->reader);
    archive_read_set_options(archive->reader, "tar:read_concatenated_archives");
    archive_read_open(archive->reader, archive, NULL, supply,
                      NULL); /* Else the first header fails. */
    return archive;
}

void adr_archive_close(struct adr_archive *archive)
{
    archive_read_free(archive->reader);
    adr_input_close(archive->input);
    adr_arena_release(&archive->name);
    adr_buffer_release(&archive->tail);
    free(archive);
}

static void explain(const struct adr_archive *archive, const char *name, struct adr_error *fault)
{
    const char *cause = archive_error_string(archive->reader);

    if (archive->input->state == ADR_BROKEN)
        *fault = archive->input->fault;
    else
        adr_error_set(fault, ADR_DAMAGED, "%s: the archive is damaged or cut short (%.*s)", name,
                      cause ? (int)strcspn(cause, "\n") : 0, cause ? cause : "");
}

static enum adr_arrival read_member(struct adr_input *input, char *out, size_t *size, int wait_ms)
{
    struct member *member = (struct member *)input;
    la_int64_t offset;

    (void)wait_ms;
    while (!member->block.size) {
        int rc =
            archive_read_data_block(member->archive->reader, (const void **)&member->block.data,
                                    &member->block.size, &offset);

        if (rc == ARCHIVE_EOF)
            return ADR_END;
        if (rc != ARCHIVE_OK) {
            member->archive->broken = rc == ARCHIVE_FATAL;
            explain(member->archive, input->name, &input->fault);
            return ADR_BROKEN;
        }
    }
    *size = ADR_MIN(*size, member->block.size);
    memcpy(out, member->block.data, *size);
    member->block = adr_str_from(member->block, *size);
    return ADR_BYTES;
}

static void release_member(struct adr_input *input)
{
    (void)input;
}

static struct adr_input *open_member(struct adr_archive *archive, const char *path)
{
    struct member *member = adr_resize(NULL, sizeof *member);

    adr_arena_reset(&archive->name);
    char *name = adr_arena_printf(&archive->name, "%s:%s", archive->input->name, path ? path : "?");
    for (char *at = name; *at; at++) /* It will stand in messages. */
        if ((unsigned char)*at < ' ')
            *at = '?';
    *member = (struct member){{name, read_member, .release = release_member}, .archive = archive};
    return &member->input;
}

/* A block of zeros follows a tar's last member, but libarchive does not insist on it. */
static bool lacks_its_end(const struct adr_archive *archive)
{
    return (archive_format(archive->reader) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR &&
           ADR_MIN(archive->zeros, archive->size - archive_read_header_position(archive->reader)) <
               TAR_BLOCK;
}

/* Reading a stream, libarchive passes over a member whose header is damaged. */
static bool lacks_members(const struct adr_archive *archive)
{
    enum { COUNT_AT = 10, UNCOUNTED = 0xffff };
    const unsigned char *tail = (const unsigned char *)archive->tail.data;

    if ((archive_format(archive->reader) & ARCHIVE_FORMAT_BASE_MASK) != ARCHIVE_FORMAT_ZIP)
        return false;
    for (size_t end = archive->tail.size; end >= ZIP_END_SIZE; end--) {
        const unsigned char *record = tail + end - ZIP_END_SIZE;
        size_t count = record[COUNT_AT] | (size_t)record[COUNT_AT + 1] << 8;

        if (!memcmp(record, "PK\5\6", 4))
            return count != UNCOUNTED && archive->members < count;
    }
    return true;
}

struct adr_input *adr_archive_next(struct adr_archive *archive, struct adr_error *fault)
{
    struct archive_entry *entry;
    int rc = ARCHIVE_EOF;

    while (!archive->broken &&
           ((rc = archive_read_next_header(archive->reader, &entry)) == ARCHIVE_OK ||
            rc == ARCHIVE_WARN)) {
        archive->members++;
        if (archive_entry_filetype(entry) == AE_IFREG)
            return open_member(archive, archive_entry_pathname(entry));
    }
    /* A compressor's checksum comes after the archive's end. */
    while (!archive->broken && rc == ARCHIVE_EOF && archive->input->state < ADR_END)
        supply(NULL, archive, &(const void *){0});
    if (!archive->broken && (rc != ARCHIVE_EOF || archive->input->state == ADR_BROKEN))
        explain(archive, archive->input->name, fault);
    else if (!archive->broken && lacks_its_end(archive))
        adr_error_set(fault, ADR_DAMAGED, "%s: the archive is cut short after a member",
                      archive->input->name);
    else if (!archive->broken && lacks_members(archive))
        adr_error_set(fault, ADR_DAMAGED,
                      "%s: the archive is damaged or cut short, and members may be missing",
                      archive->input->name);
    return NULL;
}
