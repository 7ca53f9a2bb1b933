#include "terms/dictionary.h"

#include "base/files.h"
#include "terms/names.h"
#include "text/utf8.h"

#include <stdlib.h>

enum { CONCEPT, NAME, NAMES, AMBIGUOUS };

struct reading {
    const struct adr_dictionary_reader *reader;
    const struct adr_config *config;
    struct adr_map stop;
    struct adr_str concept; /* Of the row before. */
    uint32_t entry;
    struct pending {
        struct adr_words name;
        uint32_t entry;
    } pending[32];
    size_t pending_count;
};

static void add_key(struct adr_map *keys, struct adr_str name)
{
    *adr_map_at(keys, adr_words_key(adr_words_of(name, keys->arena))) = 1;
}

int adr_table_open(struct adr_tsv *tsv, const char *path, const char *columns,
                   const struct adr_config *config, struct adr_arena *arena, struct adr_error *err)
{
    const char *shipped = adr_data_path(arena, "terms/");
    const char *encoding = adr_config_word(config, "terms.encoding");
    char *real = *encoding ? realpath(shipped, NULL) : NULL;

    if (real && (adr_str_starts(adr_str_of(path), adr_str_of(shipped)) ||
                 adr_str_starts(adr_str_of(path), adr_str_of(real))))
        encoding = NULL;
    free(real);
    return adr_tsv_open(tsv, path, encoding, columns, arena, err);
}

int adr_word_list_read(const char *path, struct adr_map *keys, struct adr_error *err)
{
    struct adr_tsv tsv;
    int rc = adr_tsv_open(&tsv, path, NULL, NULL, keys->arena, err);

    while (rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0)
        add_key(keys, tsv.cells[0]);
    return rc;
}

int adr_name_list_read(const struct adr_config *config, const char *name, struct adr_map *keys,
                       struct adr_error *err)
{
    struct adr_arena *arena = keys->arena;
    struct adr_list names = adr_config_list(config, adr_arena_printf(arena, "terms.%s", name));

    for (size_t i = 0; i < names.count; i++) {
        if (!adr_utf8_valid(adr_str_of(names.items[i])))
            return ADR_MISUSE(err, "terms.%s has a name that is not UTF-8", name);
        add_key(keys, adr_str_of(names.items[i]));
    }
    if (!adr_config_flag(config, "terms.starter"))
        return 0;
    return adr_word_list_read(adr_data_path(arena, adr_arena_printf(arena, "terms/%s.txt", name)),
                              keys, err);
}

static void add_pending(struct reading *reading)
{
    const struct adr_dictionary_reader *reader = reading->reader;
    const struct pending *end = reading->pending + reading->pending_count;

    for (const struct pending *next = reading->pending; reader->frequencies && next < end; next++)
        adr_table_prefetch(&reader->frequencies->counts,
                           adr_table_key(adr_frequency_key(next->name)));
    for (const struct pending *next = reading->pending; next < end; next++)
        reader->add_name(reader->context, next->name, next->entry);
    reading->pending_count = 0;
}

static void add_name(void *context, struct adr_words name)
{
    struct reading *reading = context;
    uint64_t key = ADR_HASH_START;

    for (size_t i = 0; i < name.count; i++)
        if (!adr_word_is_hyphen(&name.items[i]))
            adr_map_prefetch(reading->reader->names, key = adr_hash_more(key, name.items[i].text));
    if (!name.count || adr_map_get(&reading->stop, key))
        return;
    if (reading->pending_count == ADR_COUNT(reading->pending))
        add_pending(reading);
    reading->pending[reading->pending_count++] = (struct pending){name, reading->entry};
}

static const char *read_row(struct reading *reading, const struct adr_tsv *row,
                            struct adr_arena *scratch)
{
    const struct adr_dictionary_reader *reader = reading->reader;
    struct adr_str concept = row->cells[CONCEPT];

    if (!concept.data)
        return adr_arena_printf(scratch, "the row has no %.*s", (int)strcspn(reader->columns, " "),
                                reader->columns);
    bool is_new = !adr_str_equal(concept, reading->concept);

    reading->concept = concept;
    reading->entry = reader->add_concept(reader->context, row);
    if (is_new && reader->names_itself && !row->cells[AMBIGUOUS].data &&
        !memchr(concept.data, '|', concept.size))
        add_name(reading, adr_words_of(concept, scratch));
    add_name(reading, adr_words_of(row->cells[NAME], scratch));
    return adr_names_visit(row->cells[NAMES], add_name, reading, scratch);
}

static int read_file(struct reading *reading, const char *path, struct adr_arena *arena,
                     struct adr_error *err)
{
    struct adr_arena scratch = {0};
    struct adr_tsv tsv;
    int rc = adr_table_open(&tsv, path, reading->reader->columns, reading->config, arena, err);
    size_t known = 0;

    for (size_t column = 0; rc == 0 && column < tsv.column_count; column++)
        known += adr_tsv_has(&tsv, column);
    if (known == 1 && tsv.dialect.columns > 1) /* Its names would be passed over in silence. */
        rc = ADR_TSV_FAULT(&tsv, err, "the header needs a column 'name' or 'names'");
    if (rc == 0)
        adr_map_reserve(reading->reader->names,
                        reading->reader->names->count + adr_str_count(tsv.rest, '\n') * 2);
    while (rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0) {
        const char *fault = read_row(reading, &tsv, &scratch);

        if (fault)
            rc = ADR_TSV_FAULT(&tsv, err, fault);
        if (reading->pending_count >= ADR_COUNT(reading->pending) / 2) {
            add_pending(reading);
            adr_arena_reset(&scratch);
        }
    }
    add_pending(reading);
    adr_arena_release(&scratch);
    return rc;
}

int adr_dictionaries_read(const struct adr_dictionary_reader *reader,
                          const struct adr_config *config, const char *const *starters,
                          const char *key, struct adr_arena *arena, struct adr_error *err)
{
    struct reading reading = {.reader = reader, .config = config, .stop = {.arena = arena}};
    struct adr_list paths = adr_config_list(config, key);
    int rc = reader->names_itself ? adr_name_list_read(config, "stop", &reading.stop, err) : 0;

    for (; rc == 0 && *starters && adr_config_flag(config, "terms.starter"); starters++)
        rc = read_file(&reading, adr_data_path(arena, *starters), arena, err);
    if (reader->end_starters)
        reader->end_starters(reader->context);
    for (size_t i = 0; rc == 0 && i < paths.count; i++)
        rc = read_file(&reading, paths.items[i], arena, err);
    return rc;
}
