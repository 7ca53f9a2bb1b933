/* text.h - the two things that adrvec makes from unlabelled records. */
#ifndef ADR_ADRVEC_TEXT_H
#define ADR_ADRVEC_TEXT_H
#include "cli/cli.h"

/* Prints each post as one line of folded words, which is what a trainer of vectors reads. */
int adr_print_words(struct adr_cli *cli, struct adr_error *err);

/* Stores the frequencies model: --everyday's records against the input's. */
int adr_count_frequencies(struct adr_cli *cli, struct adr_error *err);

#endif
