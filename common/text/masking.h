/* masking.h - the parts of a text that lead to a person: handles, mail addresses, links, telephone
 * numbers, the sender of a line of a log, and a name by which the writer introduces themself. */
#ifndef ADR_TEXT_MASKING_H
#define ADR_TEXT_MASKING_H
#include "base/buffer.h"

struct adr_mask {
    size_t start, end; /* Bytes. */
    struct adr_str replacement;
};

/* The first that starts at FROM or later; its start is the text's size if there is none. */
struct adr_mask adr_next_mask(struct adr_str text, size_t from);

/* TEXT with a space for each of them. */
struct adr_str adr_without_people(struct adr_str text, struct adr_arena *arena);

#endif
