/* suppress.h - what the entries of suppress.txt stand for.
 * A key or a network's id names the same post for ever. Any other id may be the number of a row,
 * which a later dump will use again. So it is bound to the keys of the post that has it when it is
 * listed.
 */
#ifndef ADR_ADRBATCH_SUPPRESS_H
#define ADR_ADRBATCH_SUPPRESS_H
#include "adrbatch/index.h"

struct adr_suppression { /* Set `index`, and leave the rest zero. */
    struct adr_index *index;
    struct adr_deleted_list list;
    bool is_read, is_unreadable;
    struct adr_buffer traces; /* Of suppressed posts that were no cases, to be stored. */
};

/* Before the new dumps are read: takes the entries that have been added or removed.
 * A list that cannot be read is reported, and what it said before stands. */
void adr_suppression_begin(struct adr_suppression *suppression);

/* After them: binds the entries that waited, and reports those that are in doubt or match nothing.
 */
void adr_suppression_end(struct adr_suppression *suppression, bool has_new_dumps);

#endif
