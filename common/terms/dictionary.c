#include "terms/dictionary.h"

#include "base/files.h"
#include "terms/names.h"
#include "text/utf8.h"

enum { CONCEPT, NAME, NAMES };

struct reading {
    const struct adr_dictionary_reader *reader;
    struct adr_map stop;
    uint32_t entry;
};

static void add_key(struct adr_map *keys, struct adr_str name)
{
    *adr_map_at(keys, adr_words_key(adr_words_of(name, keys->arena))) = 1;
}

int adr_word_list_read(const char *path, struct adr_map *keys, struct adr_error *err)
{
    struct adr_tsv tsv;
    int rc = adr_tsv_open(&tsv, path, NULL, keys->arena, err);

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

static void add_name(void *context, struct adr_words name)
{
    const struct reading *reading = context;

    if (name.count && !adr_map_get(&reading->stop, adr_words_key(name)))
        reading->reader->add_name(reading->reader->context, name, reading->entry);
}

static const char *read_row(struct reading *reading, const struct adr_tsv *row,
                            struct adr_arena *scratch)
{
    const struct adr_dictionary_reader *reader = reading->reader;
    struct adr_str concept = row->cells[CONCEPT];

    if (!concept.data)
        return adr_arena_printf(scratch, "the row has no %.*s", (int)strcspn(reader->columns, " "),
                                reader->columns);
    reading->entry = reader->add_concept(reader->context, row);
    if (reader->names_itself && !memchr(concept.data, '|', concept.size))
        add_name(reading, adr_words_of(concept, scratch));
    add_name(reading, adr_words_of(row->cells[NAME], scratch));
    return adr_names_visit(row->cells[NAMES], add_name, reading, scratch);
}

static int read_file(struct reading *reading, const char *path, struct adr_arena *arena,
                     struct adr_error *err)
{
    struct adr_arena scratch = {0};
    struct adr_tsv tsv;
    int rc = adr_tsv_open(&tsv, path, reading->reader->columns, arena, err);
    size_t known = 0;

    for (size_t column = 0; rc == 0 && column < tsv.column_count; column++)
        known += adr_tsv_has(&tsv, column);
    if (known == 1 && tsv.width > 1) /* Its names would be passed over in silence. */
        rc = ADR_TSV_FAULT(&tsv, err, "the header needs a column 'name' or 'names'");
    while (rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0) {
        const char *fault = read_row(reading, &tsv, &scratch);

        if (fault)
            rc = ADR_TSV_FAULT(&tsv, err, fault);
        adr_arena_reset(&scratch);
    }
    adr_arena_release(&scratch);
    return rc;
}

int adr_dictionaries_read(const struct adr_dictionary_reader *reader,
                          const struct adr_config *config, const char *const *starters,
                          const char *key, struct adr_arena *arena, struct adr_error *err)
{
    struct reading reading = {.reader = reader, .stop = {.arena = arena}};
    struct adr_list paths = adr_config_list(config, key);
    int rc = reader->names_itself ? adr_name_list_read(config, "stop", &reading.stop, err) : 0;

    for (; rc == 0 && *starters && adr_config_flag(config, "terms.starter"); starters++)
        rc = read_file(&reading, adr_data_path(arena, *starters), arena, err);
    for (size_t i = 0; rc == 0 && i < paths.count; i++)
        rc = read_file(&reading, paths.items[i], arena, err);
    return rc;
}
