#include "twtok/twitter.h"

#include "base/hash.h"
#include "base/map.h"
#include "record/post.h"
#include "json/reader.h"

/* Both API versions are read as one shape, since their keys do not clash. */
enum key {
    ID,
    ID_STR,
    TEXT,
    FULL_TEXT,
    EXTENDED_TWEET,
    NOTE_TWEET,
    NOTE_POST,
    TRUNCATED,
    CREATED_AT,
    LANG,
    RETWEETED_STATUS,
    REFERENCED_TWEETS,
    REFERENCED_POSTS,
    EDIT_HISTORY,
    EDIT_TWEET_IDS,
    EDIT_POST_IDS,
    DATA,
    STATUSES,
    INCLUDES,
    TOKENS,
    GOLD,
    DRUGS,
    EVENTS,
    REPOST,
    REPOST_OF,
    EDIT_OF,
    KEY_COUNT
};

static const struct adr_str KEYS[KEY_COUNT] = {
    [ID] = ADR_KEY("id"),
    [ID_STR] = ADR_KEY("id_str"),
    [TEXT] = ADR_KEY("text"),
    [FULL_TEXT] = ADR_KEY("full_text"),
    [EXTENDED_TWEET] = ADR_KEY("extended_tweet"),
    [NOTE_TWEET] = ADR_KEY("note_tweet"),
    [NOTE_POST] = ADR_KEY("note_post"),
    [TRUNCATED] = ADR_KEY("truncated"),
    [CREATED_AT] = ADR_KEY("created_at"),
    [LANG] = ADR_KEY("lang"),
    [RETWEETED_STATUS] = ADR_KEY("retweeted_status"),
    [REFERENCED_TWEETS] = ADR_KEY("referenced_tweets"),
    [REFERENCED_POSTS] = ADR_KEY("referenced_posts"),
    [EDIT_HISTORY] = ADR_KEY("edit_history"),
    [EDIT_TWEET_IDS] = ADR_KEY("edit_history_tweet_ids"),
    [EDIT_POST_IDS] = ADR_KEY("edit_history_post_ids"),
    [DATA] = ADR_KEY("data"),
    [STATUSES] = ADR_KEY("statuses"),
    [INCLUDES] = ADR_KEY("includes"),
    [TOKENS] = ADR_KEY("tokens"),
    [GOLD] = ADR_KEY("gold"),
    [DRUGS] = ADR_KEY("drugs"),
    [EVENTS] = ADR_KEY("events"),
    [REPOST] = ADR_KEY("repost"),
    [REPOST_OF] = ADR_KEY("repost_of"),
    [EDIT_OF] = ADR_KEY("edit_of"),
};

struct tweet {
    struct adr_str json, values[KEY_COUNT];
};

struct page {
    const struct adr_drafting *drafting;
    struct adr_arena *arena;
    struct adr_str *included; /* The originals that a v2 page's reposts refer to. */
    size_t included_count;
    struct adr_map by_id;
};

static const char *open_tweet(struct tweet *tweet, struct adr_str json)
{
    tweet->json = json;
    return adr_json_pick(json, KEYS, KEY_COUNT, tweet->values);
}

static struct adr_str either(struct adr_str first, struct adr_str second)
{
    return first.data ? first : second;
}

static struct adr_str id_of(const struct tweet *tweet, struct adr_arena *arena)
{
    return either(adr_id_of(tweet->values[ID_STR], arena), adr_id_of(tweet->values[ID], arena));
}

/* Twitter escapes these three and no others. */
static struct adr_str decode_entities(struct adr_str text, struct adr_arena *arena)
{
    static const struct adr_str ENTITIES[] = {ADR_KEY("&amp;"), ADR_KEY("&lt;"), ADR_KEY("&gt;")};
    static const char MEANINGS[] = "&<>";

    if (!text.size || !memchr(text.data, '&', text.size))
        return text;
    struct adr_buffer out = {.arena = arena};
    while (text.size) {
        size_t i = 0;

        while (i < ADR_COUNT(ENTITIES) && !adr_str_starts(text, ENTITIES[i]))
            i++;
        adr_buffer_byte(&out, *(i < ADR_COUNT(ENTITIES) ? &MEANINGS[i] : text.data));
        text = adr_str_from(text, i < ADR_COUNT(ENTITIES) ? ENTITIES[i].size : 1);
    }
    return adr_buffer_str(&out);
}

/* Takes the fullest text of TWEET, if it has any. */
static void take_text(struct adr_draft *draft, const struct tweet *tweet, struct adr_arena *arena)
{
    const struct adr_str *values = tweet->values;
    struct adr_str longer =
        either(adr_json_get(values[EXTENDED_TWEET], "full_text"),
               adr_json_get(either(values[NOTE_TWEET], values[NOTE_POST]), "text"));
    struct adr_str full =
        either(adr_json_string(longer, arena), adr_json_string(values[FULL_TEXT], arena));
    struct adr_str text = full.data ? full : adr_json_string(values[TEXT], arena);
    bool has_offsets = values[GOLD].data || values[DRUGS].data || values[EVENTS].data;

    if (!text.data)
        return;
    draft->text = has_offsets ? text : decode_entities(text, arena);
    draft->truncated = !full.data && adr_str_is(values[TRUNCATED], "true");
}

/* The object that a repost names. It may hold no more than an id. */
static struct adr_str original_of(const struct page *page, const struct tweet *tweet)
{
    const struct adr_str *values = tweet->values;

    if (adr_json_is_object(values[RETWEETED_STATUS]))
        return values[RETWEETED_STATUS];
    for (struct adr_json_walk item =
             adr_json_walk(either(values[REFERENCED_TWEETS], values[REFERENCED_POSTS]));
         adr_json_next(&item);) {
        if (!adr_str_among(adr_json_get(item.value, "type"), "\"retweeted\" \"reposted\""))
            continue;
        struct adr_str id = adr_id_of(adr_json_get(item.value, "id"), page->arena);
        uint32_t found = adr_map_get(&page->by_id, adr_hash(id));
        return found && page->included ? page->included[found - 1] : item.value;
    }
    return (struct adr_str){0};
}

static struct adr_str first_version_of(const struct tweet *tweet, struct adr_arena *arena)
{
    const struct adr_str *values = tweet->values;
    struct adr_json_walk ids = adr_json_walk(either(values[EDIT_TWEET_IDS], values[EDIT_POST_IDS]));

    if (adr_json_next(&ids))
        return adr_id_of(ids.value, arena);
    return adr_id_of(
        either(adr_json_get(values[EDIT_HISTORY], "initial_tweet_id"), values[EDIT_OF]), arena);
}

/* Sets *FOUND if TWEET is a post. */
static const char *read_tweet(const struct page *page, const struct tweet *tweet, bool *found)
{
    struct adr_arena *arena = page->arena;
    struct adr_draft draft = {
        .id = id_of(tweet, arena),
        .created_at = adr_json_string(tweet->values[CREATED_AT], arena),
        .lang = adr_json_string(tweet->values[LANG], arena),
        .repost = adr_str_is(tweet->values[REPOST], "true"),
        .repost_of = adr_id_of(tweet->values[REPOST_OF], arena),
        .object = tweet->json,
    };
    struct tweet original;

    *found = tweet->values[TOKENS].data != NULL;
    if (*found)
        return adr_draft_pass_record(page->drafting, tweet->json);
    take_text(&draft, tweet, arena);
    if (!open_tweet(&original, original_of(page, tweet))) {
        draft.repost = true;
        draft.repost_of = id_of(&original, arena);
        if (!tweet->values[GOLD].data) /* Its offsets count into the text as it stands. */
            take_text(&draft, &original, arena);
    }
    struct adr_str first_version = first_version_of(tweet, arena);
    if (!adr_str_equal(first_version, draft.id))
        draft.edit_of = first_version;
    *found = draft.text.data != NULL;
    return *found ? adr_draft_write(page->drafting, &draft) : NULL;
}

static void index_included(struct page *page, struct adr_str includes)
{
    struct adr_str list = either(adr_json_get(includes, "tweets"), adr_json_get(includes, "posts"));

    for (struct adr_json_walk item = adr_json_walk(list); adr_json_next(&item);) {
        struct adr_str id = adr_id_of(adr_json_get(item.value, "id"), page->arena);

        ADR_APPEND(page->arena, page->included, page->included_count, item.value);
        if (id.data)
            *adr_map_at(&page->by_id, adr_hash(id)) = (uint32_t)page->included_count;
    }
}

/* Whether an object without text is one that Twitter sends. Any other may be a post that we
 * cannot read, and must not vanish quietly. */
static bool is_notice(struct adr_str json, struct adr_arena *arena)
{
    static const char KNOWN[] =
        "delete limit scrub_geo status_withheld user_withheld disconnect warning friends control "
        "info meta errors tweet_count username withheld drop undrop tweet_edit user_delete "
        "user_undelete user_protect user_unprotect user_suspend user_unsuspend "
        "user_profile_modification redacted_at reason";

    for (struct adr_json_walk member = adr_json_walk(json); adr_json_next(&member);)
        if (member.closer == '}' && adr_str_among(adr_json_string(member.key, arena), KNOWN))
            return true;
    return false;
}

static const char *read_item(const struct page *page, const struct tweet *tweet)
{
    bool found;
    const char *fault = read_tweet(page, tweet, &found);

    if (found)
        return fault;
    if (!is_notice(tweet->json, page->arena))
        return "no post here: the JSON has no \"text\" or \"full_text\"";
    adr_reasons_add(&page->drafting->batch->tally.dropped, "not_a_post", 1);
    return NULL;
}

/* The stream counts the line as one item read, and as one unreadable if any item is. */
static const char *read_list(const struct page *page, struct adr_str list)
{
    struct adr_tally *tally = &page->drafting->batch->tally;
    struct adr_json_walk item = adr_json_walk(list);
    const char *first_fault = NULL;
    size_t count = 0;

    for (; adr_json_next(&item); count++) {
        struct tweet tweet;
        const char *fault = open_tweet(&tweet, item.value);

        if (!fault)
            fault = read_item(page, &tweet);
        if (fault && first_fault)
            adr_reasons_add(&tally->dropped, "unreadable", 1);
        first_fault = first_fault ? first_fault : fault;
    }
    if (item.fault && !first_fault) {
        first_fault = item.fault;
        count++;
    }
    if (count)
        tally->read += count - 1;
    else
        adr_reasons_add(&tally->dropped, "not_a_post", 1);
    return first_fault;
}

const char *adr_twitter_read(const struct adr_drafting *drafting, struct adr_str line)
{
    struct adr_arena *arena = &drafting->batch->arena;
    struct page page = {.drafting = drafting, .arena = arena, .by_id = {.arena = arena}};
    struct tweet top;

    if (adr_json_is_array(adr_str_trim(line)))
        return read_list(&page, line);
    const char *fault = open_tweet(&top, line);
    if (fault)
        return fault;
    struct adr_str contents = either(top.values[DATA], top.values[STATUSES]);
    if (!contents.data || top.values[TEXT].data || top.values[FULL_TEXT].data)
        return read_item(&page, &top);

    index_included(&page, top.values[INCLUDES]);
    if (adr_json_is_array(contents))
        return read_list(&page, contents);
    fault = open_tweet(&top, contents);
    return fault ? fault : read_item(&page, &top);
}
