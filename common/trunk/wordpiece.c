/* wordpiece.c - BERT's tokens (Devlin et al. 2019). subwords.h declares this. */
#include "base/files.h"
#include "base/hash.h"
#include "stream/text_file.h"
#include "text/utf8.h"
#include "trunk/tokenizer_file.h"

#include "json/reader.h"

#include <utf8proc.h>

enum { LONGEST_WORD = 100, MAX_EXPANSION = 8 }; /* Code points. */

struct letter {
    char bytes[4];
    uint32_t size, start, end;
};

struct word {
    struct letter letters[LONGEST_WORD];
    size_t count; /* It may pass the limit. */
    uint32_t end;
};

/* The longest piece of the vocabulary at FIRST. Sets *END to the letter after it. */
static uint32_t longest_piece(const struct adr_splitter *splitter, const struct word *word,
                              size_t first, size_t *end)
{
    uint64_t hash = first ? adr_hash(ADR_STR("##")) : ADR_HASH_START;
    uint32_t longest = 0;

    for (size_t at = first; at < word->count; at++) {
        uint32_t found = adr_map_get(
            &splitter->ids, hash = adr_hash_more(hash, (struct adr_str){word->letters[at].bytes,
                                                                        word->letters[at].size}));

        longest = found ? found : longest;
        *end = found ? at + 1 : *end;
    }
    return longest;
}

static void end_word(const struct adr_splitter *splitter, struct word *word,
                     struct adr_subwords *out, struct adr_arena *arena)
{
    size_t before = out->count;

    for (size_t first = 0, end = 0; first < word->count; first = end) {
        uint32_t piece =
            word->count <= LONGEST_WORD ? longest_piece(splitter, word, first, &end) : 0;

        if (!piece) {
            out->count = before;
            ADR_APPEND(arena, out->items, out->count,
                       (struct adr_subword){splitter->unknown, word->letters->start, word->end});
            break;
        }
        ADR_APPEND(arena, out->items, out->count,
                   (struct adr_subword){piece - 1, word->letters[first].start,
                                        word->letters[end - 1].end});
    }
    word->count = 0;
}

static bool stands_alone(int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);

    if (code < 0x80)
        return !adr_is_letter((char)code) && !adr_is_digit((char)code);
    return (category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_PO) ||
           (code >= 0x3400 && code <= 0x4dbf) || (code >= 0x4e00 && code <= 0x9fff) ||
           (code >= 0xf900 && code <= 0xfaff) || (code >= 0x20000 && code <= 0x2fa1f);
}

static struct adr_subwords split(const struct adr_splitter *splitter, struct adr_str text,
                                 struct adr_arena *arena)
{
    struct adr_subwords out = {0};
    struct word word;

    word.count = 0;
    for (uint32_t at = 0, end; at < text.size; at = end) {
        int32_t parts[MAX_EXPANSION];

        end = at + (uint32_t)utf8proc_iterate((const uint8_t *)text.data + at,
                                              (utf8proc_ssize_t)(text.size - at), parts);
        utf8proc_category_t category = utf8proc_category(parts[0]);
        utf8proc_ssize_t count = 1;

        if (adr_is_blank(text.data[at]) ||
            (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP))
            end_word(splitter, &word, &out, arena);
        if (category >= UTF8PROC_CATEGORY_ZS || parts[0] == 0xfffd)
            continue;
        if (splitter->folds_case)
            count = utf8proc_decompose_char(parts[0], parts, MAX_EXPANSION, UTF8PROC_DECOMPOSE,
                                            &(int){0});
        for (utf8proc_ssize_t i = 0; i < ADR_MIN(count, MAX_EXPANSION); i++) {
            struct letter letter = {.start = at, .end = end};

            if (splitter->folds_case && utf8proc_category(parts[i]) == UTF8PROC_CATEGORY_MN)
                continue;
            if (stands_alone(parts[i]))
                end_word(splitter, &word, &out, arena);
            letter.size = (uint32_t)utf8proc_encode_char(
                splitter->folds_case ? utf8proc_tolower(parts[i]) : parts[i],
                (uint8_t *)letter.bytes);
            if (word.count++ < LONGEST_WORD)
                word.letters[word.count - 1] = letter;
            word.end = end;
            if (stands_alone(parts[i]))
                end_word(splitter, &word, &out, arena);
        }
    }
    end_word(splitter, &word, &out, arena);
    return out;
}

static int load_tokenizer_file(struct adr_splitter *splitter, const char *folder,
                               struct adr_arena *arena, struct adr_error *err)
{
    struct adr_tokenizer_file file;

    if (adr_tokenizer_file_read(&file, folder, "BertNormalizer", "BertPreTokenizer", "WordPiece",
                                arena, err) < 0)
        return -1;
    struct adr_str strips_accents = adr_json_get(file.normaliser, "strip_accents");

    splitter->folds_case = !adr_str_is(adr_json_get(file.normaliser, "lowercase"), "false");
    if (strips_accents.data && adr_str_is(strips_accents, "true") != splitter->folds_case)
        return ADR_FAIL(err, "%s: strip_accents must be the same as lowercase", file.path);
    adr_splitter_add_vocabulary(splitter, file.vocabulary, arena);
    return 0;
}

static int load_word_list(struct adr_splitter *splitter, const char *folder,
                          struct adr_arena *arena, struct adr_error *err)
{
    const char *path = adr_arena_printf(arena, "%s/vocab.txt", folder),
               *options = adr_arena_printf(arena, "%s/tokenizer_config.json", folder);
    struct adr_str rest, line, json = {0};

    if (adr_input_slurp(path, NULL, arena, &rest, err) < 0 ||
        (adr_file_exists(options) && adr_input_slurp(options, NULL, arena, &json, err) < 0))
        return -1;
    splitter->folds_case = !adr_str_is(adr_json_get(json, "do_lower_case"), "false");
    while (adr_str_cut(&rest, '\n', &line))
        *adr_map_at(&splitter->ids, adr_hash(adr_str_trim(line))) = (uint32_t)++splitter->size;
    return 0;
}

int adr_wordpiece_load(struct adr_splitter *splitter, const char *folder, struct adr_arena *arena,
                       struct adr_error *err)
{
    *splitter = (struct adr_splitter){split, .ids = {.arena = arena}};
    if ((adr_has_tokenizer_file_alone(folder, "vocab.txt", arena)
             ? load_tokenizer_file
             : load_word_list)(splitter, folder, arena, err) < 0)
        return -1;
    splitter->opener = adr_map_get(&splitter->ids, adr_hash(ADR_STR("[CLS]"))) - 1;
    splitter->closer = adr_map_get(&splitter->ids, adr_hash(ADR_STR("[SEP]"))) - 1;
    splitter->unknown = adr_map_get(&splitter->ids, adr_hash(ADR_STR("[UNK]"))) - 1;
    return 0;
}
