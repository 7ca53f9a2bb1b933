#include "adrreport/verdicts.h"

#include "base/files.h"
#include "base/hash.h"
#include "stream/text_file.h"
#include "text/spreadsheet.h"
#include "text/utf8.h"

#include "json/reader.h"

enum { KEY, SUBSTANCE, TERM, ANSWER, NOTE, STORED_COLUMNS };

enum adr_meaning adr_meaning_of(struct adr_str answer)
{
    answer.size -= answer.size && adr_is_one_of(answer.data[answer.size - 1], ".!");
    return !answer.size || adr_str_among(answer, "unsure unclear maybe ?") ? ADR_OPEN
           : adr_str_among(answer, "yes y true 1")                         ? ADR_YES
           : adr_str_among(answer, "no n false 0")                         ? ADR_NO
                                                                           : ADR_UNREAD;
}

static uint64_t row_of(struct adr_str key, struct adr_str substance, struct adr_str term)
{
    return adr_hash_pair(
        adr_hash_pair(adr_hash_folded(key), adr_hash_folded(adr_str_trim(substance))),
        adr_hash_folded(adr_str_trim(term)));
}

/* Added if there is none. Valid until the next call. */
static struct adr_verdict *verdict_at(struct adr_verdicts *verdicts, struct adr_str key,
                                      struct adr_str substance, struct adr_str term)
{
    struct adr_arena *arena = verdicts->by_row.arena;
    uint32_t *place = adr_map_at(&verdicts->by_row, row_of(key, substance, term));

    if (!*place) {
        ADR_APPEND(arena, verdicts->items, verdicts->count,
                   (struct adr_verdict){adr_arena_copy(arena, key),
                                        adr_arena_copy(arena, substance),
                                        .term = adr_arena_copy(arena, term)});
        *place = (uint32_t)verdicts->count;
    }
    return &verdicts->items[*place - 1];
}

int adr_verdicts_forget(struct adr_verdicts *verdicts, const char *path, struct adr_error *err)
{
    struct adr_tsv tsv;
    int rc = adr_tsv_open(&tsv, path, NULL, NULL, verdicts->forgotten.arena, err);

    while (rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0)
        *adr_map_at(&verdicts->forgotten, adr_hash_folded(tsv.cells[0])) = 1;
    return rc;
}

static bool differ(struct adr_str a, struct adr_str b)
{
    return a.size && b.size && !adr_str_same(a, b);
}

static const char *take_row(struct adr_verdicts *verdicts, const struct adr_tsv *tsv)
{
    struct adr_str cells[STORED_COLUMNS];

    if ((!tsv->cells[ANSWER].size && !tsv->cells[NOTE].size) ||
        adr_map_get(&verdicts->forgotten, adr_hash_folded(tsv->cells[KEY])))
        return NULL;
    for (size_t i = 0; i < STORED_COLUMNS; i++) {
        cells[i] = tsv->cells[i].data ? adr_cell_unguard(tsv->cells[i]) : ADR_STR("");
        if (!adr_utf8_valid(cells[i]))
            return "not UTF-8; save the file as CSV UTF-8";
    }
    if (!cells[KEY].size || !cells[TERM].size)
        return "this verdict's key or term is missing";
    struct adr_verdict *verdict = verdict_at(verdicts, cells[KEY], cells[SUBSTANCE], cells[TERM]);

    if (verdict->path == tsv->path &&
        (differ(verdict->answer, cells[ANSWER]) || differ(verdict->note, cells[NOTE])))
        return "an earlier row has another verdict or note for the same pair; delete one";
    verdict->path = tsv->path;
    if (cells[ANSWER].size)
        verdict->answer = cells[ANSWER];
    if (cells[NOTE].size)
        verdict->note = cells[NOTE];
    return NULL;
}

int adr_verdicts_read(struct adr_verdicts *verdicts, const char *path, const char *columns,
                      const char *(*fault_of)(const struct adr_tsv *tsv), struct adr_error *err)
{
    struct adr_tsv tsv;
    struct adr_str text;

    if (!adr_file_exists(path))
        return 0;
    /* Excel may save the posts in another encoding. Only the cells that are kept need be UTF-8. */
    int rc = adr_input_slurp(path, NULL, verdicts->by_row.arena, &text, err);

    if (rc < 0 || !adr_str_trim(text).size)
        return rc;
    rc = adr_tsv_over(&tsv, path, text, columns, verdicts->by_row.arena, err);
    if (rc == 0 &&
        !(adr_tsv_has(&tsv, SUBSTANCE) && adr_tsv_has(&tsv, TERM) && adr_tsv_has(&tsv, ANSWER)))
        rc = ADR_TSV_FAULT(&tsv, err,
                           "the header needs the columns key, substance, term and verdict");
    while (rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0) {
        const char *fault = fault_of ? fault_of(&tsv) : NULL;

        fault = fault ? fault : take_row(verdicts, &tsv);
        rc = fault ? ADR_TSV_FAULT(&tsv, err, fault) : rc;
    }
    err->status = ADR_FAILURE;
    return rc;
}

struct adr_str adr_verdicts_store(const struct adr_verdicts *verdicts)
{
    struct adr_buffer out = {.arena = verdicts->by_row.arena};

    adr_buffer_add(&out, ADR_STR("key\tsubstance\tterm\tverdict\tnote\n"));
    for (const struct adr_verdict *verdict = verdicts->items;
         verdict < verdicts->items + verdicts->count; verdict++) {
        struct adr_str cells[STORED_COLUMNS] = {verdict->key, verdict->substance, verdict->term,
                                                verdict->answer, verdict->note};

        for (size_t i = 0; i < STORED_COLUMNS; i++)
            cells[i] = adr_cell_guard(cells[i], false, out.arena);
        adr_csv_put_row(&out, '\t', cells, STORED_COLUMNS);
    }
    return adr_buffer_str(&out);
}

struct adr_verdict adr_verdict_for(const struct adr_verdicts *verdicts, struct adr_str key,
                                   struct adr_str substance, struct adr_str term)
{
    uint32_t place = adr_map_get(&verdicts->by_row, row_of(key, substance, term));

    return place ? verdicts->items[place - 1] : (struct adr_verdict){0};
}

struct adr_verdict adr_verdict_carried(struct adr_verdicts *verdicts, struct adr_str key,
                                       struct adr_str stands_for, struct adr_str substance,
                                       struct adr_str term)
{
    struct adr_arena *arena = verdicts->by_row.arena;
    struct adr_str answer = {0};
    struct adr_buffer notes = {.arena = arena};

    for (struct adr_json_walk copy = adr_json_walk(stands_for); adr_json_next(&copy);) {
        struct adr_verdict other =
            adr_verdict_for(verdicts, adr_json_string(copy.value, arena), substance, term);

        if (other.answer.size)
            answer = answer.size && adr_meaning_of(answer) != adr_meaning_of(other.answer)
                         ? ADR_STR("unsure")
                         : other.answer;
        if (other.note.size &&
            !(notes.size && memmem(notes.data, notes.size, other.note.data, other.note.size)))
            adr_buffer_printf(&notes, "%s%.*s", notes.size ? "; " : "", ADR_STR_ARG(other.note));
    }
    if (answer.size || notes.size) {
        struct adr_verdict *own = verdict_at(verdicts, key, substance, term);

        own->answer = own->answer.size ? own->answer : answer;
        own->note = own->note.size ? own->note : adr_buffer_str(&notes);
    }
    return adr_verdict_for(verdicts, key, substance, term);
}
