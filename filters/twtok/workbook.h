/* workbook.h - the sheets of an .xlsx file, as tab-separated tables.
 * A sheet may come before the strings that it refers to, so the parts wait in a temporary file. */
#ifndef ADR_TWTOK_WORKBOOK_H
#define ADR_TWTOK_WORKBOOK_H
#include "stream/input.h"

struct adr_workbook;

/* Whether a zip's member of this NAME is needed to read a workbook. */
bool adr_is_workbook_part(const char *name);

/* Reads and closes PART. *SLOT starts as NULL. After a FAULT it gives no sheet. */
void adr_workbook_add(struct adr_workbook **slot, struct adr_input *part, struct adr_error *fault);

/* To be closed before the next call. NULL at the end, or if WORKBOOK is NULL. */
struct adr_input *adr_workbook_next_sheet(struct adr_workbook *workbook);

void adr_workbook_free(struct adr_workbook *workbook);

#endif
