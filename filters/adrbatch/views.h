/* views.h - the verdicts that come in, and the listing, the signals and the page that go out. */
#ifndef ADR_ADRBATCH_VIEWS_H
#define ADR_ADRBATCH_VIEWS_H
#include "adrbatch/index.h"

/* Reads verdicts.tsv, if the ledger does not have it as it stands. */
int adr_views_take_store(struct adr_folder *folder, struct adr_error *err);

/* Weighs every case again, if a setting that bears on the counts or the order has changed. */
void adr_views_follow_settings(struct adr_folder *folder);

/* Takes the verdicts of the listing and the inbox, stores them and commits. */
int adr_views_take_verdicts(struct adr_index *index, struct adr_error *err);

/* The same, and then it writes the views if anything has changed. */
int adr_views_refresh(struct adr_index *index, struct adr_error *err);

#endif
