/* stages.h - running a dump through the four filters. */
#ifndef ADR_ADRBATCH_STAGES_H
#define ADR_ADRBATCH_STAGES_H
#include "adrbatch/folder.h"
#include "repeats/spool.h"

enum { ADR_STAGE_COUNT = 4 };

struct adr_stages {
    struct adr_folder *folder;
    bool uses_models[ADR_STAGE_COUNT];
    struct adr_str setup; /* As a manifest has it. */
};

/* An idle run of each stage checks its configuration, and shows which models it would use. */
int adr_stages_probe(struct adr_stages *stages, struct adr_folder *folder, struct adr_error *err);

/* The hashes of a post whose id may be no more than the number of a row. */
struct adr_local_post {
    uint64_t id, text;
};

/* All is in the aggregate-only form if the folder is. It starts as zero, but for `read_at`. */
struct adr_harvest {
    struct adr_str read_at;
    struct adr_spool cases;
    struct adr_spool versions; /* Deletions, and traces of the posts that could be edits. */
    struct adr_buffer local_posts;
    struct adr_buffer local_deletions; /* The hashes of such ids; these are not in `versions`. */
    struct adr_str posts;              /* A hash of them all; absent if there was none. */
    struct adr_str stats;              /* The stages', with commas between. */
    bool is_damaged;
};

int adr_stages_run(const struct adr_stages *stages, const char *dump, struct adr_harvest *harvest,
                   struct adr_error *err);
void adr_harvest_release(struct adr_harvest *harvest);

#endif
