/* phones.h - telling telephone numbers from doses, dates and weights. */
#ifndef ADR_TEXT_PHONES_H
#define ADR_TEXT_PHONES_H
#include "base/str.h"

/* The size of the telephone number that TEXT starts with; 0 if there is none. */
size_t adr_phone_size(struct adr_str text);

#endif
