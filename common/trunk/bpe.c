/* bpe.c - the byte-level BPE of GPT-2 and RoBERTa (Radford et al. 2019). subwords.h declares this.
 */
#include "base/hash.h"
#include "stream/text_file.h"
#include "trunk/tokenizer_file.h"

#include "json/reader.h"

#include <utf8proc.h>

enum { LONGEST_RUN = 256 }; /* Bytes. Merging is quadratic, so a longer word is cut. */

enum class { END, SPACE, LETTER, NUMBER, OTHER };

static enum class class_at(struct adr_str text, size_t at, size_t *next) {
    int32_t code;

    if (at >= text.size) return END;
    *next = at + (size_t)utf8proc_iterate((const uint8_t *)text.data + at,
                                          (utf8proc_ssize_t)(text.size - at), &code);
    utf8proc_category_t category = utf8proc_category(code);

    if ((code >= '\t' && code <= '\r') || code == 0x85 ||
        (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP)) return SPACE;
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) return LETTER;
    return category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_NO ? NUMBER : OTHER;
}

/* An English ending, or a run of one class with the space before it. */
static size_t end_of_run(struct adr_str text, size_t start)
{
    static const char *const ENDINGS[] = {"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"};
    size_t end = start, last = start, next = start;

    for (size_t i = 0; text.data[start] == '\'' && i < ADR_COUNT(ENDINGS); i++)
        if (adr_str_starts(adr_str_from(text, start), adr_str_of(ENDINGS[i])))
            return start + strlen(ENDINGS[i]);
    end += text.data[start] == ' ' && class_at(text, start + 1, &next) > SPACE;
    enum class class = class_at(text, end, &next), following;

    while ((following = class_at(text, end, &next)) == class && next - start <= LONGEST_RUN) {
        last = end;
        end = next;
    }
    return class == SPACE && following > SPACE && last > start ? last : end;
}

static uint64_t pair_key(uint32_t left, uint32_t right)
{
    return adr_hash_pair(left, right);
}

/* Merges the earliest-learnt pair, again and again. Returns how many pieces are left. */
static size_t merge(const struct adr_splitter *splitter, struct adr_subword *pieces, size_t count)
{
    for (;; count--) {
        uint32_t earliest = UINT32_MAX;
        size_t place = 0;

        for (size_t i = 0; i + 1 < count; i++) {
            uint32_t rank =
                adr_map_get(&splitter->merges, pair_key(pieces[i].id, pieces[i + 1].id)) - 1;

            place = rank < earliest ? i : place;
            earliest = ADR_MIN(earliest, rank);
        }
        if (earliest == UINT32_MAX)
            return count;
        pieces[place] = (struct adr_subword){splitter->merged[earliest], pieces[place].start,
                                             pieces[place + 1].end};
        memmove(pieces + place + 1, pieces + place + 2, (count - place - 2) * sizeof *pieces);
    }
}

static struct adr_subwords split(const struct adr_splitter *splitter, struct adr_str text,
                                 struct adr_arena *arena)
{
    struct adr_subwords out = {adr_arena_alloc(arena, text.size, sizeof *out.items), 0};

    for (size_t start = 0, end; start < text.size; start = end) {
        end = end_of_run(text, start);
        for (uint32_t at = (uint32_t)start; at < end; at++)
            out.items[out.count + at - start] =
                (struct adr_subword){splitter->bytes[(unsigned char)text.data[at]], at, at + 1};
        out.count += merge(splitter, out.items + out.count, end - start);
    }
    return out;
}

static uint32_t id_of(const struct adr_splitter *splitter, uint64_t hash)
{
    uint32_t found = adr_map_get(&splitter->ids, hash);

    return found ? found - 1 : splitter->unknown;
}

/* The vocabulary spells each byte as a printable character. */
static void find_bytes(struct adr_splitter *splitter)
{
    for (int32_t byte = 0, spare = 256; byte < 256; byte++) {
        bool is_printable = (byte > ' ' && byte < 0x7f) || (byte > 0xa0 && byte != 0xad);
        uint8_t spelling[4];
        size_t size = (size_t)utf8proc_encode_char(is_printable ? byte : spare++, spelling);

        splitter->bytes[byte] =
            id_of(splitter, adr_hash((struct adr_str){(const char *)spelling, size}));
    }
}

static void set_vocabulary(struct adr_splitter *splitter, struct adr_str json,
                           struct adr_arena *arena)
{
    *splitter = (struct adr_splitter){split, {.arena = arena}, .merges = {.arena = arena}};
    adr_splitter_add_vocabulary(splitter, json, arena);
    splitter->unknown = UINT32_MAX;
    splitter->opener = id_of(splitter, adr_hash(ADR_STR("<s>")));
    splitter->closer = id_of(splitter, adr_hash(ADR_STR("</s>")));
    splitter->unknown = id_of(splitter, adr_hash(ADR_STR("<unk>")));
    find_bytes(splitter);
}

static void add_merge(struct adr_splitter *splitter, struct adr_str left, struct adr_str right,
                      size_t *count)
{
    ADR_APPEND(splitter->merges.arena, splitter->merged, *count,
               id_of(splitter, adr_hash_more(adr_hash(left), right)));
    *adr_map_at(&splitter->merges, pair_key(id_of(splitter, adr_hash(left)),
                                            id_of(splitter, adr_hash(right)))) = (uint32_t)*count;
}

static int load_tokenizer_file(struct adr_splitter *splitter, const char *folder,
                               struct adr_arena *arena, struct adr_error *err)
{
    struct adr_tokenizer_file file;
    size_t count = 0;

    if (adr_tokenizer_file_read(&file, folder, "", "ByteLevel", "BPE", arena, err) < 0)
        return -1;
    set_vocabulary(splitter, file.vocabulary, arena);
    /* A merge is a list of two subwords, or in older files, a string with a space between them. */
    for (struct adr_json_walk item = adr_json_walk(file.merges); adr_json_next(&item);) {
        struct adr_json_walk pair = adr_json_walk(item.value);
        struct adr_str left = {0}, right = adr_json_string(item.value, arena);

        if (right.data) {
            adr_str_cut(&right, ' ', &left);
        } else if (adr_json_next(&pair)) {
            left = adr_json_string(pair.value, arena);
            right = adr_json_next(&pair) ? adr_json_string(pair.value, arena) : right;
        }
        if (!left.size || !right.size)
            return ADR_FAIL(err, "%s: a merge is not two subwords", file.path);
        add_merge(splitter, left, right, &count);
    }
    return count ? 0 : ADR_FAIL(err, "%s: no merges", file.path);
}

int adr_bpe_load(struct adr_splitter *splitter, const char *folder, struct adr_arena *arena,
                 struct adr_error *err)
{
    struct adr_str vocabulary, merges, right, left;
    size_t count = 0;

    if (adr_has_tokenizer_file_alone(folder, "merges.txt", arena))
        return load_tokenizer_file(splitter, folder, arena, err);
    if (adr_input_slurp(adr_arena_printf(arena, "%s/vocab.json", folder), NULL, arena, &vocabulary,
                        err) < 0 ||
        adr_input_slurp(adr_arena_printf(arena, "%s/merges.txt", folder), NULL, arena, &merges,
                        err) < 0)
        return -1;
    set_vocabulary(splitter, vocabulary, arena);
    while (adr_str_cut(&merges, '\n', &right)) {
        right = adr_str_trim(right);
        if (!adr_str_starts(right, ADR_STR("#version")) && adr_str_cut(&right, ' ', &left))
            add_merge(splitter, left, right, &count);
    }
    return 0;
}
