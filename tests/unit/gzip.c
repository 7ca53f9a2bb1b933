/* Both inflaters on members that arrive in pieces of every size, and the writer. */
#include "stream/gzip.h"
#include "base/hash.h"
#include "unit.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

static const struct adr_codec *const CODECS[] = {&adr_gzip, &adr_gzip_by_zlib};

struct trickle {
    struct adr_input input;
    struct adr_str rest;
    size_t piece;
};

static enum adr_arrival read_piece(struct adr_input *input, char *out, size_t *size, int wait_ms)
{
    struct trickle *trickle = (struct trickle *)input;

    (void)wait_ms;
    *size = ADR_MIN(*size, ADR_MIN(trickle->piece, trickle->rest.size));
    memcpy(out, trickle->rest.data, *size);
    trickle->rest = adr_str_from(trickle->rest, *size);
    return *size ? ADR_BYTES : ADR_END;
}

static void release_nothing(struct adr_input *input)
{
    (void)input;
}

/* Returns how the input ended. */
static enum adr_arrival inflate_in_pieces(const struct adr_codec *codec, struct adr_str packed,
                                          size_t piece, struct adr_buffer *out)
{
    struct trickle *trickle = adr_resize(NULL, sizeof *trickle);
    enum adr_arrival arrival;

    *trickle = (struct trickle){{"test", read_piece, .release = release_nothing}, packed, piece};
    struct adr_input *input = adr_codec_apply(codec, NULL, &trickle->input);
    while ((arrival = adr_input_read(input, out, 4096, -1)) == ADR_BYTES)
        ;
    adr_input_close(input);
    return arrival;
}

static struct adr_str random_text(size_t size, struct adr_arena *arena)
{
    char *text = ADR_NEW(arena, char, size);
    uint64_t seed = 1;

    for (size_t i = 0; i < size; i++)
        text[i] = "a rash on my arm\n"[adr_random(&seed) % 17];
    return (struct adr_str){text, size};
}

static void add_member(struct adr_buffer *out, struct adr_str text, gz_header header)
{
    enum { ROOM = 4096 };
    z_stream zlib = {.next_in = (Bytef *)text.data,
                     .avail_in = (uInt)text.size,
                     .next_out = (Bytef *)adr_buffer_room(out, ROOM),
                     .avail_out = ROOM};

    assert_int_equal(deflateInit2(&zlib, 6, Z_DEFLATED, MAX_WBITS + 16, 8, 0), Z_OK);
    assert_int_equal(deflateSetHeader(&zlib, &header), Z_OK);
    assert_int_equal(deflate(&zlib, Z_FINISH), Z_STREAM_END);
    out->size += zlib.total_out;
    deflateEnd(&zlib);
}

static const gz_header FULL_HEADER = {.name = (Bytef *)"monday.jsonl",
                                      .comment = (Bytef *)"a day's posts",
                                      .extra = (Bytef *)"AB\2\0xy",
                                      .extra_len = 6,
                                      .hcrc = 1};

static void a_member_may_be_split_anywhere(void **state)
{
    struct adr_str text = random_text(900, *state);
    struct adr_buffer packed = {.arena = *state};

    add_member(&packed, adr_str_slice(text, 0, 400), FULL_HEADER);
    add_member(&packed, ADR_STR(""), (gz_header){0});
    add_member(&packed, adr_str_slice(text, 400, 410), (gz_header){.name = (Bytef *)"short"});
    add_member(&packed, adr_str_from(text, 410), FULL_HEADER);
    for (size_t i = 0; i < ADR_COUNT(CODECS); i++) {
        for (size_t piece = 1; piece <= packed.size; piece++) {
            struct adr_buffer out = {.arena = *state};

            assert_int_equal(inflate_in_pieces(CODECS[i], adr_buffer_str(&packed), piece, &out),
                             ADR_END);
            assert_true(adr_str_equal(adr_buffer_str(&out), text));
        }
    }
}

static void a_cut_or_changed_member_is_damage(void **state)
{
    struct adr_buffer packed = {.arena = *state}, out = {.arena = *state};

    add_member(&packed, random_text(200, *state), FULL_HEADER);
    for (size_t i = 0; i < ADR_COUNT(CODECS); i++) {
        for (size_t at = 1; at < packed.size; at++) {
            assert_int_equal(
                inflate_in_pieces(CODECS[i], (struct adr_str){packed.data, at}, 7, &out),
                ADR_BROKEN);
            packed.data[at] ^= 1;
            assert_int_equal(inflate_in_pieces(CODECS[i], adr_buffer_str(&packed), 7, &out),
                             ADR_BROKEN);
            packed.data[at] ^= 1;
        }
    }
}

static void what_is_written_reads_back(void **state)
{
    struct adr_str text = random_text(400000, *state);
    struct adr_error err = {0};
    FILE *file = tmpfile();
    struct adr_gzip_writer *writer = adr_gzip_writer_open(fileno(file), "test", &err);
    char *packed = ADR_NEW(*state, char, text.size);
    struct adr_buffer out = {.arena = *state};

    assert_int_equal(adr_gzip_write(writer, adr_str_slice(text, 0, 5), &err), 0);
    assert_int_equal(adr_gzip_write(writer, adr_str_from(text, 5), &err), 0);
    assert_int_equal(adr_gzip_finish(writer, &err), 0);
    adr_gzip_writer_free(writer);
    ssize_t size = pread(fileno(file), packed, text.size, 0);
    assert_int_equal(fclose(file), 0);
    assert_in_range(size, 1 << 17, text.size - 1); /* More than the writer's buffer holds. */
    assert_int_equal(
        inflate_in_pieces(&adr_gzip, (struct adr_str){packed, (size_t)size}, 4096, &out), ADR_END);
    assert_true(adr_str_equal(adr_buffer_str(&out), text));
}

static void a_full_disk_fails_the_writer(void **state)
{
    struct adr_error err = {0};
    int fd = open("/dev/full", O_WRONLY);
    struct adr_gzip_writer *writer = adr_gzip_writer_open(fd, "cases.gz", &err);

    (void)state;
    assert_int_equal(adr_gzip_finish(writer, &err), -1);
    assert_string_equal(err.message, "cannot write cases.gz: No space left on device");
    adr_gzip_writer_free(writer);
    close(fd);
}

static void the_checksum_is_that_of_gzip(void **state)
{
    (void)state;
    assert_int_equal(adr_crc32(ADR_STR("123456789")), 0xcbf43926);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_member_may_be_split_anywhere), TEST(a_cut_or_changed_member_is_damage),
        TEST(what_is_written_reads_back),     TEST(a_full_disk_fails_the_writer),
        TEST(the_checksum_is_that_of_gzip),
    };

    return cmocka_run_group_tests_name("gzip", tests, NULL, NULL);
}
