/* post.h - one record: its keys as JSON text, and what the stages need parsed from them.
 * A stage changes a record by setting `fields`; whatever it leaves alone is written as it came.
 */
#ifndef ADR_RECORD_POST_H
#define ADR_RECORD_POST_H
#include "record/findings.h"
#include "text/words.h"

enum { ADR_MAX_TEXT = 1 << 20 }; /* Bytes. */

/* The keys of a record. A line here is all that a new key needs: it is then read into `fields`, and
 * written from there. They are written in this order, whatever the order of the stages. */
#define ADR_FIELDS(FIELD)                                                                          \
    FIELD(ADR_ID, "id")                                                                            \
    FIELD(ADR_CREATED_AT, "created_at")                                                            \
    FIELD(ADR_EDITED_AT, "edited_at")                                                              \
    FIELD(ADR_LANG, "lang")                                                                        \
    FIELD(ADR_REPOST, "repost")                                                                    \
    FIELD(ADR_REPOST_OF, "repost_of")                                                              \
    FIELD(ADR_EDIT_OF, "edit_of")                                                                  \
    FIELD(ADR_DELETED, "deleted")                                                                  \
    FIELD(ADR_TEXT, "text")                                                                        \
    FIELD(ADR_GOLD, "gold")                                                                        \
    FIELD(ADR_TOKENS, "tokens")                                                                    \
    FIELD(ADR_POS, "pos")                                                                          \
    FIELD(ADR_RELEVANCE, "relevance")                                                              \
    FIELD(ADR_DRUGS, "drugs")                                                                      \
    FIELD(ADR_EVENTS, "events")                                                                    \
    FIELD(ADR_RELATIONS, "relations")                                                              \
    FIELD(ADR_LEADS, "leads")                                                                      \
    FIELD(ADR_FACTS, "facts")                                                                      \
    FIELD(ADR_CANDIDATES, "candidates")                                                            \
    FIELD(ADR_CANDIDATE_FACTS, "candidate_facts")                                                  \
    FIELD(ADR_ALARM, "alarm")                                                                      \
    FIELD(ADR_CANDIDATES_DIGEST, "candidates_seal")                                                \
    FIELD(ADR_REJECTED, "rejected")

#define ADR_FIELD_CONSTANT(constant, key) constant,
enum adr_field { ADR_FIELDS(ADR_FIELD_CONSTANT) ADR_FIELD_COUNT };

extern const struct adr_str adr_field_names[ADR_FIELD_COUNT];

struct adr_post {
    struct adr_arena *arena;                /* Holds what is parsed or set; also for scratch. */
    struct adr_str fields[ADR_FIELD_COUNT]; /* JSON; absent ones are not written. */
    struct adr_buffer other_members;        /* JSON, without braces. */

    struct adr_str id, text;
    size_t length;           /* Of the text, in code points. */
    const uint32_t *offsets; /* The byte of each code point; NULL if the text is ASCII. */
    struct adr_tokens tokens;
    struct adr_words words; /* Read through adr_post_words. */
    struct adr_findings found;
    const char *rejection; /* This stage's reason to drop the post, a string constant. */
};

/* Reads a record, giving it an id and tokens if it lacks them. It borrows LINE.
 * Returns what is wrong with the line, or NULL. */
const char *adr_post_parse(struct adr_post *post, struct adr_str line, struct adr_arena *arena);

/* The same last step, for a post whose `arena`, `text` and `fields` were filled by hand. */
const char *adr_post_complete(struct adr_post *post);

/* Whether the record is no post, but says that the post with its id has been deleted. */
static inline bool adr_post_is_deletion(const struct adr_post *post)
{
    return !post->text.size && adr_str_is(post->fields[ADR_DELETED], "true");
}

void adr_post_write(const struct adr_post *post, struct adr_buffer *out);

/* The JSON of a key that is not one of `fields`; absent if the record lacks it. */
struct adr_str adr_post_member(const struct adr_post *post, const char *name);

/* Replaces or adds such a key. An absent JSON removes it. */
void adr_post_set_member(struct adr_post *post, const char *name, struct adr_str json);

/* An id as text: a string, or the digits of a whole number. Absent if VALUE is neither. */
struct adr_str adr_id_of(struct adr_str value, struct adr_arena *arena);

void adr_post_set_text(struct adr_post *post, enum adr_field field, struct adr_str text);
void adr_post_set_score(struct adr_post *post, enum adr_field field, double score);

/* The folded tokens, made on first use. */
struct adr_words adr_post_words(struct adr_post *post);

static inline uint32_t adr_post_byte_at(const struct adr_post *post, size_t code_point)
{
    return post->offsets ? post->offsets[code_point] : (uint32_t)code_point;
}

/* The span of these code points, or of these tokens; neither range may be empty. */
struct adr_span adr_post_span(const struct adr_post *post, uint32_t start, uint32_t end);
struct adr_span adr_post_span_of_words(const struct adr_post *post, size_t first, size_t end);

/* The marks in `rejected`, such as "adrfilter:relevance". A NULL STAGE means any stage. */
bool adr_post_is_marked(const struct adr_post *post, const char *stage);
void adr_post_unmark(struct adr_post *post, const char *stage);
void adr_post_mark(struct adr_post *post, const char *stage, const char *reason);

#endif
