/* names.h - a dictionary cell that lists names: "puk{e,ed}; {gained,put on} <n> lb". */
#ifndef ADR_TERMS_NAMES_H
#define ADR_TERMS_NAMES_H
#include "text/words.h"

/* What <n> becomes in a name, and what a number in a post can stand for. */
#define ADR_ANY_NUMBER ADR_STR("\x01")

typedef void adr_name_visitor(void *context, struct adr_words name);

/* Visits each name of LIST with its braces expanded. The words live in SCRATCH.
 * Returns what is wrong with the list, or NULL. */
const char *adr_names_visit(struct adr_str list, adr_name_visitor *visit, void *context,
                            struct adr_arena *scratch);

#endif
