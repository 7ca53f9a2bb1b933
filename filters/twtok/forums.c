#include "twtok/forums.h"

#include "base/files.h"
#include "terms/tsv.h"
#include "text/ranked_names.h"
#include "text/scan.h"

struct adr_forums {
    struct adr_map places; /* In `drugs`, plus one. */
    struct adr_str *drugs;
    size_t count;
};

static uint64_t key_of(struct adr_str forum)
{
    const char *found = memmem(forum.data, forum.size, "/r/", 3);

    if (found || adr_str_starts(forum, ADR_STR("r/"))) {
        forum = adr_str_from(forum, found ? (size_t)(found - forum.data) + 3 : 2);
        forum.size = adr_span_without(forum, "/");
    }
    return adr_name_hash(forum);
}

static int read_table(struct adr_forums *forums, const char *path, const char *encoding,
                      struct adr_error *err)
{
    struct adr_arena *arena = forums->places.arena;
    struct adr_tsv tsv;
    int rc =
        adr_tsv_open(&tsv, path, encoding, "forum/subreddit drug/substance/product", arena, err);

    if (rc == 0 && !adr_tsv_has(&tsv, 1))
        return ADR_MISUSE(err, "%s: a table of forums needs the columns forum and drug", path);
    while (rc >= 0 && (rc = adr_tsv_next(&tsv, err)) > 0) {
        if (!tsv.cells[0].size)
            return ADR_TSV_FAULT(&tsv, err, "a row without a forum");
        ADR_APPEND(arena, forums->drugs, forums->count, tsv.cells[1]);
        *adr_map_at(&forums->places, key_of(tsv.cells[0])) = (uint32_t)forums->count;
    }
    return rc;
}

const struct adr_forums *adr_forums_load(const struct adr_config *config, struct adr_arena *arena,
                                         struct adr_error *err)
{
    struct adr_forums *forums = ADR_NEW(arena, struct adr_forums, 1);
    struct adr_list paths = adr_config_list(config, "twtok.forums");
    int rc = 0;

    forums->places.arena = arena;
    if (adr_config_flag(config, "twtok.starter_forums"))
        rc = read_table(forums, adr_data_path(arena, "terms/forums.tsv"), NULL, err);
    for (size_t i = 0; rc == 0 && i < paths.count; i++)
        rc = read_table(forums, paths.items[i], adr_config_word(config, "terms.encoding"), err);
    return rc < 0 ? NULL : forums;
}

struct adr_str adr_forum_drug(const struct adr_forums *forums, struct adr_str forum)
{
    uint32_t place = forum.size ? adr_map_get(&forums->places, key_of(forum)) : 0;

    return place ? forums->drugs[place - 1] : (struct adr_str){0};
}
