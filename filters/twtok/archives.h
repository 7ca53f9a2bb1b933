/* archives.h - the members of tar and zip archives, through libarchive. */
#ifndef ADR_TWTOK_ARCHIVES_H
#define ADR_TWTOK_ARCHIVES_H
#include "stream/input.h"

struct adr_archive;

bool adr_is_archive(struct adr_input *input);

/* The result owns INPUT. */
struct adr_archive *adr_archive_open(struct adr_input *input);
void adr_archive_close(struct adr_archive *archive);

/* The next file, named "archive:path", to be closed before the next call. NULL at the end, when
 * the status of FAULT is set if that came early. */
struct adr_input *adr_archive_next(struct adr_archive *archive, struct adr_error *fault);

#endif
