/* python.h - values that Python printed into a table's cell, where text was meant. */
#ifndef ADR_TWTOK_PYTHON_H
#define ADR_TWTOK_PYTHON_H
#include "base/arena.h"

/* The text of b'...'. Any other TEXT is returned as it is. */
struct adr_str adr_decode_python_bytes(struct adr_str text, struct adr_arena *arena);

/* The JSON of a list or dictionary, whether Python printed it or it is JSON already.
 * Absent if TEXT is neither. */
struct adr_str adr_json_in_text(struct adr_str text, struct adr_arena *arena);

#endif
