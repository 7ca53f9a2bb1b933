#include "trunk/safetensors.h"

#include "json/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdint.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int adr_safetensors_open(struct adr_safetensors *file, const char *path, struct adr_error *err)
{
    int fd = open(path, O_RDONLY);
    struct stat status = {0};
    uint64_t header_size = 0;
    const char *bytes = fd >= 0 && fstat(fd, &status) == 0
                            ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fd, 0)
                            : MAP_FAILED;
    int rc = bytes == MAP_FAILED ? ADR_FAIL(err, "cannot read %s: %s", path, strerror(errno)) : 0;

    if (fd >= 0)
        close(fd);
    if (rc < 0)
        return -1;
    struct adr_str rest = {bytes, (size_t)status.st_size};

    if (rest.size >= sizeof header_size) {
        memcpy(&header_size, bytes, sizeof header_size);
        rest = adr_str_from(rest, sizeof header_size);
    }
    if (header_size > rest.size ||
        adr_json_pick(adr_str_slice(rest, 0, header_size), NULL, 0, NULL))
        return ADR_FAIL(err, "%s: not a safetensors file", path);
    *file = (struct adr_safetensors){path, adr_str_slice(rest, 0, header_size),
                                     adr_str_from(rest, header_size)};
    return 0;
}

static bool is_called(struct adr_str key, struct adr_str name)
{
    key = adr_str_slice(key, 1, key.size - 1);
    return key.size >= name.size && adr_str_equal(adr_str_from(key, key.size - name.size), name) &&
           (key.size == name.size || key.data[key.size - name.size - 1] == '.');
}

static float from_float16(uint16_t bits)
{
    enum { FRACTION_BITS = 10, TOP_EXPONENT = 31, BIAS = 15 };
    int exponent = bits >> FRACTION_BITS & TOP_EXPONENT,
        fraction = bits & ((1 << FRACTION_BITS) - 1);
    float significand = (float)(exponent ? fraction | 1 << FRACTION_BITS : fraction);
    float size = exponent == TOP_EXPONENT ? INFINITY
                                          : significand * (float)(1 << ADR_MAX(exponent, 1)) /
                                                (float)(1 << (BIAS + FRACTION_BITS));

    return copysignf(size, (float)(int16_t)bits);
}

/* It is the upper half of a float. */
static float from_bfloat16(uint16_t bits)
{
    uint32_t wide = (uint32_t)bits << 16;
    float value;

    memcpy(&value, &wide, sizeof value);
    return value;
}

static const float *widened(struct adr_str data, bool is_bfloat, struct adr_arena *arena)
{
    size_t count = data.size / sizeof(uint16_t);
    float *values = adr_arena_alloc(arena, count, sizeof *values);

    for (size_t i = 0; i < count; i++) {
        uint16_t bits;

        memcpy(&bits, data.data + i * sizeof bits, sizeof bits);
        values[i] = is_bfloat ? from_bfloat16(bits) : from_float16(bits);
    }
    return values;
}

static const void *data_of(const struct adr_safetensors *file, struct adr_str tensor, size_t *rows,
                           size_t columns, struct adr_arena *arena)
{
    struct adr_str type = adr_json_string(adr_json_get(tensor, "dtype"), arena);
    size_t number_size = adr_str_is(type, "F32") ? sizeof(float) : sizeof(uint16_t);
    struct adr_json_walk offsets = adr_json_walk(adr_json_get(tensor, "data_offsets"));
    double start, end;

    if (!adr_str_among(type, "F32 F16 BF16") || !adr_json_next(&offsets) ||
        !adr_json_number(offsets.value, &start) || !adr_json_next(&offsets) ||
        !adr_json_number(offsets.value, &end) || start < 0 || start >= end ||
        end > (double)file->data.size)
        return NULL;
    struct adr_str data = adr_str_slice(file->data, (size_t)start, (size_t)end);

    *rows = *rows ? *rows : data.size / number_size / columns;
    if (data.size != *rows * columns * number_size)
        return NULL;
    return number_size == sizeof(float) ? (const void *)data.data
                                        : widened(data, adr_str_is(type, "BF16"), arena);
}

const void *adr_safetensors_get(const struct adr_safetensors *file, const char *name, size_t *rows,
                                size_t columns, struct adr_arena *arena, struct adr_error *err)
{
    const void *data = NULL;

    for (struct adr_json_walk tensor = adr_json_walk(file->header);
         !data && adr_json_next(&tensor);)
        if (is_called(tensor.key, adr_str_of(name)))
            data = data_of(file, tensor.value, rows, columns, arena);
    if (!data)
        adr_error_set(
            err, ADR_FAILURE,
            "%s: %s is missing, cut short, or not 16- or 32-bit floats of the right shape",
            file->path, name);
    return data;
}

void adr_safetensors_evict(const struct adr_safetensors *file)
{
    const char *start = file->header.data - sizeof(uint64_t);

    madvise((void *)start, (size_t)(file->data.data + file->data.size - start), MADV_DONTNEED);
}
