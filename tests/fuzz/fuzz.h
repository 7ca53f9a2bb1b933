/* fuzz.h - the targets. Each reads any bytes, and aborts if a promise is broken. */
#ifndef ADR_FUZZ_FUZZ_H
#define ADR_FUZZ_FUZZ_H
#include "base/arena.h"

#include <stdlib.h>

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

typedef void fuzz_target(struct adr_str input, struct adr_arena *arena);

/* These call a parser. */
fuzz_target fuzz_json, fuzz_tokens, fuzz_html, fuzz_dates, fuzz_exports;

/* These run whole programs on files in the working folder, which `run` has prepared. */
fuzz_target fuzz_dumps, fuzz_workbooks, fuzz_annotations, fuzz_vectors, fuzz_models,
    fuzz_terminologies;

#endif
