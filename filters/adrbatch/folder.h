/* folder.h - the folder of results, and its ledger.
 * The files are the truth, and each is replaced whole. The ledger is an index of them, which a run
 * first brings up to date. So a kill between the two loses nothing, and either can restore the
 * other.
 */
#ifndef ADR_ADRBATCH_FOLDER_H
#define ADR_ADRBATCH_FOLDER_H
#include "cli/cli.h"
#include "review/review.h"

struct adr_folder {
    struct adr_cli *cli;
    struct adr_arena *arena;
    const char *in, *out; /* Without links. */
    int lock;
    struct adr_str key; /* Absent unless the folder is aggregate-only. */
    struct adr_str now; /* One time for the whole run. */

    struct adr_review review;
    struct adr_db *db;
    struct adr_map said; /* Messages that are not to be repeated. */
    bool is_from_0_1, is_ledger_new;
};

/* Locks the folder, and makes what it lacks. Returns 1 if another run is at work. */
int adr_folder_open(struct adr_folder *folder, const char *in, const char *out,
                    struct adr_error *err);
void adr_folder_close(struct adr_folder *folder);

/* The path of a file within the folder. */
#define ADR_PATH(folder, format, ...)                                                              \
    adr_arena_printf((folder)->arena, "%s/" format, (folder)->out, __VA_ARGS__)

/* Prints a message. A failure's STATUS outranks damage. */
__attribute__((format(printf, 3, 4))) void
adr_report(struct adr_folder *folder, enum adr_status status, const char *format, ...);

/* Opens the ledger and begins a transaction. With IS_AFRESH, the old one is thrown away. */
void adr_ledger_open(struct adr_folder *folder, bool is_afresh);

/* Commits, and begins the next transaction. */
int adr_ledger_commit(struct adr_folder *folder, struct adr_error *err);

/* Small things that one run leaves for the next. One that was never set is empty. */
struct adr_str adr_recall(struct adr_folder *folder, const char *name);
void adr_remember(struct adr_folder *folder, const char *name, struct adr_str value);

/* The listing, the signals and the page must be written again. */
void adr_outdate_views(struct adr_folder *folder);

#endif
