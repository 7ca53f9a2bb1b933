/* tables.h - CSV and TSV: cutting the text into rows, and reading each as an object. */
#ifndef ADR_TWTOK_TABLES_H
#define ADR_TWTOK_TABLES_H
#include "stream/document.h"
#include "twtok/formats.h"
#include "twtok/headers.h"
#include "twtok/objects.h"

/* Joined exports may differ in their columns, so it gives a new format at each new header. */
struct adr_table_framer {
    struct adr_framer framer;
    const struct adr_shapes *shapes;
    struct adr_arena *arena; /* Holds the formats. */
    const struct adr_format *format;
    struct adr_hints hints; /* From the first header's rows, for later headers. */
    struct adr_arena scratch;
    bool is_past_header;
    bool is_skipping, is_in_quotes; /* Of a row that is too long. */
};

struct adr_table_framer adr_table_framer_of(const struct adr_header *header,
                                            const struct adr_shapes *shapes,
                                            struct adr_arena *arena);
void adr_table_framer_release(struct adr_table_framer *table);

/* Returns what is wrong with the row, or NULL. */
const char *adr_read_row(struct adr_search *search, const struct adr_header *header,
                         struct adr_str text);

#endif
