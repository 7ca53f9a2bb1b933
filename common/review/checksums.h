/* checksums.h - telling a cell that a reviewer has typed in from one that a spreadsheet has saved.
 */
#ifndef ADR_REVIEW_CHECKSUMS_H
#define ADR_REVIEW_CHECKSUMS_H
#include "base/buffer.h"

enum adr_cell_kind {
    ADR_TYPED_CELL,  /* The reviewer's own. */
    ADR_NAMING_CELL, /* A verdict is found by it, so it must stay. */
    ADR_TEXT_CELL,   /* It may be emptied, and lose its accents. */
    ADR_NUMBER_CELL, /* It may be emptied, and become any other number or date. */
};

enum { ADR_CELL_CHECKSUM_SIZE = 3 }; /* Letters, which no spreadsheet takes for a number. */

void adr_cell_checksum_put(struct adr_buffer *out, struct adr_str cell, enum adr_cell_kind kind);
bool adr_cell_checksum_holds(struct adr_str checksum, struct adr_str cell, enum adr_cell_kind kind);

#endif
