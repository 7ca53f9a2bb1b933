/* plain_words.h - a post's words as a pretrained encoder is given them: in lower case, with
 * handles and links hidden. */
#ifndef ADR_PLAIN_WORDS_H
#define ADR_PLAIN_WORDS_H
#include "record/post.h"

/* What stands for a drug's name, or a model would learn which drugs its corpus blamed. */
#define ADR_PLAIN_DRUG ADR_STR("medication")

/* Appends one word to TEXT, which must be in an arena. A very long word is cut. */
void adr_add_plain_word(struct adr_buffer *text, const struct adr_post *post, size_t at);

#endif
