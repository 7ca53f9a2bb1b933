/* evidence.h - what a sample of rows shows of a column's values. JSON objects with the same keys
 * are rows too. */
#ifndef ADR_TWTOK_EVIDENCE_H
#define ADR_TWTOK_EVIDENCE_H
#include "text/csv.h"

enum { ADR_SAMPLE_SIZE = 64 << 10, ADR_SAMPLE_ROWS = 256 };

struct adr_sample {
    struct adr_row names;
    struct adr_row *rows; /* A list or an object stands as ADR_NESTED. */
    size_t count;
    bool is_json;
};

extern const char adr_nested[];
#define ADR_NESTED ((struct adr_str){adr_nested, 0})

struct adr_evidence { /* Counts of rows, but for `bytes`. */
    size_t filled, nested, bytes;
    size_t prose;
    size_t codes;   /* Numbers, times, links and flags. */
    size_t repeats; /* With the value of any earlier row. */
    size_t runs;    /* With the value of the row before. */
};

struct adr_evidence adr_evidence_of(const struct adr_sample *sample, size_t column,
                                    struct adr_arena *scratch);

/* Whether most of its values are dates that are written out, or else times of day alone. */
bool adr_column_has_dates(const struct adr_sample *sample, size_t column,
                          struct adr_arena *scratch);
bool adr_column_has_clocks(const struct adr_sample *sample, size_t column);

/* Whether any of its values is such. */
bool adr_column_has(const struct adr_sample *sample, size_t column,
                    bool (*is_wanted)(struct adr_str value));

/* Whether two columns hold versions of one text, in most rows that fill both. */
bool adr_columns_are_copies(const struct adr_sample *sample, size_t first, size_t second);

/* The rows that have an earlier row's value in the column ID but another post in TEXT. Where they
 * differ in TIME too, which may be SIZE_MAX, they count twice. */
size_t adr_count_shared_ids(const struct adr_sample *sample, size_t id, size_t text, size_t time,
                            struct adr_arena *scratch);

/* Whether most words of the shorter text are in the other. */
bool adr_texts_overlap(struct adr_str first, struct adr_str second);

#endif
