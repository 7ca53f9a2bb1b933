/* rows.h - writing a report's rows, and laying them out for a terminal. */
#ifndef ADR_ADREVAL_ROWS_H
#define ADR_ADREVAL_ROWS_H
#include "adreval/statistics.h"
#include "json/writer.h"

/* A row begins with one text member. */
void adr_row_begin(struct adr_buffer *out, const char *key, struct adr_str value);
void adr_row_share(struct adr_buffer *out, const char *key, double share);
void adr_row_scores(struct adr_buffer *out, struct adr_counts counts);
void adr_row_interval(struct adr_buffer *out, struct adr_interval f1);
void adr_row_end(struct adr_buffer *out);

/* Lines of JSON as aligned tables; a new one starts where the keys change. */
struct adr_str adr_rows_as_tables(struct adr_str rows, struct adr_arena *arena);

#endif
