#include "adrdict/release.h"

#include "base/hash.h"
#include "terms/substances.h"
#include "text/csv.h"
#include "text/utf8.h"
#include "text/words.h"

struct reading {
    const struct adr_layout *layout;
    bool is_fixed;
    void (*visit)(void *context, const struct adr_str *fields);
    void *context;
};

static const char *base_name(const char *path)
{
    return strrchr(path, '/') + 1;
}

const char *adr_release_find(const struct adr_release *release, const char *names)
{
    for (size_t i = 0; i < release->files.count; i++)
        if (adr_str_among(adr_str_of(base_name(release->files.items[i])), names))
            return release->files.items[i];
    return NULL;
}

int adr_release_narrow(struct adr_release *release, const char *names, struct adr_error *err)
{
    const char *sign = adr_release_find(release, names);
    struct adr_str folder = {sign, (size_t)(base_name(sign) - sign)};
    size_t kept = 0;

    for (size_t i = 0; i < release->files.count; i++) {
        const char *path = release->files.items[i], *name = base_name(path);

        if (path != sign && adr_str_among(adr_str_of(name), names))
            return ADR_MISUSE(err, "%s and %s may be of different releases; name a folder with one",
                              sign, path);
        if (adr_str_equal(folder, (struct adr_str){path, (size_t)(name - path)}))
            release->files.items[kept++] = path;
    }
    release->files.count = kept;
    return 0;
}

static struct adr_str skip_characters(struct adr_str text, size_t count)
{
    size_t at = 0;

    for (; at < text.size && (count || adr_utf8_continues(text.data[at])); at++)
        count -= !adr_utf8_continues(text.data[at]);
    return adr_str_from(text, at);
}

static const char *read_line(const struct reading *reading, struct adr_str line,
                             struct adr_arena *arena)
{
    const struct adr_layout *layout = reading->layout;
    struct adr_str fields[ADR_COUNT(layout->fields)], cell;
    struct adr_row row = {0};

    if (!adr_utf8_valid(line) || memchr(line.data, '\0', line.size))
        return "not valid UTF-8; name the release's encoding with --encoding";
    if (!layout->separator && !reading->is_fixed)
        adr_csv_take((struct adr_dialect){',', 0}, &line, &row, arena);
    while (layout->separator && adr_str_cut(&line, layout->separator, &cell))
        ADR_APPEND(arena, row.cells, row.count, cell);
    for (size_t i = 0; i < layout->count; i++) {
        size_t number = layout->fields[i].number < 0 ? row.count : (size_t)layout->fields[i].number;

        if (reading->is_fixed) {
            cell = skip_characters(line, layout->fields[i].first - 1);
            cell.size -=
                skip_characters(cell, layout->fields[i].last + 1 - layout->fields[i].first).size;
        }
        if (reading->is_fixed ? !cell.size : !number || number > row.count)
            return "too few fields for this file";
        fields[i] = adr_str_trim(reading->is_fixed ? cell : row.cells[number - 1]);
    }
    reading->visit(reading->context, fields);
    return NULL;
}

static void read_batch(void *context, struct adr_batch *batch)
{
    for (struct adr_line *line = batch->lines; line < batch->lines + batch->count; line++)
        if (!(line->fault = read_line(context, line->text, &batch->arena)))
            adr_reasons_add(&batch->tally.dropped, "imported", 1);
}

int adr_release_read(struct adr_release *release, const struct adr_layout *layout,
                     void (*visit)(void *context, const struct adr_str *fields), void *context,
                     struct adr_error *err)
{
    char *path = (char *)adr_release_find(release, layout->names);

    if (!path)
        return ADR_FAIL(err, "the release lacks the file %.*s", (int)strcspn(layout->names, " "),
                        layout->names);
    struct reading reading = {layout, adr_str_among(adr_str_of(strrchr(path, '.')), ".txt"), visit,
                              context};
    struct adr_line_source source = adr_line_source_of(release->encoding);
    struct adr_job job = {
        .work = read_batch, .source = &source.source, .context = &reading, .in_order = true};
    uint64_t lines_before = release->cli->stream.tally.read;

    if (adr_stream_run(&release->cli->stream, &path, 1, &job, err) < 0)
        return -1;
    if (release->cli->stream.status)
        return ADR_FAIL(err, "%s could not be read whole, so no dictionary is written", path);
    return release->cli->stream.tally.read == lines_before
               ? ADR_FAIL(err, "%s is empty, so no dictionary is written", path)
               : 0;
}

size_t adr_release_concept(struct adr_release *release, struct adr_str name)
{
    uint32_t *place = adr_map_at(&release->concepts_by_name, adr_hash(name));

    if (!*place) {
        ADR_APPEND(release->arena, release->concepts, release->concept_count,
                   (struct adr_concept){.name = adr_arena_copy(release->arena, name)});
        *place = (uint32_t)release->concept_count;
    }
    return *place - 1;
}

void adr_release_name(struct adr_release *release, struct adr_str text, size_t concept)
{
    if (text.size && release->concepts[concept].name.size &&
        !(*adr_map_at(&release->names_seen, adr_hash_pair(concept, adr_hash(text))))++)
        ADR_APPEND(release->arena, release->names, release->name_count,
                   (struct adr_name){adr_arena_copy(release->arena, text), concept});
}

size_t adr_release_substance(struct adr_release *release, struct adr_str substances)
{
    struct adr_arena scratch = {0};
    struct adr_str *parts = NULL, group, part;
    size_t count = 0;

    for (substances = adr_lower_case(substances, &scratch); adr_str_cut(&substances, '|', &group);)
        while (adr_str_cut(&group, ';', &part))
            if (adr_str_trim(part).size)
                ADR_APPEND(&scratch, parts, count, adr_str_trim(part));
    size_t concept = adr_release_concept(
        release, adr_substances_join(adr_substances_sorted(parts, count), &scratch));
    adr_arena_release(&scratch);
    return concept;
}

void adr_index_add(struct adr_index *index, struct adr_str key, struct adr_str text)
{
    struct adr_arena *arena = index->places.arena;
    uint32_t *place = adr_map_at(&index->places, adr_hash(key));
    enum { LONGEST = 16 << 10 }; /* Far more than any product's ingredients. */

    if (!*place) {
        ADR_APPEND(arena, index->texts, index->count, adr_arena_copy(arena, text));
        *place = (uint32_t)index->count;
    } else if (index->texts[*place - 1].size < LONGEST &&
               !adr_str_equal(index->texts[*place - 1], text)) {
        index->texts[*place - 1] = adr_str_of(
            adr_arena_printf(arena, "%s|%.*s", index->texts[*place - 1].data, ADR_STR_ARG(text)));
    }
}

struct adr_str adr_index_get(const struct adr_index *index, struct adr_str key)
{
    uint32_t place = adr_map_get(&index->places, adr_hash(key));

    return place ? index->texts[place - 1] : (struct adr_str){0};
}
