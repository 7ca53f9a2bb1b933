/* manifests.h - what marks an edition of a dump as done. */
#ifndef ADR_ADRBATCH_MANIFESTS_H
#define ADR_ADRBATCH_MANIFESTS_H
#include "adrbatch/folder.h"

struct adr_manifest {
    const char *edition; /* NULL if there is no such manifest. */
    size_t bytes;
    struct adr_str sha256;
    struct adr_str posts;   /* A hash of twtok's output, which no compression changes. */
    struct adr_str read_at; /* When these contents were first read. */
    struct adr_str setup;   /* The members `version`, `configuration` and `models`, as JSON. */
};

/* Reads those that have changed, and restores those that are lost. One whose cases are lost for
 * good is removed, so that its dump is read again. */
int adr_manifests_sync(struct adr_folder *folder, struct adr_error *err);

struct adr_manifest adr_manifest_of(struct adr_folder *folder, struct adr_str edition);

/* That of the latest edition of NAME. */
struct adr_manifest adr_latest_manifest(struct adr_folder *folder, const char *name);

/* STAGES is their --stats, with commas between. */
int adr_manifest_write(struct adr_folder *folder, const struct adr_manifest *manifest,
                       bool is_damaged, struct adr_str stages, struct adr_error *err);

#endif
