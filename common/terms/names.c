#include "terms/names.h"

#include "base/buffer.h"
#include "base/hash.h"

enum { MAX_EXPANSIONS = 10000, MAX_GROUPS = 16 };

struct expansion {
    adr_name_visitor *visit;
    void *context;
    struct adr_buffer name;
    size_t count;
};

static struct adr_words words_of_pattern(struct adr_str name, struct adr_arena *scratch)
{
    struct adr_words words = adr_words_of(name, scratch);
    struct adr_word *items = NULL;
    size_t count = 0;

    if (!memchr(name.data, '<', name.size))
        return words;
    for (size_t i = 0; i < words.count; i++) {
        struct adr_word word = words.items[i];

        if (i + 2 < words.count &&
            adr_words_key(adr_words_slice(words, i, i + 3)) == adr_hash(ADR_STR("<n>"))) {
            word = (struct adr_word){ADR_ANY_NUMBER, adr_hash(ADR_ANY_NUMBER), .kind = ADR_NUMBER};
            i += 2;
        }
        ADR_APPEND(scratch, items, count, word);
    }
    return (struct adr_words){items, count};
}

/* Appends each expansion of PATTERN in turn to the name so far. */
static const char *expand(struct expansion *expansion, struct adr_str pattern, int groups)
{
    struct adr_buffer *name = &expansion->name;
    const char *open = memchr(pattern.data, '{', pattern.size);
    const char *close = memchr(pattern.data, '}', pattern.size);

    if (!open != !close || close < open || (open && memchr(open + 1, '{', (size_t)(close - open))))
        return "braces do not pair up, or are nested";
    if (groups > MAX_GROUPS || expansion->count >= MAX_EXPANSIONS)
        return "a name has more than 16 pairs of braces or 10000 expansions";
    adr_buffer_add(name,
                   adr_str_slice(pattern, 0, open ? (size_t)(open - pattern.data) : pattern.size));
    if (!open) {
        expansion->count++;
        expansion->visit(expansion->context, words_of_pattern(adr_buffer_str(name), name->arena));
        return NULL;
    }
    struct adr_str after = adr_str_from(pattern, (size_t)(close + 1 - pattern.data));
    size_t size = name->size;
    const char *fault = NULL;
    for (const char *start = open + 1, *end; !fault && start <= close; start = end + 1) {
        end = memchr(start, ',', (size_t)(close - start));
        end = end ? end : close;
        name->size = size;
        adr_buffer_add(name, (struct adr_str){start, (size_t)(end - start)});
        fault = expand(expansion, after, groups + 1);
    }
    return fault;
}

const char *adr_names_visit(struct adr_str list, adr_name_visitor *visit, void *context,
                            struct adr_arena *scratch)
{
    struct expansion expansion = {visit, context, .name = {.arena = scratch}};
    struct adr_str pattern;
    const char *fault = NULL;

    while (!fault && adr_str_cut(&list, ';', &pattern)) {
        expansion.name.size = expansion.count = 0;
        fault = expand(&expansion, pattern, 0);
    }
    return fault;
}
