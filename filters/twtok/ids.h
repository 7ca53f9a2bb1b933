/* ids.h - ids as spreadsheets and data frames leave them. */
#ifndef ADR_TWTOK_IDS_H
#define ADR_TWTOK_IDS_H
#include "base/str.h"

enum adr_id_source {
    ADR_ID_FROM_JSON,
    ADR_ID_FROM_TABLE,       /* A spreadsheet may have rounded it. */
    ADR_ID_FROM_EXACT_TABLE, /* The column's other ids show that none has. */
};

/* Absent if there is none, and then *DESTROYED is set if it has lost digits as a number. */
struct adr_str adr_usable_id(struct adr_str id, enum adr_id_source source, bool *destroyed);

/* These take a table's cell. */
bool adr_is_destroyed_id(struct adr_str id);
bool adr_is_exact_long_id(struct adr_str id); /* It has more digits than a spreadsheet keeps. */

#endif
