/* passages.h - a post as the filter's engines see it, for scoring and for training. */
#ifndef ADR_ADRFILTER_PASSAGES_H
#define ADR_ADRFILTER_PASSAGES_H
#include "adrfilter/engine.h"
#include "terms/drugs.h"
#include "terms/events.h"

struct adr_passage adr_passage_of(struct adr_post *post, struct adr_matches drugs,
                                  struct adr_matches events);

/* At most SIZE words, from FIRST on. */
struct adr_passage adr_passage_window(struct adr_passage whole, size_t first, size_t size);

/* The windows of the posts whose gold has a verdict. A report gives those that hold one of its
 * reactions, or the whole post if the gold does not place them. */
struct adr_labelled_passages adr_label_passages(const struct adr_drugs *drugs,
                                                const struct adr_events *events, size_t window,
                                                struct adr_corpus corpus, struct adr_arena *arena);

#endif
