#include "adrbatch/contents.h"

#include "stream/gzip.h"

#include <fcntl.h>
#include <unistd.h>

struct adr_str adr_sha256_text(struct sha256_ctx sha, struct adr_arena *arena)
{
    struct adr_buffer hex = {.arena = arena};
    uint8_t digest[SHA256_DIGEST_SIZE];

    sha256_digest(&sha, sizeof digest, digest);
    for (size_t i = 0; i < sizeof digest; i++)
        adr_buffer_printf(&hex, "%02x", digest[i]);
    return adr_buffer_str(&hex);
}

int adr_contents_of(const char *path, bool inflates, size_t start, struct adr_contents *contents,
                    struct adr_arena *arena, struct adr_error *err)
{
    struct adr_input *input = adr_input_file(path, err);
    struct sha256_ctx sha;

    if (!input)
        return -1;
    if (inflates)
        input = adr_codec_apply(&adr_gzip, NULL, input);
    *contents = (struct adr_contents){0};
    for (sha256_init(&sha);;) {
        struct adr_str ahead = adr_input_ahead(input);

        if (contents->bytes == start && !contents->start_sha256.data)
            contents->start_sha256 = adr_sha256_text(sha, arena);
        if (!ahead.size && adr_input_fetch(input, -1) >= ADR_END)
            break;
        if (contents->bytes < start)
            ahead.size = ADR_MIN(ahead.size, start - contents->bytes);
        sha256_update(&sha, ahead.size, (const uint8_t *)ahead.data);
        input->taken += ahead.size;
        contents->bytes += ahead.size;
    }
    int rc = input->state == ADR_END ? 0 : ADR_FAIL(err, "%s", input->fault.message);

    contents->sha256 = adr_sha256_text(sha, arena);
    adr_input_close(input);
    return rc;
}

int64_t adr_inflated_size(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    uint8_t magic[2], size[4];

    if (fd < 0)
        return -1;
    bool is_gzip = read(fd, magic, sizeof magic) == sizeof magic && magic[0] == 0x1f &&
                   magic[1] == 0x8b && lseek(fd, -(off_t)sizeof size, SEEK_END) >= 0 &&
                   read(fd, size, sizeof size) == sizeof size;

    close(fd);
    return is_gzip ? size[0] | size[1] << 8 | size[2] << 16 | (int64_t)size[3] << 24 : -1;
}
