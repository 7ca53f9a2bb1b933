/* brat_writer.c - a folder that brat can open. formats.h declares these. */
#include "adrconv/formats.h"
#include "base/files.h"
#include "base/hash.h"
#include "base/string_map.h"
#include "text/utf8.h"

static const char CONFIGURATION[] =
    "[entities]\nDrug\nADR\nIndication\nOther\n[relations]\nCauses\tArg1:Drug, "
    "Arg2:ADR\n<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>\n[events]\n[attributes]\n";

/* brat wants a fragment for each line that a span is on. */
static void put_entity(struct adr_buffer *out, size_t number, int type, const struct adr_span *span,
                       struct adr_str name)
{
    struct adr_buffer text = {.arena = out->arena};
    struct adr_str rest = span->text, line;

    adr_buffer_printf(out, "T%zu\t%s ", number, adr_type_names[type]);
    for (size_t start = span->start; adr_str_cut(&rest, '\n', &line);
         start += adr_utf8_length(line) + 1) {
        if (!line.size)
            continue;
        adr_buffer_printf(out, "%s%zu %zu", text.size ? ";" : "", start,
                          start + adr_utf8_length(line));
        adr_buffer_printf(&text, "%s%.*s", text.size ? " " : "", ADR_STR_ARG(line));
    }
    adr_buffer_printf(out, "\t%.*s\n", ADR_STR_ARG(adr_buffer_str(&text)));
    if (adr_str_cut(&name, '\n', &line))
        adr_buffer_printf(out, "#%zu\tAnnotatorNotes T%zu\t%s: %.*s\n", number, number,
                          type == ADR_DRUG_TYPE ? "substance" : "term", ADR_STR_ARG(line));
}

static struct adr_str annotations_of(const struct adr_findings *found, struct adr_arena *arena)
{
    struct adr_buffer out = {.arena = arena};

    for (size_t i = 0; i < found->drug_count; i++)
        if (found->drugs[i].span.placed)
            put_entity(&out, i + 1, ADR_DRUG_TYPE, &found->drugs[i].span,
                       found->drugs[i].substance);
    for (size_t i = 0; i < found->event_count; i++)
        if (found->events[i].span.placed)
            put_entity(&out, found->drug_count + i + 1, (int)found->events[i].role,
                       &found->events[i].span, found->events[i].term);
    for (size_t i = 0; i < found->relations.count; i++) {
        struct adr_relation pair = found->relations.items[i];

        if (found->drugs[pair.drug].span.placed && found->events[pair.event].span.placed)
            adr_buffer_printf(&out, "R%zu\tCauses Arg1:T%zu Arg2:T%zu\n", i + 1, pair.drug + 1,
                              found->drug_count + pair.event + 1);
    }
    return adr_buffer_str(&out);
}

/* An id may be a URI, and must not lead out of the folder. */
static const char *stem_of(const char *folder, struct adr_str id, struct adr_arena *arena)
{
    struct adr_buffer stem = {.arena = arena};

    adr_buffer_printf(&stem, "%s/", folder);
    for (size_t i = 0; i < id.size; i++)
        adr_buffer_printf(&stem,
                          adr_is_letter(id.data[i]) || adr_is_digit(id.data[i]) ||
                                  adr_is_one_of(id.data[i], "-_")
                              ? "%c"
                              : "%%%02X",
                          (unsigned char)id.data[i]);
    return stem.data;
}

void adr_brat_write(struct adr_conversion *conversion, const struct adr_annotated *annotated)
{
    struct adr_arena *arena = conversion->cli->arena;
    const struct adr_post *post = annotated->post;

    ADR_APPEND(arena, conversion->brat_posts, conversion->brat_post_count,
               (struct adr_brat_post){
                   adr_arena_copy(arena, post->id),
                   adr_str_of(adr_arena_printf(arena, "%.*s\n", ADR_STR_ARG(post->text))),
                   adr_arena_copy(arena, annotations_of(&annotated->gold.found, post->arena))});
}

int adr_brat_save(const struct adr_conversion *conversion, const char *folder,
                  struct adr_error *err)
{
    struct adr_arena *arena = conversion->cli->arena;
    const char *configuration = adr_arena_printf(arena, "%s/annotation.conf", folder);
    struct adr_string_map seen = {.arena = arena};

    for (size_t i = 0; i < conversion->brat_post_count; i++) {
        struct adr_str id = conversion->brat_posts[i].id;

        if ((*adr_string_map_at(&seen, id))++)
            return ADR_FAIL(err, "two posts have the id %.*s, and brat needs a file for each",
                            ADR_STR_ARG(id));
        if (adr_file_exists(adr_arena_printf(arena, "%s.ann", stem_of(folder, id, arena))))
            return ADR_FAIL(err,
                            "%s.ann exists, and may hold someone's work; choose another folder",
                            stem_of(folder, id, arena));
    }
    if (adr_make_folder(folder, err) < 0 ||
        (!adr_file_exists(configuration) &&
         adr_replace_file(configuration, adr_str_of(CONFIGURATION), err) < 0))
        return -1;
    for (size_t i = 0; i < conversion->brat_post_count; i++) {
        const struct adr_brat_post *post = &conversion->brat_posts[i];
        const char *stem = stem_of(folder, post->id, arena);

        if (adr_replace_file(adr_arena_printf(arena, "%s.txt", stem), post->text, err) < 0 ||
            adr_replace_file(adr_arena_printf(arena, "%s.ann", stem), post->annotations, err) < 0)
            return -1;
    }
    return 0;
}
